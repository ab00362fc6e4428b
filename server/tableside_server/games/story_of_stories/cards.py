"""What the story cards do when they are used."""

from msgspec.structs import asdict

from tableside_server.games.story_of_stories.moves import (
    Exchange,
    Jester,
    Knight,
    Royals,
    Shepherd,
    Wolf,
)
from tableside_server.games.story_of_stories.state import LAND_SIZE, Card, State


def discard(state: State, card: Card) -> None:
    state.players[state.active].hand.remove(card)
    state.discard.append(card)


def exchange(here: list[Card], card: Card, there: list[Card], take: Card) -> None:
    here[here.index(card)] = take
    there[there.index(take)] = card


def use_witch(state: State, count: int) -> None:
    """Use the Witch (S9). She is discarded after the draw, so she can't draw herself."""
    state.tell("witch", seat=state.active, count=count)
    state.drawn = state.draw(state.deck, count, state.discard)
    discard(state, "witch")
    state.whisper(state.active, "got", cards=sorted(state.drawn))
    if "storm" in state.drawn:
        state.drawn.remove("storm")
        state.reveal()
        state.tell("storm_drawn", seat=state.active)
        unleash_storm(state)


def use_to_exchange(state: State, move: Exchange) -> None:
    """Use a card that exchanges two others (S10-S14)."""
    notebooks = [player.notebooks for player in state.players]
    mine = notebooks[state.active]
    used: Card
    match move:
        case Shepherd(land, _, other_land):
            used, here, there = "shepherd", state.lands[land], state.lands[other_land]
        case Knight(seat, notebook, _, land):
            used, here, there = "knight", notebooks[seat][notebook], state.lands[land]
        case Royals(notebook, _, other_notebook):
            used, here, there = "royals", mine[notebook], mine[other_notebook]
        case Jester(seat, notebook, _, other_seat, other_notebook):
            used, here = "jester", notebooks[seat][notebook]
            there = notebooks[other_seat][other_notebook]
        case Wolf(notebook, _, other_seat, other_notebook):
            used, here, there = "wolf", mine[notebook], notebooks[other_seat][other_notebook]
    exchange(here, move.card, there, move.take)
    discard(state, used)
    # In an event `seat` is always who acted, so a move's `seat` becomes `owner_seat`.
    fields = {"owner_seat" if name == "seat" else name: v for name, v in asdict(move).items()}
    state.tell(used, seat=state.active, **fields)


def play_storm(state: State, seat: int) -> None:
    state.players[seat].hand.remove("storm")
    state.tell("storm", seat=seat)
    unleash_storm(state)


def unleash_storm(state: State) -> None:
    """Use the Storm (S15). It shuffles the face-up lands, and leaves the game."""
    state.storm_used = True
    seasons = state.seasons_reached
    if len(seasons) == 1:
        return
    face_up = [card for season in seasons for card in state.lands[season]]
    state.shuffle(face_up)
    for season in seasons:
        card, other_card = state.lands[season] = state.draw(face_up, LAND_SIZE)
        state.tell("land_changed", land=season, card=card, other_card=other_card)
