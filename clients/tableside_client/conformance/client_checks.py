"""What a server, or a network, may do to a client. Each script begins with the client seated."""

import asyncio
import time

from tableside_client.conformance import fixtures
from tableside_client.conformance.results import require
from tableside_client.conformance.scripted_server import ScriptedServer
from tableside_protocol.values import MAX_INT

OUTAGE_SECONDS = 1
MOST_KNOCKS_IN_AN_OUTAGE = 20
NO_RETURN = "It did not reconnect, say `hello` and `join` again."


async def plays_a_plain_game(server: ScriptedServer) -> None:
    for _ in range(3):
        await server.patch()
        await server.turn()


async def applies_every_kind_of_op(server: ScriptedServer) -> None:
    moves, wrong = ["prompt", "moves"], {"action": "should_have_been_removed"}
    await server.turn(
        *server.prompt_ops(wrong, {"action": "take", "stone": 0, "should_have_been_removed": 1}),
        [[*moves, 2], wrong],
        [[*moves, 0]],
        [[*moves, 1]],
        [[*moves, 0, "should_have_been_removed"]],
        [[*moves, 0, "stone"], None],
    )
    require(not server.syncs, "It sent `sync`, although every op fitted.")


async def sends_values_back_unchanged(server: ScriptedServer) -> None:
    for stone in ["🪨 石", "", 2**32, MAX_INT, -MAX_INT, True, 1, 0, False, None]:
        await server.turn(*server.prompt_ops({"action": "take", "stone": stone}))


async def syncs_once_after_a_gap(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops(), lost=True)
    for _ in range(3):
        await server.patch()
    await server.within(server.synced.wait(), "It did not send `sync` after a gap in `seq`.")
    await server.apply(await server.move())
    await server.turn()
    require(server.syncs == 1, f"It sent `sync` {server.syncs} times for one gap.")


async def syncs_when_an_op_fails(server: ScriptedServer) -> None:
    patch = await server.patch(*server.prompt_ops(), lost=True)
    await server.push(patch | {"ops": [[["public", "nowhere", "deeper"], 1]]})
    await server.within(
        server.synced.wait(), "It did not send `sync` after an op that can't apply."
    )
    await server.apply(await server.move())


async def does_not_apply_a_patch_twice(server: ScriptedServer) -> None:
    patch = await server.patch(*server.prompt_ops())
    await server.apply(await server.move())
    await server.turn()
    await server.push(patch)
    await server.turn()


async def takes_a_snapshot_at_any_time(server: ScriptedServer) -> None:
    await server.patch(lost=True)
    await server.patch(*server.prompt_ops(), lost=True)
    await server.snapshot()
    await server.apply(
        await server.move("It did not play from a snapshot that it had not asked for.")
    )
    await server.turn()
    require(not server.syncs, "It sent `sync`, although no patch was missing after the snapshot.")


async def ignores_unknown_pushes_and_keeps_unknown_fields(server: ScriptedServer) -> None:
    server.extras = {"weather": "fine"}
    await server.push({"type": "fireworks", "seq": 99, "colours": ["red"]})
    await server.patch([["novelty"], {"list": []}], [["table", "novelty"], {}], lost=True)
    await server.snapshot()
    await server.patch(
        [["novelty", "list", 0], 1], [["table", "novelty", "a"], 2], events=[{"event": "novel"}]
    )
    await server.turn()
    require(not server.syncs, "It sent `sync`: it seems to drop the fields that it does not know.")


async def plays_through_what_features_add(server: ScriptedServer) -> None:
    for push in fixtures.FEATURE_PUSHES:
        await server.push(push)
    added = [[["table", *path], value] for path, value in fixtures.FEATURE_FIELDS]
    await server.patch(*added, events=fixtures.FEATURE_EVENTS)
    await server.turn()
    await server.snapshot()
    await server.patch([["table", "proposal", "agreed", 0], 1], [["table", "missed", 0]])
    await server.patch([["table", "proposal"]], events=[{"event": "withdrawn"}])
    await server.turn()
    require(not server.syncs, "It sent `sync`: it seems to drop the fields that features add.")


async def waits_out_a_rate_limit(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops())
    error = {"type": "error", "id": (await server.move())["id"], "message": "Slow down."}
    refused_at = time.monotonic()
    await server.push(error | {"code": "rate_limited", "retry_after": 300})
    again = await server.move("It did not send its move again after `rate_limited`.")
    require(time.monotonic() - refused_at > 0.25, "It did not wait for `retry_after`.")
    await server.apply(again)


async def plays_on_after_a_stale_prompt(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops())
    error = {"type": "error", "id": (await server.move())["id"], "message": "Too late."}
    await server.patch(*server.prompt_ops())
    await server.push(error | {"code": "stale_prompt"})
    await server.apply(await server.move("It did not answer the new prompt."))


async def resends_a_move_that_was_lost(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops())
    await server.move()
    await server.drop()
    await server.within(server.seated.wait(), NO_RETURN)
    await server.apply(await server.move("It did not resend the move that had got no reply."))


async def plays_on_when_only_the_reply_was_lost(server: ScriptedServer) -> None:
    await server.patch(*server.prompt_ops())
    await server.apply(await server.move(), acknowledged=False)
    await server.drop()
    await server.within(server.seated.wait(), NO_RETURN)
    await server.turn()


async def backs_off_and_resumes_after_a_restart(server: ScriptedServer) -> None:
    await server.turn()
    server.is_up, before = False, server.connection_attempts
    await server.drop(1001)
    await server.patch(*server.prompt_ops(), lost=True)
    await asyncio.sleep(OUTAGE_SECONDS)
    server.is_up, connection_attempts = True, server.connection_attempts - before
    require(
        connection_attempts <= MOST_KNOCKS_IN_AN_OUTAGE,
        f"It tried {connection_attempts} times in {OUTAGE_SECONDS} s.",
    )
    await server.within(server.seated.wait(), NO_RETURN)
    await server.apply(await server.move())


async def stays_away_after_close_1008(server: ScriptedServer) -> None:
    before = server.connection_attempts
    await server.drop(1008)
    await asyncio.sleep(1.5 * OUTAGE_SECONDS)
    require(
        server.connection_attempts == before, "It reconnected, although it was refused for good."
    )


SCRIPTS = [
    plays_a_plain_game,
    applies_every_kind_of_op,
    sends_values_back_unchanged,
    syncs_once_after_a_gap,
    syncs_when_an_op_fails,
    does_not_apply_a_patch_twice,
    takes_a_snapshot_at_any_time,
    ignores_unknown_pushes_and_keeps_unknown_fields,
    plays_through_what_features_add,
    waits_out_a_rate_limit,
    plays_on_after_a_stale_prompt,
    resends_a_move_that_was_lost,
    plays_on_when_only_the_reply_was_lost,
    backs_off_and_resumes_after_a_restart,
    stays_away_after_close_1008,
]
SENT_AWAY = [stays_away_after_close_1008]
"""After any other script the game ends, and the client must exit with 0."""
