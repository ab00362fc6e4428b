"""What the story cards do when they are used."""

from tableside_server.games.story_of_stories import events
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
    state.tell(events.Witch(state.active, count))
    state.drawn = state.draw(state.deck, count, state.discard)
    discard(state, "witch")
    state.whisper(state.active, events.Got(cards=sorted(state.drawn)))
    if "storm" in state.drawn:
        state.drawn.remove("storm")
        state.reveal("storm")
        state.tell(events.StormDrawn(state.active))
        unleash_storm(state)


def use_to_exchange(state: State, move: Exchange) -> None:
    """Use a card that exchanges two others (S10-S14)."""
    notebooks = [player.notebooks for player in state.players]
    mine = notebooks[state.active]
    used: Card
    match move:
        case Shepherd(land, card, other_land, take):
            used, here, there = "shepherd", state.lands[land], state.lands[other_land]
            state.tell(events.Shepherd(state.active, land, card, other_land, take))
        case Knight(owner, notebook, card, land, take):
            used, here, there = "knight", notebooks[owner][notebook], state.lands[land]
            state.tell(events.Knight(state.active, owner, notebook, card, land, take))
        case Royals(notebook, card, other_notebook, take):
            used, here, there = "royals", mine[notebook], mine[other_notebook]
            state.tell(events.Royals(state.active, notebook, card, other_notebook, take))
        case Jester(owner, notebook, card, other, other_notebook, take):
            used, here = "jester", notebooks[owner][notebook]
            there = notebooks[other][other_notebook]
            state.tell(
                events.Jester(state.active, owner, notebook, card, other, other_notebook, take)
            )
        case Wolf(notebook, card, other, other_notebook, take):
            used, here, there = "wolf", mine[notebook], notebooks[other][other_notebook]
            state.tell(events.Wolf(state.active, notebook, card, other, other_notebook, take))
    exchange(here, move.card, there, move.take)
    discard(state, used)


def play_storm(state: State, seat: int) -> None:
    state.players[seat].hand.remove("storm")
    state.tell(events.Storm(seat))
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
        state.tell(events.LandChanged(land=season, card=card, other_card=other_card))
