"""Parley, a tiny game with teams, open answers and times of its own.

Each team talks for a minute. Then everyone bids in secret, and the team that bids most wins.
"""

from collections import Counter
from importlib.resources import files

from msgspec import Struct

from tableside_server.kit import (
    Game,
    GameState,
    Move,
    Number,
    Objection,
    PackPart,
    Prompt,
    Result,
    Teams,
    Text,
)

MOST = 5000


class Pack(PackPart, frozen=True):
    pass


class State(GameState[Pack], kw_only=True):
    teams: list[str]
    ready: list[bool]
    bids: list[int | None]


class Suggest(Move, frozen=True):
    word: str


class Ready(Move, frozen=True):
    pass


class Bid(Move, frozen=True):
    amount: int


class Public(Struct):
    ready: list[bool]
    has_bid: list[bool]


class Private(Struct):
    bid: int | None


def set_up(setup):
    ready, bids = [False] * setup.seats, [None] * setup.seats
    return State(pack=setup.pack, chance=setup.chance, teams=setup.teams, ready=ready, bids=bids)


def prompt(state, seat):
    if not state.ready[seat]:
        moves, word = [Suggest("peace"), Ready()], {"word": Text(12)}
        return Prompt("talk", moves, open=word, seconds=60, period="talk", default=Ready())
    if all(state.ready) and state.bids[seat] is None:
        amount = {"amount": Number(0, MOST)}
        return Prompt("bid", [Bid(0)], secret=True, open=amount, seconds=30, default=Bid(0))
    return None


def apply(state, seat, move):
    match move:
        case Suggest("war"):
            raise Objection("taboo", word=move.word)
        case Suggest(word):
            mates = [other for other, team in enumerate(state.teams) if team == state.teams[seat]]
            state.whisper(mates, "suggested", seat=seat, word=word)
        case Ready():
            state.ready[seat] = True
        case Bid(amount):
            state.bids[seat] = amount
            if None not in state.bids:
                state.reveal()
                state.tell("bids", amounts=state.bids)


def result(state):
    if None in state.bids:
        return None
    sums = Counter()
    for team, bid in zip(state.teams, state.bids, strict=True):
        sums[team] += bid
    scores = [sums[team] for team in state.teams]
    return Result([seat for seat, score in enumerate(scores) if score == max(scores)], scores)


def redeal(state, viewer, rng):
    for seat, bid in enumerate(state.bids if None in state.bids else ()):
        if seat != viewer and bid is not None:
            state.bids[seat] = rng.randint(0, MOST)


PARLEY = Game(
    id="parley",
    title="Parley",
    min_seats=2,
    max_seats=16,
    teams=Teams(("red", "blue")),
    files=files(__name__),
    pack_type=Pack,
    state_type=State,
    public_type=Public,
    private_type=Private,
    set_up=set_up,
    prompt=prompt,
    apply=apply,
    result=result,
    public=lambda state: Public(state.ready, [bid is not None for bid in state.bids]),
    private=lambda state, seat: Private(state.bids[seat]),
    redeal=redeal,
    hidden=lambda state, viewer: {"bids": [it for at, it in enumerate(state.bids) if at != viewer]},
    components=lambda state: Counter(),
)
