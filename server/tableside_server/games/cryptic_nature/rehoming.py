"""Giving a discovered cryptid a home in the reserve, or giving two to a request (C14, C15)."""

from collections.abc import Iterator
from itertools import combinations

from tableside_server.games.cryptic_nature import events, reserve, rewards, skills
from tableside_server.games.cryptic_nature.moves import FillRequest, Rehome, Settle
from tableside_server.games.cryptic_nature.pack import Reward
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import answer


def homeless(state: State) -> list[str]:
    return [name for name, fate in state.player.cryptids.items() if fate == "held"]


def homes_for(state: State, cryptid: str) -> Iterator[Settle]:
    home = state.pack.cryptids[cryptid].home
    free = {
        name
        for name, cell in state.reserve.items()
        if cell.terrain == home.terrain and cell.covered_by is None
    }
    # A shape that looks the same when it is turned is listed once.
    seen = set()
    for spot in reserve.spots_for(state, home.shape) if free else []:
        if free.issuperset(spot.cells) and (area := frozenset(spot.cells)) not in seen:
            seen.add(area)
            bonuses = [state.reserve[name].bonus for name in spot.cells]
            counts = (bonuses.count(bonus) for bonus in ("coin", "xp", "step"))
            yield Settle(spot.cells[0], " ".join(spot.cells), *counts)


def rehomings(state: State) -> Iterator[Rehome | FillRequest]:
    """List the ways to rehome a cryptid or fill a request. Both are allowed only in a city."""
    cryptids, held = state.pack.cryptids, homeless(state)
    for using in skills.means(state, "rehome"):
        for name in held:
            if any(homes_for(state, name)):
                yield Rehome(name, cryptids[name].home.points, using)
        for request in state.requests:
            for pair in combinations(held, 2):
                if sorted(cryptids[name].type for name in pair) == sorted(
                    state.pack.requests[request]
                ):
                    yield FillRequest(request, *pair, using)


@answer
def rehome(state: State, move: Rehome) -> None:
    skills.use(state, move.using, "rehome")
    state.settling = move.cryptid
    state.first("settle")


def settlings(state: State) -> Iterator[Settle]:
    assert state.settling
    return homes_for(state, state.settling)


@answer
def settle(state: State, move: Settle) -> None:
    name, state.settling = state.settling, None
    assert name
    state.tasks.pop(0)
    cryptid = state.pack.cryptids[name]
    state.player.cryptids[name] = "rehomed"
    for cell in move.cells.split():
        state.reserve[cell].covered_by = state.active
    points = cryptid.home.points
    state.tell(events.Rehomed(state.active, name, move.cells, points))
    for bonus in [Reward("coins", move.coins), Reward("xp", move.xp), Reward("steps", move.steps)]:
        if bonus.amount:
            rewards.gain(state, bonus)
    rewards.fire(state, name, cryptid.on_rehoming)


@answer
def fill_request(state: State, move: FillRequest) -> None:
    skills.use(state, move.using, "rehome")
    state.requests.remove(move.request)
    state.player.requests.append(move.request)
    given = [move.cryptid, move.other_cryptid]
    for name in given:
        state.player.cryptids[name] = "given"
    state.tell(events.FilledRequest(state.active, move.request, cryptids=given))
