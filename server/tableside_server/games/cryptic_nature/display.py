"""The cryptids on display, and the markers on them."""

from itertools import combinations

from tableside_server.games.cryptic_nature import events, evidence
from tableside_server.games.cryptic_nature.moves import Decline, Mark, MarkOne, NewCards, Replace
from tableside_server.games.cryptic_nature.pack import LEVELS
from tableside_server.games.cryptic_nature.state import Card, State, Token
from tableside_server.kit import Move, answer

MARKERS = 2


def card_named(state: State, name: str) -> Card:
    return next(card for card in state.display if card.name == name)


def has_cards(state: State, level: int) -> bool:
    return bool(state.decks[level] or state.replaced[level])


def turn_up(state: State, level: int) -> Card:
    """Turn up a card (C3). A token sets each `?`: its face for evidence, its back for habitat."""
    (name,) = state.draw(state.decks[level], 1, state.replaced[level])
    printed = state.pack.cryptids[name]
    needs = [decider(state).kind if need == "?" else need for need in printed.evidence]
    habitat = decider(state).back if printed.habitat == "?" else printed.habitat
    state.reveal(name, habitat)
    state.tell(events.Displayed(name, level, habitat, needs))
    return Card(name, needs, habitat)


def decider(state: State) -> Token:
    token = evidence.draw(state)
    assert token, "a pack has more tokens than can be in use at once"
    state.spent.append(token)
    return token


def take_off(state: State, card: Card) -> None:
    """Take a card off (C12). Refill from one level higher, or else from the nearest with cards."""
    wanted = state.pack.cryptids[card.name].level + 1
    levels = [level for level in LEVELS if has_cards(state, level)]
    nearest = sorted(levels, key=lambda level: (abs(level - wanted), -level))[:1]
    place = state.display.index(card)
    state.display[place : place + 1] = [turn_up(state, level) for level in nearest]


def replaceable(state: State) -> list[str]:
    return [
        card.name
        for card in state.display
        if not card.markers and has_cards(state, state.pack.cryptids[card.name].level)
    ]


def replacements(state: State) -> list[Move]:
    names = replaceable(state)
    return [Decline(), *map(Replace, names)] if names else []


def swap_out(state: State, name: str) -> None:
    """Replace a card on display with another of its level (C16)."""
    level, place = state.pack.cryptids[name].level, state.display.index(card_named(state, name))
    state.tell(events.Replaced(state.active, name))
    state.display[place] = turn_up(state, level)
    state.replaced[level].append(name)


@answer
def replace(state: State, move: Replace) -> None:
    state.tasks.pop(0)
    swap_out(state, move.cryptid)


@answer
def new_cards(state: State, move: NewCards) -> None:
    """Replace cards (C25). One coin pays for this card and, if the player likes, for a second."""
    state.player.coins -= 1
    swap_out(state, move.cryptid)
    state.first("replace")


def marked(state: State) -> list[str]:
    return [card.name for card in state.display if state.active in card.markers]


def must_mark(state: State) -> bool:
    return len(marked(state)) < min(MARKERS, len(state.display))


def markings(state: State) -> list[Move]:
    """List the ways to place markers (C26). A move names where both markers end up."""
    names, now = [card.name for card in state.display], marked(state)
    if len(names) == 1:
        return [MarkOne(names[0])] if not now else []
    return [Mark(*pair) for pair in combinations(names, MARKERS) if list(pair) != now]


@answer
def mark(state: State, move: Mark | MarkOne) -> None:
    chosen = [move.cryptid, move.other_cryptid] if isinstance(move, Mark) else [move.cryptid]
    for card in state.display:
        others = [seat for seat in card.markers if seat != state.active]
        card.markers = sorted(others + [state.active] * (card.name in chosen))
    state.take_run("markers")
    state.turn.moved_markers = True
    state.tell(events.Marked(state.active, cryptids=chosen))
