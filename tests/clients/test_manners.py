"""Table manners and nights, line by line."""

from tableside_client import Client
from tableside_client.address import Address
from tableside_client.tokens import TokenFile
from tests.clients.test_remote_play import play, sign_in_as


async def test_the_host_arranges_seats_and_forbids_take_backs(served):
    (ann,) = await served.open_table(seats=3, people=1, take_backs=True)
    sign_in_as(served, ann, "Ann")
    out = await play(served, "Ann", "--table", ann.table["code"], typed="forbid\nsit\n2\nq\n")
    await ann.catch_up()
    assert "Take-backs are allowed" in out
    assert (ann.view["you"], ann.table.get("take_backs", False)) == (2, False)


async def test_a_vote_on_a_take_back_says_what_it_would_undo(served):
    ann, bo = await served.started_table(take_backs=True)
    sign_in_as(served, bo, "Bo")
    await ann.ok("move", **ann.answer())
    await ann.ok("propose", kind="take_back")
    out = await play(served, "Bo", "--table", ann.table["code"], typed="agree\nq\n")
    assert "Moves undone: 1. Nothing has been revealed since." in out
    await ann.until(lambda: ann.events("taken_back"))


async def test_resigning_is_confirmed_and_shown_in_the_result(served):
    flags = ["--game", "showdown", "--bots", 1]
    assert "Final scores" not in await play(served, "Ann", *flags, typed="resign\n1\nq\n")
    assert "Ann: 0 (resigned)" in await play(served, "Ann", *flags, typed="resign\n2\n")


async def test_the_host_bans_a_spectator(served):
    ann, _ = await served.started_table()
    sign_in_as(served, ann, "Ann")
    watcher = await served.spectator(code := ann.table["code"])
    out = await play(served, "Ann", "--table", code, typed="watchers\n2\n1\nq\n")
    assert "Watching: Watcher" in out
    assert (await watcher.ask("watch", table=code))["code"] == "not_allowed"


async def test_a_guest_is_called_plays_and_comes_back_to_the_night(served):
    async with Client(served.url, "Ann") as ann:
        code, bo = await ann.create_night("[b]Friday"), await served.player("Bo")
        sign_in_as(served, bo, "Bo")
        guest = (await bo.ok("attend", night=code))["guest"]
        await ann.set_tables([{"game": "showdown", "guests": [guest], "bots": 1}])
        out = await play(served, "Bo", "--table", code.lower(), typed="1\n" * 4)
    game, _, after = out.partition("Final scores")
    assert "You are called to Table 1: Showdown" in game
    assert ("[b]Friday" in after, "You are free." in after) == (True, True)


async def test_an_export_never_writes_over_a_file(served, tmp_path):
    ann = await served.player("Ann")
    sign_in_as(served, ann, "Ann")
    code = (await ann.ok("create_night", name="Friday"))["night"]
    taken, other = tmp_path / "taken.csv", tmp_path / "other.csv"
    taken.write_text("mine")
    out = await play(served, "Ann", "--table", code, typed=f"5\n4\n2\n{taken}\n{other}\n")
    assert ("File exists" in out, taken.read_text(), other.exists()) == (True, "mine", True)


async def test_a_token_goes_to_a_new_address_only_when_both_are_named(served):
    ann, _ = await served.started_table()
    old = "old.invalid:8765"
    TokenFile(Address.parse(old), "Ann").add(ann.token)
    flags = ["--table", ann.table["code"]]
    assert "Every seat at this table is taken" in await play(served, "Ann", *flags)
    assert "Secrets you know" in await play(served, "Ann", *flags, "--moved-from", old, typed="q\n")
    assert "Secrets you know" in await play(served, "Ann", *flags, typed="q\n")
