"""The field, the players, and how far the round has got."""

from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Struct

from tableside_server.games.petrichor.pack import Pack
from tableside_server.kit import Everyone, GameState, Hidden, Known, Owner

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


def in_order(cards: list[Weather]) -> list[Weather]:
    return sorted(cards, key=WEATHERS.index)


class Cloud(Struct):
    drops: Annotated[list[int], Everyone]
    """The drops are counted by seat."""
    thunder: Annotated[bool, Everyone] = False


class Tile(Struct):
    name: Annotated[str, Known]
    """The name is its column's letter and its row's number, such as B2."""
    crop: Annotated[str, Everyone]
    neighbours: Annotated[list[str], Known]
    drops: Annotated[list[int], Everyone]
    growth: Annotated[Growth, Everyone] = "none"
    cloud: Annotated[Cloud | None, Everyone] = None


class Reaping(Struct, frozen=True, array_like=True, gc=False):
    """What one tile paid a player at a harvest."""

    round: int
    tile: str
    place: int
    points: int


class Player(Struct):
    hand: Annotated[list[Weather], Owner(shows="count", view=in_order)] = []
    draft: Annotated[list[Weather], Owner(shows="count", view=in_order)] = []
    has_picked: Annotated[bool, Known] = False
    supply: Annotated[int, Everyone] = DROPS
    markers: Annotated[int, Everyone] = MARKERS
    track: Annotated[int, Everyone(name="track_space")] = 0
    wheat: Annotated[int, Everyone] = 0
    points: Annotated[dict[str, int], Known] = {}
    """The points are counted by source: the dice, or a crop."""
    reapings: Annotated[list[Reaping], Known] = []

    def total(self) -> Annotated[int, Everyone(name="points")]:
        return sum(self.points.values())

    def short_track(self, state: "State") -> Annotated[int, Everyone(name="track")]:
        """Clients look `track` up in `voting_track`, which the long game's may outrun."""
        return min(self.track, len(state.pack.voting_track) - 1)

    def track_points(self, state: "State") -> Annotated[int, Everyone]:
        return state.voting_track[self.track]

    def score(self, source: str, points: int) -> None:
        self.points[source] = self.points.get(source, 0) + points


class Order(Struct):
    """Drops that the active player has chosen to put in the sky, and must now find."""

    tile: str
    count: int


class State(GameState[Pack], kw_only=True):
    rounds: Annotated[int, Everyone]
    drafting: Annotated[bool, Known]
    votes: Annotated[dict[Weather, list[int]], Everyone]
    field: Annotated[dict[str, Tile], Everyone] = {}
    dice: Annotated[list[int], Everyone] = []
    deck: Annotated[list[Weather], Hidden(shows="count")] = []
    discard: Annotated[list[Weather], Hidden(shows="count")] = []
    players: list[Player]

    round: Annotated[int, Everyone] = 1
    step: Annotated[Step, Everyone(view=str)] = "deal"
    start_player: Annotated[int, Everyone] = 0
    active: Annotated[int, Known] = 0
    queue: Annotated[list[int], Known] = []
    """These seats are still to come after the active player, where everyone gets one go."""
    passed: Annotated[int | None, Everyone] = None
    """This seat was the first to pass this round."""
    played: Annotated[Weather | None, Everyone] = None
    extra_taken: Annotated[bool, Known] = False
    rained_on: Annotated[str | None, Known] = None
    order: Annotated[Order | None, Known] = None
    top_two: Annotated[list[Weather], Known] = []
    happening: Annotated[list[Weather], Everyone] = []
    still_to_happen: Annotated[list[Weather], Known] = []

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
