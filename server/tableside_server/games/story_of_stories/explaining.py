"""What the players are told about their points, and about the cards in the pack."""

from collections.abc import Iterator

from tableside_server.games.story_of_stories.rules import collectable
from tableside_server.games.story_of_stories.state import SEASONS, Pack, State, season_of
from tableside_server.kit import Component, Earning, Texts


def earnings(state: State, viewer: int | None) -> list[Earning]:
    """List them season by season, which is the order of the score's lines."""
    order = ["earlier", *SEASONS]
    return sorted(_hauls(state), key=lambda earning: order.index(earning.source))


def _hauls(state: State) -> Iterator[Earning]:
    for seat, player in enumerate(state.players):
        # A game that was saved before hauls were noted has cards that belong to none.
        if at := len(player.collected) - sum(count for _, count in player.hauls):
            yield Earning(seat, "earlier", at)
        for space, count in player.hauls:
            haul = {"space": space, "cards": player.collected[at : at + count]}
            yield Earning(seat, season_of(space), count, "haul", haul)
            at += count
        if not state.over and (cards := collectable(state, seat)):
            season = season_of(state.space)
            yield Earning(seat, season, len(cards), "matching", {"cards": cards}, pending=True)


def catalogue(pack: Pack, texts: Texts) -> Iterator[Component]:
    for card, count in [*pack.cards.items(), ("storm", int(pack.storm))]:
        if count:
            yield Component(
                "cards", card, [(f"power.{card}", {}), ("entry.count", {"count": count})]
            )
