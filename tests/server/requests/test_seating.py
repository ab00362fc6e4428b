from random import Random
from unittest.mock import ANY

import jsonschema
import pytest

from tableside_protocol import codes
from tableside_server.handlers import catalogue, new_tables
from tableside_server.kit.registry import installed_games
from tests.support.peer import catch_up, step
from tests.support.served import eventually


async def test_hello_comes_first_and_once(served):
    peer = await served.connect()
    for kind in ["ping", "games", "sync", "nonsense"]:
        assert await peer.refused(kind) == "unauthorized"
    assert (await peer.hello(token=None, password=None))["seated"] == []
    assert await peer.refused("hello", name="Bo") == "not_allowed"


async def test_a_password_is_needed_with_or_without_a_token(served):
    ann = await served.player()
    await served.restart(password="合言葉")
    peer = await served.connect()
    for fields in [{}, {"password": "wrong"}, {"token": ann.token}]:
        assert await peer.refused("hello", name="Ann", **fields) == "unauthorized"
    await peer.hello(token=ann.token, password="合言葉")


async def test_a_new_table(served):
    ann = await served.player()
    reply = await ann.ok("create", game="story-of-stories", seats=2, options=None, listed=None)
    assert [message["type"] for message in ann.messages[1:]] == ["snapshot", "presence", "ok"]
    assert reply["seat"] == 0
    assert set(reply["table"]) <= set(codes.ALPHABET)
    assert ann.view == {
        "table": {
            "code": reply["table"],
            "game": "story-of-stories",
            "status": "open",
            "host": 0,
            "seats": [{"name": "Ann", "bot": False, "label": "Ann"}, None],
            "waiting": [],
            "result": None,
            "options": {"storm": "free"},
            "listed": True,
            "locked": False,
            "hints": False,
            "clock": None,
            "undo": None,
            "rematch": None,
            "fairness": {"commitment": ANY, "entropy": [None, None], "seed": None},
        },
        "you": 0,
        "public": None,
        "private": None,
        "prompt": None,
    }


async def test_a_code_is_read_as_people_type_it_and_is_never_shared(served, monkeypatch):
    monkeypatch.setattr(new_tables, "new_code", iter(["CDF347", "CDF347", "HJK349"]).__next__)
    await served.open_table(people=1)
    (second,) = await served.open_table(people=1)
    assert second.table["code"] == "HJK349"
    assert (await second.ok("join", table=" cdf-3 47"))["seat"] == 1


async def test_what_needs_a_table_a_seat_the_host_or_the_right_time(served):
    ann, bo = await served.open_table(seats=3, people=2)
    code = ann.table["code"]
    watcher, stranger = await served.spectator(code), await served.player()
    for kind in ["add_bot", "start", "sync", "leave"]:
        assert await stranger.refused(kind) == "not_allowed"
    assert await stranger.refused("create", game="chess", seats=2) == "not_found"
    assert await stranger.refused("watch", table="") == "not_found"
    assert await ann.refused("start") == "not_allowed"
    assert await ann.refused("move", prompt=1, move={}) == "not_allowed"
    assert await ann.refused("add_bot", level="genius") == "bad_request"
    assert await bo.refused("add_bot") == await watcher.refused("add_bot") == "not_allowed"

    assert (await ann.ok("add_bot", level="random"))["seat"] == 2
    assert (
        await ann.refused("add_bot") == await stranger.refused("join", table=code) == "table_full"
    )
    assert await bo.refused("start") == await watcher.refused("start") == "not_allowed"
    await ann.ok("start")
    assert await ann.refused("start") == await ann.refused("add_bot") == "not_allowed"


async def test_a_refused_move_to_another_table_leaves_you_where_you_were(served):
    full, _ = await served.open_table()
    ann, bo = await served.started_table()
    assert await ann.refused("join", table=full.table["code"]) == "table_full"
    await bo.ok("move", **bo.answer())
    await ann.ok("move", **ann.answer())
    assert ann.view["public"]["spent"]


async def test_moving_to_another_table_keeps_the_seat_but_ends_the_stream(served):
    ann, bo = await served.started_table()
    first = ann.table["code"]
    second = (await ann.ok("create", game="showdown", seats=2))["table"]
    await bo.ok("move", **bo.answer())
    await ann.catch_up()
    assert (ann.seq, bo.pushes("presence")[-1]["connected"]) == (0, [False, True])
    assert (await (await served.connect()).hello(token=ann.token))["seated"] == [second, first]


async def test_a_leaving_host_is_followed_by_the_lowest_person(served):
    (ann,) = await served.open_table(seats=4, people=1)
    await ann.ok("add_bot")
    bo, cy, phone = await served.player("Bo"), await served.player("Cy"), await served.resume(ann)
    code = ann.table["code"]
    for peer in (bo, cy):
        await peer.ok("join", table=code)
    await ann.ok("leave")
    await catch_up([bo, phone])
    assert (bo.table["host"], bo.table["seats"][0]) == (2, None)
    assert phone.pushes("detached") == [{"type": "detached", "table": code, "reason": "left"}]
    assert await phone.refused("sync") == "not_allowed"
    assert (await (await served.connect()).hello(token=ann.token))["seated"] == []


async def test_the_last_person_to_leave_closes_the_table(served):
    (ann,) = await served.open_table(people=1)
    await ann.ok("add_bot")
    watcher = await served.spectator(code := ann.table["code"])
    await ann.ok("leave")
    assert (await watcher.ok("tables"))["tables"] == []
    assert watcher.pushes("detached") == [{"type": "detached", "table": code, "reason": "closed"}]
    assert await ann.refused("join", table=code) == "not_found"
    assert served.rooms == {}


async def test_a_bot_plays_a_leavers_seat_until_they_join(served):
    await served.restart(bot_delay_ms=1000)
    ann, bo = await served.started_table()
    phone = await served.resume(bo)
    await phone.ok("leave")
    await ann.catch_up()
    assert ann.table["seats"][1] == {"name": "Bo", "bot": False, "label": "Bo"}

    await bo.ok("leave")
    served.clock.advance(0.999)
    await ann.ok("sync")
    assert (ann.table["seats"][1]["bot"], ann.table["waiting"]) == (True, [0, 1])
    served.clock.advance(0.001)
    await ann.until(lambda: ann.table["waiting"] == [0])

    await ann.ok("move", **ann.answer())
    assert (await bo.ok("join", table=ann.table["code"]))["seat"] == 1
    served.clock.advance(1)
    await ann.ok("sync")
    assert (ann.table["seats"][1]["bot"], ann.table["waiting"]) == (False, [0, 1])


async def test_bots_finish_a_game_that_everyone_has_left_and_then_it_leaves_memory(served):
    (ann,) = await served.started_table("story-of-stories", people=1)
    await ann.ok("leave")
    await eventually(lambda: not served.rooms and not served.app.is_busy)
    await ann.ok("join", table=ann.table["code"])
    assert (ann.table["status"], ann.table["waiting"], ann.prompt) == ("finished", [], None)
    assert (await ann.ok("tables"))["tables"] == []
    assert (await (await served.connect()).hello(token=ann.token))["seated"] == []


async def test_the_lobby_comes_in_pages_and_leaves_out_unlisted_tables(served, monkeypatch):
    monkeypatch.setattr(catalogue, "LOBBY_PAGE", 2)
    ann = await served.player()
    made = [await ann.ok("create", game="showdown", seats=2, listed=n != 2) for n in range(5)]
    first = await ann.ok("tables")
    second = await ann.ok("tables", after=first["next"])
    listed = [table["code"] for table in first["tables"] + second["tables"]]
    assert listed == [made[number]["table"] for number in (4, 3, 1, 0)]
    assert second["next"] is None


@pytest.mark.parametrize("game", installed_games())
async def test_describe_fits_what_a_table_sends(served, game):
    ann = await served.player()
    (listed,) = [entry for entry in (await ann.ok("games"))["games"] if entry["id"] == game]
    described = await ann.ok("describe", game=game)
    assert (await ann.ok("describe", game=game, lang="../xx"))["texts"] == described["texts"]
    schema = jsonschema.Draft202012Validator(described["schema"])

    players, rng = await served.started_table(game, listed["max_seats"]), Random(1)
    for _ in range(15):
        schema.validate((await step(players, rng)).view)
    assert not schema.is_valid(players[0].view | {"public": {}})
    events = [event for patch in players[0].pushes("patch") for event in patch["events"]]
    assert {f"event.{event['event']}" for event in events} <= described["texts"].keys()
    code = players[0].table["code"]
    assert (await ann.ok("describe", game=game, table=code))["pack"] == described["pack"]
    assert await ann.refused("describe", game="showdown", table=code) == "not_found"


@pytest.mark.parametrize("ending", ["it closes", "the server restarts", "the player joins again"])
async def test_a_leavers_seat_goes_to_a_bot_once_their_lingering_link_is_gone(served, ending):
    ann, bo = await served.started_table()
    await (await served.resume(ann)).ok("leave")
    await bo.catch_up()
    assert not bo.table["seats"][0]["bot"]
    if ending == "the server restarts":
        await served.restart()
        bo = await served.resume(bo)
    elif ending == "it closes":
        await served.hang_up(ann)
    else:
        await served.hang_up(await served.resume(ann), ann)
    await served.settle()
    await bo.catch_up()
    assert bo.table["seats"][0]["bot"] == (ending != "the player joins again")


async def test_a_stranger_needs_the_password_to_have_a_locked_table_described(served):
    (ann,) = await served.open_table(people=1, password="sesame")
    bo, asked = await served.player("Bo"), {"game": "showdown", "table": ann.table["code"]}
    for game in ("showdown", "petrichor"):
        assert await bo.refused("describe", **asked | {"game": game}) == "wrong_password"
    await bo.ok("describe", **asked, password="sesame")
    await (await served.player(token=ann.token)).ok("describe", **asked)
    await bo.ok("watch", table=ann.table["code"], password="sesame")
    await bo.ok("describe", **asked)
