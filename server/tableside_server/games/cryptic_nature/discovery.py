"""Tracking a cryptid, and the challenge when evidence is short (C11-C13)."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from tableside_server.games.cryptic_nature import display, events, evidence, rewards, skills
from tableside_server.games.cryptic_nature.moves import (
    CountYellow,
    Dare,
    Fail,
    Reroll,
    Track,
    TrackKeeping,
)
from tableside_server.games.cryptic_nature.pack import Colour, Evidence
from tableside_server.games.cryptic_nature.state import Card, Challenge, State
from tableside_server.kit import Move, answer

RUMOUR_PAIR: list[Evidence] = ["rumour", "rumour"]


def needed_and_held(held: list[Evidence], card: Card) -> list[Evidence]:
    needs = card.evidence
    return [
        kind
        for kind in dict.fromkeys(needs)
        for _ in range(min(needs.count(kind), held.count(kind)))
    ]


def spare_pairs(held: list[Evidence], card: Card) -> int:
    return max(0, held.count("rumour") - card.evidence.count("rumour")) // 2


def attempts(state: State, here: str) -> Iterator[Move]:
    held = state.player.evidence
    for card, using in product(state.display, skills.means(state, "track")):
        if state.active not in card.markers or card.habitat != here:
            continue
        have, spare = needed_and_held(held, card), spare_pairs(held, card)
        missing = len(card.evidence) - len(have)
        if missing <= spare:
            yield Track(card.name, missing, using)
        # C11: rumours may also stand in for a token that the player would rather keep.
        worth_keeping = sorted(kind for kind in have if kind != "rumour")
        for count in range(1, spare - missing + 1):
            for kept in dict.fromkeys(combinations(worth_keeping, count)):
                yield TrackKeeping(card.name, "+".join(kept), missing + count, using)
        # C13: there must be a token to lose, of any kind, and something left to the dice.
        if held:
            for pairs in range(min(spare, missing - 1) + 1):
                yield Dare(card.name, pairs, missing - pairs, using)


def stake(state: State, cryptid: str, pairs: int) -> list[Evidence]:
    card = display.card_named(state, cryptid)
    return needed_and_held(state.player.evidence, card) + RUMOUR_PAIR * pairs


@answer
def track(state: State, move: Track | TrackKeeping) -> None:
    skills.use(state, move.using, "track")
    kept = move.keep.split("+") if isinstance(move, TrackKeeping) else []
    paid = Counter[str](stake(state, move.cryptid, move.pairs)) - Counter(kept)
    discover(state, move.cryptid, list(paid.elements()))


def discover(state: State, name: str, paid: list[Evidence] | list[str]) -> None:
    """Discover a cryptid (C12). The markers on the card go back to their owners with it."""
    cryptid = state.pack.cryptids[name]
    for kind in paid:
        evidence.spend(state, kind)
    state.player.cryptids[name] = "held"
    lore = f"{name}_lore"
    state.tell(events.Discovered(state.active, name, cryptid.points, lore))
    rewards.fire(state, name, cryptid.on_discovery)
    display.take_off(state, display.card_named(state, name))


@answer
def dare(state: State, move: Dare) -> None:
    skills.use(state, move.using, "track")
    put_up = stake(state, move.cryptid, move.pairs)
    state.challenge = Challenge(move.cryptid, put_up, dice=[])
    if put_up:
        state.tell(events.Challenged(state.active, move.cryptid, stake=put_up))
    else:
        state.tell(events.ChallengedWithoutStake(state.active, move.cryptid))
    state.first("challenge")
    roll(state, move.dice)


def roll(state: State, count: int) -> None:
    assert state.challenge
    rolled = [state.roll(state.pack.challenge_die) for _ in range(count)]
    state.challenge.dice += rolled
    state.tell(events.Rolled(dice=rolled))
    judge(state)


def judge(state: State) -> None:
    challenge = state.challenge
    assert challenge
    good = ["green", "yellow"] if challenge.yellow_counts else ["green"]
    if all(die in good for die in challenge.dice):
        state.tasks.pop(0)
        state.challenge = None
        discover(state, challenge.cryptid, challenge.put_up)


def ways_out(state: State) -> Iterator[Move]:
    """Try a skill (C19), or accept failure and lose any one token, put up or not (C13)."""
    assert state.challenge
    dice = state.challenge.dice
    if state.player.ready("keen_eye") and "yellow" in dice:
        yield CountYellow()
    if state.player.ready("reroll"):
        counts = (range(dice.count(colour), -1, -1) for colour in ("red", "yellow"))
        for red, yellow, green in product(*counts, range(dice.count("green") + 1)):
            if red or yellow or green:
                yield Reroll(red, yellow, green)
    yield from map(Fail, dict.fromkeys(state.player.evidence))


@answer
def count_yellow(state: State, move: CountYellow) -> None:
    assert state.challenge
    skills.use(state, "a_skill", "keen_eye")
    state.challenge.yellow_counts = True
    judge(state)


@answer
def reroll(state: State, move: Reroll) -> None:
    assert state.challenge
    skills.use(state, "a_skill", "reroll")
    picked = Counter[Colour]({"red": move.red, "yellow": move.yellow, "green": move.green})
    for die in picked.elements():
        state.challenge.dice.remove(die)
    roll(state, picked.total())


@answer
def fail(state: State, move: Fail) -> None:
    assert state.challenge
    name, state.challenge = state.challenge.cryptid, None
    state.tasks.pop(0)
    evidence.spend(state, move.evidence)
    state.player.xp += 1
    state.tell(events.Failed(state.active, name, move.evidence))
    rewards.fire(state, name, state.pack.cryptids[name].on_failure)
