"""The published schemas: fresh, valid, and true of real traffic."""

import json
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

from tableside_protocol.schema import MESSAGES
from tableside_server.commands.local_network import set_lan_address
from tableside_server.commands.schema import schema
from tableside_server.kit.registry import installed_games
from tests.support.nights import open_night, seat
from tests.support.parley import PARLEY
from tests.support.peer import catch_up, finish, step
from tests.support.web_push import Subscriber

HERE = Path(__file__).parent
PUBLISHED = HERE.parents[1] / "protocol" / "schema"


def closed(part):
    """Published schemas let later versions add fields. Here, each field must be in them."""
    if isinstance(part, dict):
        part = {key: closed(value) for key, value in part.items()}
        if part.get("type") == "object" and "properties" in part:
            part["additionalProperties"] = False
    return part


def validator(file):
    document = closed(json.loads((PUBLISHED / f"{file}.json").read_bytes()))
    Draft202012Validator.check_schema(document)
    return Draft202012Validator(document)


def test_they_are_not_stale(tmp_path):
    def files(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    schema(tmp_path)
    assert files(tmp_path) == files(PUBLISHED), "Run: make schema"


async def an_evening(served):
    ann, bo, cy = await served.open_table("showdown", 3, hints=True, clock=60)
    await ann.ok("lobby", follow=True)
    await ann.ok("games")
    await ann.ok("describe", game="petrichor")
    await ann.ok("tables")
    await ann.ok("free_seat", seat=2)
    await ann.ok("add_bot")
    await ann.ok("resize", seats=3)
    await ann.ok("start")
    await ann.ok("set_clock", seconds=30)
    await ann.ok("pause", paused=True)
    await ann.ok("hint")
    await ann.ok("move", **ann.answer())
    await ann.ok("wave_on")
    await ann.ok("undo")
    await ann.ok("chat", text="Good luck")
    await ann.ok("sync")
    await cy.ok("watch", table=ann.table["code"])
    await cy.ok("claim", code=(await bo.ok("transfer"))["code"])
    await cy.ok("detach")
    await ann.ok("seat_bot", seat=1)
    await ann.ok("end")
    await ann.ok("history", everything=True)
    await ann.ok("rematch")
    await ann.ok("leave")
    await ann.refused("start")
    await ann.ok("learn", game="story-of-stories")
    await ann.ok("tables", mine=True)
    await ann.ok("end_lesson")
    await ann.ok("standing")
    await catch_up([ann, bo, cy])


async def a_slow_week(served):
    await served.restart(notify_hosts=("127.0.0.1:9",))  # Nothing is sent, since no time passes.
    ann, bo = await served.started_table(slow=True, auto_start=False, clock=86400)
    await ann.ok("notify", webhook="http://127.0.0.1:9/", lang="ja")
    await ann.ok("notify_device", subscription=Subscriber().subscription("http://127.0.0.1:9/"))
    await ann.ok("notifications")
    phone = await served.player(device_code=(await ann.ok("link_device"))["code"], device="Phone")
    await phone.ok("follow_mine", follow=True)
    await served.hang_up(bo)
    newcomer = await served.spectator(ann.table["code"])
    asked = await newcomer.ok("propose", kind="seat", seat=1)
    await ann.ok("vote", proposal=asked["proposal"], agree=True)
    await (await served.player(token=bo.token)).ok("join", table=ann.table["code"], take_back=False)
    await ann.ok("seen", seq=ann.seq)
    await ann.ok("make_recovery_key")
    (other,) = [it for it in (await phone.ok("devices"))["devices"] if not it["current"]]
    await phone.ok("sign_out", device=other["id"])
    await phone.ok("delete_identity")


async def a_game_night(served):
    code, olga, (ann, bo, cy) = await open_night(served, 3)
    await ann.ok("nights")
    await ann.ok("set_guest", night=code, wishes=["petrichor"], shares=bo.guest)
    await olga.ok("set_night", night=code, announcement="Pizza", tv="tour")
    await olga.ok("plan_tables", night=code)
    table = await seat(olga, [ann, bo], "petrichor", start=False, seats=3)
    await olga.ok("seat_guest", night=code, guest=cy.guest, table=table)
    await cy.ok("decline", table=table)
    await ann.ok("swap_seats", seat=0, to=2)
    await ann.ok("shuffle_seats")
    await ann.ok("set_table", take_backs=True)
    await cy.ok("watch", table=table)
    await ann.ok("remove_spectator", who=(await ann.ok("spectators"))["spectators"][0]["who"])
    await olga.ok("run_table", night=code, table=table, action="start")
    await bo.ok("resign")
    await ann.ok("resign")
    await ann.ok("rematch", game="hiizuru")
    await olga.ok("export_night", night=code, format="json")
    await cy.ok("unfollow_night")
    await cy.ok("offer_bot", note="A program")
    await ann.ok("resize", seats=4)
    await ann.ok("add_bot", level="Cy")
    await ann.ok("games")
    await cy.ok("tables", mine=True)
    await set_lan_address(served.app.services, "http://192.168.1.2:8765/")
    await cy.ok("attend", night=code)


async def a_parley(served):
    served.games["parley"] = PARLEY
    ann, _ = await served.open_table("parley", 3, people=2)
    await ann.ok("add_bot")
    await ann.ok("set_team", team="blue")
    await ann.ok("start")
    await ann.ok("chat", text="Psst", team=True)
    await ann.ok("games")
    await ann.ok("sync")


async def test_every_kind_of_message_fits_its_schema(served):
    await an_evening(served)
    await a_game_night(served)
    await a_parley(served)
    await a_slow_week(served)
    samples = {}
    for peer in served.peers:
        asked = {request["id"]: request["type"] for request in peer.requests}
        named = [(f"request.{request['type']}", request) for request in peer.requests]
        for message in peer.messages:
            names = {"ok": f"ok.{asked.get(message.get('id'))}", "error": "error"}
            named.append((names.get(message["type"], f"push.{message['type']}"), message))
        for name, message in named:
            samples.setdefault(name, []).append(message)
    assert samples.keys() == MESSAGES.keys()
    document = closed(json.loads((PUBLISHED / "messages.json").read_bytes()))
    for name, messages in samples.items():
        own = Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": document["$defs"]})
        for message in messages:
            own.validate(message)
            assert not own.is_valid(message | {"type": "other"})
    assert validator("messages").is_valid(samples["ok.hello"][0])


@pytest.mark.parametrize("game", installed_games())
async def test_views_fit_their_games_schema(served, use_seed, game):
    use_seed(1)
    players, rng, views = await served.started_table(game), Random(1), validator(f"views/{game}")
    watcher = await served.spectator(players[0].table["code"])
    for number in range(40):
        if players[0].table["status"] == "playing":
            await step(players, rng, [watcher])
        views.validate([*players, watcher][number % 3].view)
    await finish(players, rng)
    views.validate(players[0].view)
    assert not views.is_valid(players[0].view | {"public": {}})
