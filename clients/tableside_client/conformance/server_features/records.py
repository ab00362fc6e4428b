"""Features that account for a game: its points, its steps and its luck."""

import hashlib
import hmac
import itertools
from collections.abc import Iterator
from random import Random
from typing import Any

from tableside_client.conformance.probe import Probe, same
from tableside_client.conformance.results import require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import back_at, played, random_move
from tableside_protocol import patched
from tableside_protocol.values import Message


async def the_lines_add_up_to_the_scores(session: CheckSession) -> None:
    for game in await session.games():
        result = (await played(session, game)).table["result"]
        if lines := result.get("breakdown"):
            sums = [sum(each) for each in zip(*(line["points"] for line in lines), strict=True)]
            require(sums == result["scores"], f"{game['id']} has {sums} for {result['scores']}.")


async def the_final_earnings_add_up_to_the_scores(session: CheckSession) -> None:
    await (await session.open_table())[0].refused("not_allowed", "standing")
    for game in await session.games():
        host = await back_at(session, game)
        earnings, scores = (await host.ok("standing"))["earnings"], host.table["result"]["scores"]
        require(
            not any(it["pending"] or it["points"] is None for it in earnings),
            f"Points are pending or secret at the end of {game['id']}.",
        )
        sums = [sum(it["points"] for it in earnings if it["seat"] == n) for n in range(len(scores))]
        require(not earnings or sums == scores, f"{game['id']} has {sums} for {scores}.")


async def the_steps_build_the_view_and_keep_its_secrets(session: CheckSession) -> None:
    players, rng = await session.started_table(), Random(0)
    await random_move(players, rng)
    watcher = await session.spectator(players[0].code)
    for probe in (*players, watcher):
        view = _folded(await _steps(probe))
        for part in ("public", "private"):
            require(same(view[part], probe.view[part]), f"The steps give another `{part}`.")
    require(await _steps(watcher, after=watcher.seq) == [], "Steps up to `after` came again.")
    await watcher.refused("not_allowed", "history", everything=True)


async def everything_is_revealed_after_the_end(session: CheckSession) -> None:
    host = await back_at(session, (await session.games())[0])
    steps = await _steps(host, everything=True)
    require(steps[-1]["seq"] == host.seq, "The steps stop short of the last patch.")
    require(any("move" in step for step in steps), "No step has its `move`.")
    privates = _folded(steps)["privates"]
    require(same(privates[0], host.view["private"]), "`privates` lacks a seat's `private`.")


async def entropy_is_taken_and_the_seed_stays_secret(session: CheckSession) -> None:
    host, guest = await session.open_table()
    await guest.refused("bad_request", "join", table=host.code, entropy="not,plain")
    await guest.ok("join", table=host.code, entropy="abc")
    await host.ok("start")
    await guest.ok("join", table=host.code, entropy="late")
    fairness = guest.table["fairness"]
    require(fairness["entropy"] == [None, "abc"], f"`entropy` is {fairness['entropy']}.")
    require(fairness["seed"] is None, "The seed is shown before the end.")


async def the_luck_follows_from_the_committed_seed(session: CheckSession) -> None:
    for game in await session.games():
        host = await back_at(session, game)
        fairness = host.table["fairness"]
        seed = bytes.fromhex(fairness["seed"])
        is_committed = hashlib.sha256(seed).hexdigest() == fairness["commitment"]
        require(is_committed, "The seed is not the one that was committed to.")
        numbers = _numbers(seed, fairness["entropy"])
        for step in await _steps(host, everything=True) if host.has("history") else []:
            for luck in step.get("luck", []):
                require(
                    same(luck["after"], _outcome(luck, numbers)),
                    f"A {luck['kind']} in step {step['seq']} of {game['id']} is not the seed's.",
                )


async def _steps(probe: Probe, after: int | None = None, **fields: Any) -> list[Message]:
    steps: list[Message] = []
    while True:
        page = await probe.ok("history", after=after, **fields)
        steps += page["steps"]
        if page["next"] is None:
            return steps
        require(after is None or page["next"] > after, "`next` does not move on.")
        after = page["next"]


def _folded(steps: list[Message]) -> Message:
    view: Message = {}
    for step in steps:
        view = patched(view, step["ops"])
    return view


def _numbers(seed: bytes, entropy: list[str | None]) -> Iterator[int]:
    key = hmac.digest(seed, ",".join(each or "" for each in entropy).encode(), "sha256")
    for count in itertools.count():
        yield int.from_bytes(hmac.digest(key, count.to_bytes(8), "sha256"))


def _outcome(luck: Message, numbers: Iterator[int]) -> list[Any]:
    items = list(luck["before"])
    if luck["kind"] == "roll":
        return [items[next(numbers) % len(items)]]
    for last in range(len(items) - 1, 0, -1):
        other = next(numbers) % (last + 1)
        items[last], items[other] = items[other], items[last]
    return items


CHECKS = {
    "breakdown": [the_lines_add_up_to_the_scores],
    "fairness": [
        entropy_is_taken_and_the_seed_stays_secret,
        the_luck_follows_from_the_committed_seed,
    ],
    "history": [
        the_steps_build_the_view_and_keep_its_secrets,
        everything_is_revealed_after_the_end,
    ],
    "standing": [the_final_earnings_add_up_to_the_scores],
}
