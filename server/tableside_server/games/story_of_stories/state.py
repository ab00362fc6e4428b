"""The cards, and where they lie."""

from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Struct

from tableside_server.kit import Count, Everyone, GameState, Group, Hidden, Known, Owner, PackPart

Kind = Literal["witch", "shepherd", "knight", "royals", "jester", "wolf"]
Card = Kind | Literal["storm"]
Season = Literal["spring", "summer", "autumn", "winter"]

SEASONS: tuple[Season, ...] = get_args(Season)
SPACES_A_SEASON = 3
LAST_SPACE = 12
STARTING_HAND = 4
HAND_LIMIT = 7
LAND_SIZE = 2
NOTEBOOK_SIZE = 2
ACTIONS_A_TURN = 2
CARDS_A_DRAW = 2


def season_of(space: int) -> Season:
    return SEASONS[(space - 1) // SPACES_A_SEASON]


class Pack(PackPart, frozen=True):
    storm: bool
    cards: dict[Kind, Count]

    def __post_init__(self) -> None:
        needed = 4 * STARTING_HAND + len(SEASONS) * LAND_SIZE
        if (count := sum(self.cards.values())) < needed:
            raise ValueError(f"`cards` has {count}, but four hands and four lands need {needed}")


def is_reached(state: "State", season: Season) -> bool:
    return season in state.seasons_reached


def is_active(state: "State", seat: int) -> bool:
    return seat == state.active


class Player(Struct):
    hand: Annotated[list[Card], Owner(shows="count")]
    notebooks: Annotated[dict[Season, list[Card]], Everyone]
    collected: Annotated[list[Card], Everyone(view=len)] = []
    hauls: Annotated[list[tuple[int, int]], Known] = []
    """This holds the space and the number of cards, for each time that they collected."""

    @property
    def open_notebooks(self) -> list[Season]:
        return [season for season in SEASONS if len(self.notebooks[season]) < NOTEBOOK_SIZE]

    @property
    def free_places(self) -> int:
        return sum(NOTEBOOK_SIZE - len(cards) for cards in self.notebooks.values())


class State(GameState[Pack], kw_only=True):
    storm_is_free: Annotated[bool, Known]
    players: list[Player] = []
    lands: Annotated[dict[Season, list[Card]], Hidden(shows="backs", until=is_reached)] = {}
    deck: Annotated[list[Card], Hidden(shows="count")] = []
    discard: Annotated[list[Card], Everyone] = []
    storm_used: Annotated[bool, Everyone] = False
    space: Annotated[int, Everyone] = 1
    leader: Annotated[int, Everyone] = 0
    active: Annotated[int, Everyone] = 0
    actions_left: Annotated[int, Everyone] = ACTIONS_A_TURN
    drawn: Annotated[list[Card], Group(is_active, shows="count", ordered=False)] = []
    """A Witch drew these cards, and they are not yet placed."""
    over: Annotated[bool, Known] = False

    @property
    def seasons_reached(self) -> tuple[Season, ...]:
        """The lands of these seasons lie face up."""
        return SEASONS[: (self.space - 1) // SPACES_A_SEASON + 1]

    @property
    def cards_to_draw(self) -> int:
        return len(self.deck) + len(self.discard)

    def components(self) -> Counter[Card]:
        piles = [self.deck, self.discard, self.drawn, *self.lands.values()]
        for player in self.players:
            piles += [player.hand, player.collected, *player.notebooks.values()]
        cards = Counter(card for pile in piles for card in pile)
        cards["storm"] += self.storm_used
        return cards
