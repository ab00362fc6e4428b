import asyncio
import json
from random import Random

import pytest

from tableside_protocol.game_file import read_game_file
from tests.support import in_process
from tests.support.peer import catch_up, finish, step
from tests.support.served import Served


@pytest.fixture
def admin(served):
    async def run(*args, data=served.folder, status=0):
        code, out, err = await in_process.run("admin", *args, "--data", data)
        assert code == status, err
        assert not status or err.count("\n") == 1
        return out + err

    return run


async def test_list_shows_unlisted_tables_and_names_as_text(served, admin):
    host = await served.player("[red]:dog:")
    code = (await host.ok("create", game="petrichor", seats=2, listed=False))["table"]
    await finish(await served.started_table(), Random(1))
    shown, everything = await asyncio.gather(admin("list"), admin("list", "--all", "--json"))
    assert [line.split()[:3] for line in shown.splitlines()[1:]] == [[code, "petrichor", "open"]]
    assert "[red]:dog:, (free)" in shown
    assert [table["status"] for table in json.loads(everything)] == ["open", "finished"]


async def test_list_gives_results(served, admin, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    ann, _ = await served.started_table()
    await ann.ok("resign")
    assert "Ann 0 (resigned), Bo 0 (won)" in await admin("list", "--all")
    assert json.loads(await admin("list", "--all", "--json"))[0]["result"] == ann.table["result"]


async def test_close_ends_a_game_and_removes_an_open_table_while_people_are_there(served, admin):
    (ann, _), (waiting,) = await served.started_table(), await served.open_table(people=1)
    codes = ann.table["code"], waiting.table["code"]
    closing = asyncio.gather(*(admin("close", code.lower()) for code in codes))
    while not closing.done():
        await served.wait(1)
    assert all("is closed" in said for said in closing.result())
    await catch_up([ann, waiting])
    assert (ann.table["result"]["winners"], len(ann.events("ended_by_operator"))) == ([], 1)
    assert waiting.pushes("detached")[0]["reason"] == "closed"


async def test_export_reveals_a_game_only_once_it_is_over(served, admin, tmp_path):
    players = await served.started_table("story-of-stories")
    code = players[0].table["code"]
    await admin("export", code, tmp_path / "early.json")
    early = read_game_file(tmp_path / "early.json").views()[-1]
    assert early == (await served.spectator(code)).view
    await finish(players, Random(1))
    assert "exists" in await admin("export", code, tmp_path / "early.json", status=1)
    await admin("export", code, tmp_path / "game.json")
    assert (await in_process.run("verify", tmp_path / "game.json"))[0] == 0


async def test_a_backup_taken_in_mid_play_restores_to_one_moment(served, admin, tmp_path):
    tables, rng = [await served.started_table("cryptic-nature") for _ in range(3)], Random(1)
    await tables[0][0].ok("chat", text="Still here?")
    backing_up = asyncio.create_task(admin("backup", tmp_path / "backup.db"))
    seen = {(ann.token, ann.seq): json.dumps(ann.view, sort_keys=True) for ann, _ in tables}
    while True:
        for ann, bo in tables:
            if ann.table["waiting"]:
                await step([ann, bo], rng)
            seen[ann.token, ann.seq] = json.dumps(ann.view, sort_keys=True)
        if backing_up.done():
            break
    assert "3 table(s)" in backing_up.result()
    assert (tmp_path / "backup.db").stat().st_mode & 0o077 == 0
    assert "exists" in await admin("backup", tmp_path / "backup.db", status=1)
    assert "Another server" in await admin("restore", tmp_path / "backup.db", status=1)

    await admin("restore", tmp_path / "backup.db", data=tmp_path / "new")
    async with Served(tmp_path / "new") as restored:
        for players in reversed(tables):
            ann, bo = [await restored.resume(player) for player in players]
            assert json.dumps(ann.view, sort_keys=True) == seen[ann.token, ann.seq]
            await (step([ann, bo], rng) if ann.table["waiting"] else ann.ok("rematch"))
        assert ann.pushes("chat")[0]["lines"][0]["text"] == "Still here?"


async def test_a_store_moves_to_postgresql_and_its_backup_comes_back(
    served, admin, database, tmp_path
):
    players, rng = await served.started_table("petrichor", clock=60), Random(1)
    await step(players, rng)
    assert "Another server" in await admin("move", "--database", database, status=1)
    await served.stop()
    await admin("move", "--database", database)
    async with Served(database=database) as node:
        players = [await node.resume(player) for player in players]
        await step(players, rng)
        await admin("backup", tmp_path / "backup.db", "--database", database)
    await admin("restore", tmp_path / "backup.db", data=tmp_path / "new")
    async with Served(tmp_path / "new") as alone:
        back = [await alone.resume(player) for player in players]
        assert [each.view["private"] for each in back] == [p.view["private"] for p in players]
        await step(back, rng)


async def test_mistakes_get_one_line_and_make_nothing(admin, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    nowhere = tmp_path / "nowhere"
    said = await asyncio.gather(
        admin("list", data=nowhere, status=1),
        admin("close", "XXXXXX", status=1),
        admin("backup", nowhere / "backup.db", status=1),
        admin("restore", tmp_path / "notes.txt", data=nowhere, status=1),
    )
    causes = ["No such file", "no table 'XXXXXX'", "No such file", "not a database"]
    assert [cause in words for cause, words in zip(causes, said, strict=True)] == [True] * 4
    assert not nowhere.exists()


async def test_a_typed_folder_wins_over_a_database_in_the_environment(admin, monkeypatch):
    monkeypatch.setenv("TABLESIDE_DATABASE", "not even a URL")
    assert await admin("list") == "No tables.\n"
