"""The field, the players, and how far the round has got."""

from collections import Counter
from typing import Literal, get_args

from msgspec import Struct

from tableside_server.games.petrichor.pack import Pack
from tableside_server.kit import GameState

Weather = Literal["frost", "sun", "wind", "rain"]
WEATHERS: tuple[Weather, ...] = get_args(Weather)
Growth = Literal["none", "sprout", "ripe"]

# A step either asks somebody something, or is carried out at once (see `rules.AUTOMATIC`).
Step = Literal[
    "deal",
    "draft",
    "dealt",
    "first_cloud",
    "turn",
    "action",
    "second_rain",
    "take_back",
    "vote",
    "extra",
    "discard",
    "count_votes",
    "tie",
    "next_weather",
    "double",
    "next_double",
    "blow",
    "end_of_round",
    "over",
]

ROUNDS = {"short": 4, "long": 6}
DROPS = 20
MARKERS = 12
HARVEST_FACE = 0


class Cloud(Struct):
    drops: list[int]
    """The drops are counted by seat."""
    thunder: bool = False


class Tile(Struct):
    name: str
    """The name is its column's letter and its row's number, such as B2."""
    crop: str
    neighbours: list[str]
    drops: list[int]
    growth: Growth = "none"
    cloud: Cloud | None = None


class Reaping(Struct, frozen=True, array_like=True, gc=False):
    """What one tile paid a player at a harvest."""

    round: int
    tile: str
    place: int
    points: int


class Player(Struct):
    hand: list[Weather] = []
    draft: list[Weather] = []
    has_picked: bool = False
    supply: int = DROPS
    markers: int = MARKERS
    track: int = 0
    wheat: int = 0
    points: dict[str, int] = {}
    """The points are counted by source: the dice, or a crop."""
    reapings: list[Reaping] = []

    def score(self, source: str, points: int) -> None:
        self.points[source] = self.points.get(source, 0) + points


class Order(Struct):
    """Drops that the active player has chosen to put in the sky, and must now find."""

    tile: str
    count: int


class State(GameState[Pack], kw_only=True):
    rounds: int
    drafting: bool
    players: list[Player]
    votes: dict[Weather, list[int]]
    field: dict[str, Tile] = {}
    dice: list[int] = []
    deck: list[Weather] = []
    discard: list[Weather] = []

    round: int = 1
    step: Step = "deal"
    start_player: int = 0
    active: int = 0
    queue: list[int] = []
    """These seats are still to come after the active player, where everyone gets one go."""
    passed: int | None = None
    """This seat was the first to pass this round."""
    played: Weather | None = None
    extra_taken: bool = False
    rained_on: str | None = None
    order: Order | None = None
    top_two: list[Weather] = []
    happening: list[Weather] = []
    still_to_happen: list[Weather] = []

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def last_round(self) -> bool:
        return self.round == self.rounds

    @property
    def voting_track(self) -> list[int]:
        """Return the points for each space. P22 gives the long game a track of its own."""
        if self.rounds == ROUNDS["long"] and self.pack.long_voting_track:
            return self.pack.long_voting_track
        return self.pack.voting_track

    @property
    def clouds(self) -> list[tuple[Tile, Cloud]]:
        return [(tile, tile.cloud) for tile in self.field.values() if tile.cloud]

    def clouds_of(self, seat: int) -> list[tuple[Tile, Cloud]]:
        return [(tile, cloud) for tile, cloud in self.clouds if cloud.drops[seat]]

    def within_reach(self, seat: int) -> int:
        """Count the drops in a player's supply, and those they could take back from tiles."""
        return self.players[seat].supply + sum(tile.drops[seat] for tile in self.field.values())

    def from_the_right(self) -> list[int]:
        """List the seats counter-clockwise from the start player's right neighbour."""
        return [(self.start_player - step) % self.seats for step in range(1, self.seats + 1)]

    def components(self) -> Counter[str]:
        box = Counter[str](self.deck + self.discard)
        for seat, player in enumerate(self.players):
            box.update(player.hand + player.draft)
            in_clouds = sum(cloud.drops[seat] for _, cloud in self.clouds)
            box[f"drops {seat}"] = self.within_reach(seat) + in_clouds
            box[f"markers {seat}"] = player.markers + sum(v[seat] for v in self.votes.values())
        box.update(tile.crop for tile in self.field.values())
        box["dice"] = len(self.dice)
        return box
