"""What a feature may do to a client that only joins and plays. `hello` lists that feature."""

import asyncio

from tableside_client.conformance.client_checks import NO_RETURN, OUTAGE_SECONDS
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.scripted_server import ScriptedServer
from tableside_protocol.values import Message

QUIET_SECONDS = 0.3
"""A client gets this long to do something that it should not."""
NO_ONCE = "It sends no `once` with `join` or `move`, which are safe to resend without."


async def gives_each_request_a_new_once(server: ScriptedServer) -> None:
    for _ in range(2):
        await server.turn(*server.prompt_ops({"action": "take", "stone": 1}))
    await _resume(server)
    await server.turn()
    # A move is told from its own repeat by its prompt.
    moves = {(it["prompt"], it.get("once")) for it in server.sent("move")}
    onces = [once for _, once in moves] + [it.get("once") for it in server.sent("join")]
    if not (used := [once for once in onces if once]):
        raise DoesNotApply(NO_ONCE)
    require(len(set(used)) == len(used), "It used one `once` for two different requests.")


async def keeps_its_once_when_it_resends(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops())
    first = await server.move()
    if not first.get("once"):
        raise DoesNotApply("It sends no `once` with `move`, which is safe to resend without.")
    # The move is made, so the next snapshot has no prompt, and another copy can only be a resend.
    await server.apply(first, acknowledged=False)
    await _resume(server, code=None)
    await server.turn()
    onces = {it.get("once") for it in server.sent("move") if it["prompt"] == first["prompt"]}
    require(len(onces) == 1, "It resent a move with another `once`, or with none.")


async def watches_while_its_seat_is_held(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops())
    await server.move()
    server.is_held = True
    await server.patch([["table", "seats", 0, "bot"], True], [["prompt"], None], lost=True)
    await _resume(server, code=None)
    if server.sent("join")[1].get("take_back") is not False:
        raise DoesNotApply("It resumes with a plain `join`, and so takes its seat back at once.")
    for _ in range(3):
        await server.patch(events=[{"event": "took", "seat": 0}])
    await asyncio.sleep(QUIET_SECONDS)
    quiet = [it for it in server.sent("join") if it.get("take_back") is False]
    require(len(quiet) == 1, "It went on sending `take_back: false` after it was told `held`.")
    if not server.is_held:  # It has chosen to take the seat back.
        await server.turn()


async def plays_on_when_resuming_finds_its_seat_untouched(server: ScriptedServer) -> None:
    await server.turn()
    await _resume(server)
    await server.turn()


async def answers_the_same_prompt_again_after_a_take_back(server: ScriptedServer) -> None:
    await _asks_again(server, {"event": "taken_back", "seat": 1, "to": server.seq + 1})


async def answers_the_same_prompt_again_after_an_undo(server: ScriptedServer) -> None:
    await _asks_again(server, {"event": "undone", "seat": 1})


async def _asks_again(server: ScriptedServer, event: Message) -> None:
    """Only the id is new: first after a move that was made, and then across one on its way."""
    move, silence = {"action": "take", "stone": 1}, "It did not answer a prompt with a new id."
    await server.turn(*server.prompt_ops(move))
    await server.patch(*server.prompt_ops(move), events=[event])
    crossed = await server.move(silence)
    await server.patch(*server.prompt_ops(move), events=[event])
    await server.refuse(crossed, "stale_prompt")
    await server.apply(await server.move(silence))


async def plays_on_after_a_bot_has_moved_for_it(server: ScriptedServer) -> None:
    clock = {"seconds": 5, "paused": False, "deadlines": [server.now() + 5000, None]}
    await server.patch([["table", "clock"], clock], *server.prompt_ops())
    late = await server.move()
    await server.patch(
        [["table", "clock", "deadlines", 0], None],
        [["table", "waiting"], [1]],
        [["prompt"], None],
        events=[{"event": "timed_out", "seat": 0}, {"event": "took", "seat": 0}],
    )
    await server.refuse(late, "stale_prompt")
    await server.turn()


async def plays_from_the_seat_that_it_is_moved_to(server: ScriptedServer) -> None:
    seats = server.view["table"]["seats"]
    await server.patch(
        [["table", "seats"], seats[::-1]],
        [["table", "host"], 0],
        [["you"], 1],
        events=[{"event": "seats_swapped"}],
    )
    await server.patch(
        [["table", "status"], "playing"],
        [["table", "waiting"], [0]],
        [["public"], {"stones": [1, 2]}],
        [["private"], {}],
        events=[{"event": "started"}],
    )
    await server.patch(*server.prompt_ops())
    await server.apply(await server.move("It did not play from seat 1, where `you` had put it."))
    await _resume(server)
    await server.turn()


async def sits_out_a_game_that_its_player_has_resigned(server: ScriptedServer) -> None:
    await server.turn()
    # The game now waits for its seat, and yet it has no prompt.
    await server.patch(
        [["table", "resigned"], [0]],
        [["table", "seats", 0, "bot"], True],
        [["table", "waiting"], [0]],
        events=[{"event": "resigned", "seat": 0}],
    )
    await asyncio.sleep(QUIET_SECONDS)
    require(len(server.sent("move")) == 1, "It moved, although it had no prompt.")
    require(len(server.sent("join")) == 1, "It tried to take a resigned seat back.")


async def stops_when_it_was_signed_out_while_away(server: ScriptedServer) -> None:
    server.is_signed_out = True
    await server.drop(1001)
    await server.within(server.turned_away.wait(), "It did not reconnect and say `hello`.")
    before = len(server.sent("hello"))
    await asyncio.sleep(OUTAGE_SECONDS)
    require(len(server.sent("hello")) == before, "It tried its token again after `unauthorized`.")


async def _resume(server: ScriptedServer, code: int | None = 1001) -> None:
    await server.drop(code)
    await server.within(server.seated.wait(), NO_RETURN)


BY_FEATURE = {
    "clock": [plays_on_after_a_bot_has_moved_for_it],
    "devices": [stops_when_it_was_signed_out_while_away],
    "once": [gives_each_request_a_new_once, keeps_its_once_when_it_resends],
    "proposals": [plays_on_when_resuming_finds_its_seat_untouched, watches_while_its_seat_is_held],
    "resign": [sits_out_a_game_that_its_player_has_resigned],
    "seating": [plays_from_the_seat_that_it_is_moved_to],
    "take_backs": [answers_the_same_prompt_again_after_a_take_back],
    "undo": [answers_the_same_prompt_again_after_an_undo],
}
BEFORE_THE_START = [plays_from_the_seat_that_it_is_moved_to]
SENT_AWAY = [stops_when_it_was_signed_out_while_away]
