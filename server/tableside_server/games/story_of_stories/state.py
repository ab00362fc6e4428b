"""The cards, and where they lie."""

from collections import Counter
from typing import Literal, get_args

from msgspec import Struct

from tableside_server.kit import Count, GameState, PackPart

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


class Player(Struct):
    hand: list[Card]
    notebooks: dict[Season, list[Card]]
    collected: list[Card] = []
    hauls: list[tuple[int, int]] = []
    """This holds the space and the number of cards, for each time that they collected."""

    @property
    def open_notebooks(self) -> list[Season]:
        return [season for season in SEASONS if len(self.notebooks[season]) < NOTEBOOK_SIZE]

    @property
    def free_places(self) -> int:
        return sum(NOTEBOOK_SIZE - len(cards) for cards in self.notebooks.values())


class State(GameState[Pack], kw_only=True):
    storm_is_free: bool
    players: list[Player] = []
    lands: dict[Season, list[Card]] = {}
    deck: list[Card] = []
    discard: list[Card] = []
    storm_used: bool = False
    space: int = 1
    leader: int = 0
    active: int = 0
    actions_left: int = ACTIONS_A_TURN
    drawn: list[Card] = []
    """A Witch drew these cards, and they are not yet placed."""
    over: bool = False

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
