"""What each seat may do."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from tableside_server.games.story_of_stories.moves import (
    Discard,
    Draw,
    Jester,
    Knight,
    Pass,
    Place,
    Royals,
    Shepherd,
    Storm,
    Swap,
    Witch,
    Wolf,
)
from tableside_server.games.story_of_stories.state import (
    CARDS_A_DRAW,
    HAND_LIMIT,
    SEASONS,
    Card,
    Season,
    State,
)
from tableside_server.kit import Move, Prompt

Spot = tuple[Season, Card]

PROMPT_ARGS: dict[str, dict[str, object]] = {
    "action": {"actions_left": int, "lands": dict[Season, list[Card]]},
    "discard": {"count": int},
}


def prompt(state: State, seat: int) -> Prompt | None:
    if state.over:
        return None
    player = state.players[seat]
    if seat != state.active:
        # S15: out of turn, whenever the active player is about to choose an action.
        choosing = state.actions_left > 0 and not state.drawn
        if choosing and state.storm_is_free and "storm" in player.hand:
            return Prompt("storm", [Storm()], optional=True)
        return None
    if state.drawn:
        places = product(kinds(state.drawn), player.open_notebooks)
        return Prompt("witch", [Place(*place) for place in places])
    if state.actions_left == 0:
        discards = [Discard(card) for card in kinds(player.hand)]
        return Prompt("discard", discards, {"count": len(player.hand) - HAND_LIMIT})
    # A Storm out of turn changes what these moves are worth, so it must make them stale.
    lands = {season: list(state.lands[season]) for season in state.seasons_reached}
    args = {"actions_left": state.actions_left, "lands": lands}
    return Prompt("action", list(actions(state, seat)), args)


def actions(state: State, seat: int) -> Iterator[Move]:
    player = state.players[seat]
    # S18: passing depends on the deck alone, so it says nothing about a hand.
    yield Draw() if state.cards_to_draw else Pass()
    stories = [card for card in kinds(player.hand) if card != "storm"]
    for card, notebook in product(stories, player.open_notebooks):
        yield Place(card, notebook)
    for card, spot in product(stories, on_notebooks(state, seat)):
        yield Swap(card, *spot)
    for held in kinds(player.hand):
        yield from uses(state, seat, held)


def uses(state: State, seat: int, card: Card) -> Iterable[Move]:
    """List the ways to use a card (S9-S15). An exchange needs a card at both ends (S17)."""
    everyone = range(len(state.players))
    opponents = [other for other in everyone if other != seat]
    match card:
        case "witch":
            most = min(CARDS_A_DRAW, state.players[seat].free_places, state.cards_to_draw)
            return [Witch(count) for count in range(1, most + 1)]
        case "shepherd":
            return [Shepherd(*one, *other) for one, other in across_seasons(in_lands(state))]
        case "knight":
            return [
                Knight(owner, *one, *other)
                for owner in everyone
                for one, other in product(on_notebooks(state, owner), in_lands(state))
            ]
        case "royals":
            pairs = across_seasons(on_notebooks(state, seat))
            return [Royals(*one, *other) for one, other in pairs]
        case "jester" if len(opponents) == 1:
            (owner,) = opponents
            pairs = across_seasons(on_notebooks(state, owner))
            return [Jester(owner, *one, owner, *other) for one, other in pairs]
        case "jester":
            return [
                Jester(first, *one, second, *other)
                for first, second in combinations(opponents, 2)
                for one, other in product(on_notebooks(state, first), on_notebooks(state, second))
            ]
        case "wolf":
            return [
                Wolf(*mine, owner, *theirs)
                for mine in on_notebooks(state, seat)
                for owner in opponents
                for theirs in on_notebooks(state, owner)
            ]
        case "storm":
            return [Storm()]


def kinds(cards: Iterable[Card]) -> list[Card]:
    """Moves name cards by kind, so two of a kind make one move."""
    return sorted(set(cards))


def on_notebooks(state: State, seat: int) -> list[Spot]:
    notebooks = state.players[seat].notebooks
    return [(season, card) for season in SEASONS for card in kinds(notebooks[season])]


def in_lands(state: State) -> list[Spot]:
    """Face-down cards are never a target."""
    return [(land, card) for land in state.seasons_reached for card in kinds(state.lands[land])]


def across_seasons(spots: list[Spot]) -> list[tuple[Spot, Spot]]:
    return [(one, other) for one, other in combinations(spots, 2) if one[0] != other[0]]
