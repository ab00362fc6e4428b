"""Games over days and on several devices, line by line and with `tableside games`."""

import json
import re

from rich.console import Console
from rich.text import Text

from tableside_client.address import Address
from tableside_client.terminal.changes import Changes
from tableside_client.tokens import TokenFile
from tests.support.in_process import run


def sign_in_as(served, peer, name):
    TokenFile(Address.parse(served.url), name).add(peer.token)


async def play(served, name, *flags, typed=""):
    """Return what was printed, with its wrapping undone."""
    _, out, err = await run("play", served.url, "--name", name, *flags, typed=typed)
    return " ".join((out + err).split())


async def rows(served, *flags):
    return json.loads((await run("games", served.url, "--json", *flags))[1])


async def another_game(served, host, guest, **fields):
    code = (await host.ok("create", game="showdown", seats=2, slow=True, **fields))["table"]
    await guest.ok("join", table=code)
    await host.ok("start")
    await guest.catch_up()
    return code


async def test_games_finds_the_name_that_played_and_makes_no_player(served):
    status, _, err = await run("games", served.url)
    assert (status, "no saved token" in err) == (1, True)
    flags = ["--game", "showdown", "--seats", 2, "--slow", "--auto-start", "--clock", "2d"]
    assert "Each decision may take 2 days." in await play(served, "Ann", *flags, typed="q\n")
    (row,) = await rows(served)
    bo = await served.player("Bo")
    await bo.ok("join", table=row["code"])
    await bo.ok("chat", text="Your move")
    out = (await run("games", served.url))[1]
    assert re.search(r"Ann's games\n.*Ann, Bo\n +YOUR TURN \| [12] day.* left \| 1 unread", out)
    assert "no saved token for Bo" in (await run("games", served.url, "--name", "Bo"))[2]
    await served.restart(password="sesame")
    assert "--password" in (await run("games", served.url))[2]
    assert len(await rows(served, "--password", "sesame")) == 1


async def test_waiting_games_come_first_and_next_leads_through_them(served):
    ann, bo = await served.player("Ann"), await served.player("Bo")
    sign_in_as(served, ann, "Ann")
    urgent = await another_game(served, ann, bo, clock=3600)
    later = await another_game(served, ann, bo, clock=86400)
    moved = await another_game(served, ann, bo)
    await ann.ok("move", **ann.answer())
    assert [row["code"] for row in await rows(served, "--name", "Ann")] == [urgent, later, moved]
    out = await play(served, "Ann", typed="1\n1\nnext\n1\nnext\nq\n")
    assert re.findall(r"Table (\w+):", out) == [urgent, later]
    assert "No other game is waiting" in out
    assert not any(row["waits_for_you"] for row in await rows(served, "--name", "Ann"))


async def test_what_happened_since_the_last_look_is_told_once(served):
    ann, bo = await served.started_table(slow=True)
    sign_in_as(served, ann, "Ann")
    table = ["--table", ann.table["code"]]
    await play(served, "Ann", *table, typed="1\nq\n")
    await bo.ok("move", **bo.answer())
    missed = (await play(served, "Ann", *table, typed="q\n")).partition("Since you last looked")[2]
    assert ("Bo laid a card" in missed, "Ann laid a card" in missed) == (True, False)
    assert "Since you last looked" not in await play(served, "Ann", *table, typed="q\n")


def test_only_what_changed_is_underlined():
    drawing = Changes(Text("Ann 12 │ wolf\nBo 3"), Text("Ann 7 │ wolf\nBo 3"))
    parts = Console().render(drawing)
    assert [part.text for part in parts if part.style and part.style.underline] == ["12"]


async def test_a_device_code_keeps_both_devices_games_and_a_link_asks_first(served):
    await served.restart(password="sesame")
    phone, secret = await served.player("Ann", password="sesame"), ["--password", "sesame"]
    await phone.ok("create", game="showdown", seats=2)
    await play(served, "Ann", *secret, "--game", "showdown", "--seats", 2, typed="q\n")
    wrong = await play(served, "Ann", *secret, "--device-code", "3333-4444-7777")
    assert ("code is wrong" in wrong, "password" in wrong) == (True, False)

    code = (await phone.ok("link_device"))["code"]
    link = ["play", f"http://{served.url}/#{code.lower()}", "--name", "Ann", *secret]
    assert "Did you make it yourself?" in (await run(*link, typed="1\n"))[1]
    assert len(await rows(served, *secret)) == 1
    assert (await run(*link, typed="2\n"))[1].count("Go back to") == 2


async def test_a_recovery_key_leads_straight_back_to_the_seat(served):
    ann, _ = await served.started_table(slow=True)
    key = (await ann.ok("make_recovery_key"))["key"]
    flags = ["--recovery-key", key, "--table", ann.table["code"]]
    assert "Ann laid a card" in await play(served, "Ann", *flags, typed="1\nq\n")


async def test_a_newcomer_asks_for_a_seat_and_the_takeover_stays_in_sight(served):
    ann, bo = await served.started_table(slow=True)
    sign_in_as(served, ann, "Ann")
    table = ["--table", ann.table["code"]]
    await served.hang_up(bo)
    await play(served, "Cy", *table, "--watch", typed="ask\n1\nq\n")
    out = await play(served, "Ann", *table, typed="agree\nq\n")
    assert "Cy (watching) asks for Bo's seat, and would see its secrets." in out
    assert "Bo's seat was given to Cy." in await play(served, "Ann", *table, typed="q\n")


async def test_any_player_proposes_to_end_a_slow_game(served):
    ann, bo = await served.started_table(slow=True)
    sign_in_as(served, bo, "Bo")
    await play(served, "Bo", "--table", ann.table["code"], typed="end\n2\nq\n")
    await ann.until(lambda: ann.table.get("proposal"))
    await ann.ok("vote", proposal=ann.table["proposal"]["id"], agree=True)
    assert "Nobody won" in (await run("games", served.url, "--finished"))[1]


async def test_invitations_use_the_public_url_but_the_way_back_is_the_typed_address(served):
    await served.restart(public_url="https://games.example/t2")
    out = await play(served, "Ann", "--game", "showdown", "--seats", 2, typed="q\n")
    invitation, _, way_back = out.partition("To come back")
    assert "tableside play https://games.example/t2/t/" in invitation
    assert f"tableside play http://{served.url}/t/" in way_back


async def test_a_webhook_is_set_and_removed_and_the_identity_deleted(served):
    await served.restart(notify_hosts=(served.url,))
    ann = await served.player("Ann")
    sign_in_as(served, ann, "Ann")
    menu = re.search(r"(\d+)\. Your devices", await play(served, "Ann"))[1]
    await play(served, "Ann", typed=f"{menu}\n5\nnonsense\n5\n http://{served.url}/hook \n")
    assert (await ann.ok("notifications"))["webhook"]
    await play(served, "Ann", typed=f"{menu}\n5\n2\n")
    assert not (await ann.ok("notifications"))["webhook"]
    assert "has been deleted" in await play(served, "Ann", typed=f"{menu}\n6\n2\n")
    assert "did not accept your saved token" in (await run("games", served.url))[2]


async def test_two_seats_at_one_table_are_both_played_and_then_replayed(served):
    ann, bo = await served.started_table(slow=True)
    await served.player("Bo", token=bo.token, device_code=(await ann.ok("link_device"))["code"])
    sign_in_as(served, ann, "Ann")
    out = await play(served, "Ann", typed="1\n1\nnext\n1\nq\n")
    assert ("Ann laid a card" in out, "Bo laid a card" in out) == (True, True)
    for peer in (ann, bo):
        await peer.catch_up()
    await bo.ok("vote", proposal=(await ann.ok("propose", kind="end"))["proposal"], agree=True)
    entry = re.search(r"(\d+)\. Look back at", await play(served, "Ann"))[1]
    assert "Bo laid a card" in await play(served, "Ann", typed=f"{entry}\n2\n")
