"""Features of a game in progress."""

from random import Random

from tableside_client.conformance.probe import caught_up, mover_among, same
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import LONGEST_SEARCH, just_moved_undoably


async def a_move_is_taken_back_with_a_new_prompt_id(session: CheckSession) -> None:
    players, mover, before = await just_moved_undoably(session)
    for other in players:
        if other is not mover:
            await other.refused("not_allowed", "undo")
    require((await mover.ok("undo"))["seq"] == mover.seq, "`seq` is not that of the patch.")
    mover.heard("undone", seat=before["you"])
    for part in ("public", "private"):
        require(same(mover.view[part], before[part]), f"`{part}` is not as it was.")
    require(mover.first_move["prompt"] != before["prompt"]["id"], "The prompt has its old id.")
    await mover.check_view()


async def a_move_is_made_only_if_it_can_be_undone(session: CheckSession) -> None:
    players, rng = await session.started_table(), Random(0)
    await players[0].ok("wave_on")
    for _ in range(LONGEST_SEARCH):
        if players[0].table["status"] == "finished":
            break
        mover = mover_among(players)
        seq = mover.seq
        move = mover.first_move | {"move": rng.choice(mover.view["prompt"]["moves"])}
        reply = await mover.ask("move", **move, if_undoable=True)
        if reply["type"] == "error":
            require(reply["code"] == "final_move", f"A legal move got `{reply['code']}`.")
            require(mover.seq == seq, "A move that got `final_move` caused a patch.")
            await mover.ok("move", **move)
            return
        require(mover.table["undo"] == mover.view["you"], "A final move was made.")
        await caught_up(players)


async def a_hint_is_a_legal_move_and_changes_nothing(session: CheckSession) -> None:
    await mover_among(await session.started_table()).refused("not_allowed", "hint")
    mover = mover_among(await session.started_table(hints=True))
    require(mover.table["hints"] is True, "`table.hints` is not true.")
    seq, prompt, hint = mover.seq, mover.view["prompt"], await mover.ok("hint")
    require(hint["prompt"] == prompt["id"], "The hint is for another prompt.")
    require(any(same(hint["move"], move) for move in prompt["moves"]), "The hint is not legal.")
    require(mover.seq == seq, "The hint caused a patch.")


async def deadlines_are_set_paused_and_removed(session: CheckSession) -> None:
    host, guest = await session.started_table(clock=600)
    now, clock = (await host.ok("ping"))["time"], host.table["clock"]
    require((clock["seconds"], clock["paused"]) == (600, False), f"`table.clock` is {clock}.")
    for seat in host.table["waiting"]:
        left = clock["deadlines"][seat] - now
        require(540_000 < left <= 610_000, f"A clock of 600 s gave a deadline in {left} ms.")
    await guest.refused("not_allowed", "pause", paused=True)
    await host.refused("bad_request", "set_clock", seconds=4)
    await host.ok("pause", paused=True)
    clock = host.table["clock"]
    require(clock["paused"] and not any(clock["deadlines"]), f"Paused, the clock is {clock}.")
    await host.ok("pause", paused=False)
    require(any(host.table["clock"]["deadlines"]), "No deadline came back after the pause.")
    await host.ok("set_clock")
    require(host.table["clock"] is None, "`set_clock` without `seconds` left a clock.")


async def a_lesson_is_always_dealt_alike_and_can_be_ended(session: CheckSession) -> None:
    one, other = await session.player(), await session.player()
    games = [game["id"] for game in (await one.ok("games"))["games"] if game["lesson"]]
    if not games:
        raise DoesNotApply("No game has a lesson.")
    for learner in (one, other):
        require((await learner.ok("learn", game=games[0]))["seat"] == 0, "The seat is not 0.")
        require(learner.table["status"] == "playing", "The lesson has not started.")
        require(learner.table["lesson"]["guiding"] is True, "The lesson does not guide.")
        require(learner.table["listed"] is False, "The lesson is listed.")
    if one.has("fairness"):  # The deals themselves may have moved on already.
        seeds = {learner.table["fairness"]["commitment"] for learner in (one, other)}
        require(len(seeds) == 1, "Two lessons were dealt from different seeds.")
    await one.ok("end_lesson")
    require(one.table["lesson"]["guiding"] is False, "It still guides after `end_lesson`.")


async def whoever_resigns_has_no_prompt_and_does_not_win(session: CheckSession) -> None:
    host, guest = players = await session.started_table()
    await (await session.spectator(host.code)).refused("not_allowed", "resign")
    await guest.ok("resign")
    guest.heard("resigned", seat=1)
    require(guest.table["resigned"] == [1], "`table.resigned` lacks the seat.")
    require((guest.view["you"], guest.view["prompt"]) == (1, None), "`you` or `prompt` is wrong.")
    if guest.table["status"] == "playing":  # It is co-operative.
        await host.ok("resign")
    result = (await caught_up(players))[0].table["result"]
    require(result, "The game goes on with nobody to play against.")
    require(1 in result["resigned"] and 1 not in result["winners"], f"The result is {result}.")


async def a_turn_is_taken_back_once_everyone_agrees(session: CheckSession) -> None:
    players = await session.started_table(take_backs=True)
    mover = mover_among(players)
    other, before = players[1 - mover.view["you"]], mover.view
    require(mover.table["take_backs"] is True, "`table.take_backs` is not true.")
    await mover.refused("not_allowed", "propose", kind="take_back")
    await mover.ok("move", **mover.first_move)
    number = (await mover.ok("propose", kind="take_back"))["proposal"]
    proposal = mover.table.get("proposal")
    require(proposal and proposal["needed"] == [other.view["you"]], "The other is not asked.")
    require(mover.table["proposal"]["moves"] == 1, "`moves` does not count the one move.")
    await other.ok("vote", proposal=number, agree=True)
    await caught_up(players)
    require(same(mover.view["public"], before["public"]), "`public` is not as it was.")
    require(mover.first_move["prompt"] != before["prompt"]["id"], "The prompt has its old id.")


async def take_backs_are_off_until_the_host_allows_them(session: CheckSession) -> None:
    mover = mover_among(await session.started_table())
    await mover.ok("move", **mover.first_move)
    await mover.refused("not_allowed", "propose", kind="take_back")
    host, guest = await session.open_table()
    await guest.refused("not_allowed", "set_table", take_backs=True)
    await host.ok("set_table", take_backs=True)
    require(host.table.get("take_backs"), "`set_table` did not allow them.")


CHECKS = {
    "careful": [a_move_is_made_only_if_it_can_be_undone],
    "clock": [deadlines_are_set_paused_and_removed],
    "hints": [a_hint_is_a_legal_move_and_changes_nothing],
    "lessons": [a_lesson_is_always_dealt_alike_and_can_be_ended],
    "resign": [whoever_resigns_has_no_prompt_and_does_not_win],
    "take_backs": [
        a_turn_is_taken_back_once_everyone_agrees,
        take_backs_are_off_until_the_host_allows_them,
    ],
    "undo": [a_move_is_taken_back_with_a_new_prompt_id],
}
