"""Everything on the table, and the decisions that the active player still owes."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Struct

from tableside_server.games.cryptic_nature.pack import (
    Bonus,
    Colour,
    Evidence,
    Pack,
    Skill,
    Terrain,
)
from tableside_server.kit import Everyone, GameState, Hidden, Owner

A_REQUEST = 4

Phase = Literal["arrival", "researchers", "assistants", "over"]
Fate = Literal["held", "rehomed", "given"]

# What comes before the turn can go on. One that offers no move is skipped.
Task = Literal[
    "city",
    "markers",
    "refill",
    "replace",
    "reset_bonus",
    "step",
    "restore",
    "challenge",
    "settle",
    "lay",
    "draw_terrain",
    "next_turn",
]


class Token(Struct, array_like=True):
    kind: Evidence
    back: str


def kinds(tokens: list[Token]) -> list[Evidence]:
    return sorted(token.kind for token in tokens)


class TerrainTile(Struct, frozen=True, order=True, array_like=True):
    terrain: Annotated[Terrain, Everyone]
    design: Annotated[str, Everyone]


class Cell(Struct, array_like=True):
    terrain: Annotated[Terrain, Everyone]
    bonus: Annotated[Bonus, Everyone]
    covered_by: Annotated[int | None, Everyone] = None


class Card(Struct):
    """A cryptid on display, with its `?`s decided."""

    name: Annotated[str, Everyone]
    evidence: Annotated[list[Evidence], Everyone]
    habitat: Annotated[str, Everyone]
    markers: Annotated[list[int], Everyone] = []


class Challenge(Struct):
    cryptid: Annotated[str, Everyone]
    put_up: Annotated[list[Evidence], Everyone]
    dice: Annotated[list[Colour], Everyone]
    yellow_counts: Annotated[bool, Everyone] = False


class Player(Struct):
    row: Annotated[int, Everyone]
    coins: Annotated[int, Everyone]
    contracts: Annotated[list[str], Owner(until=lambda state: state.phase == "over")]
    column: Annotated[Literal["left", "right"], Everyone(view=str)] = "left"
    space: Annotated[str | None, Everyone] = None
    xp: Annotated[int, Everyone] = 0
    tokens: list[Token] = []
    tiles: Annotated[list[TerrainTile], Everyone] = []
    skills: Annotated[list[Skill], Everyone] = []
    spent_skills: Annotated[list[Skill], Everyone] = []
    cryptids: Annotated[dict[str, Fate], Everyone] = {}
    requests: Annotated[list[str], Everyone] = []

    @property
    def evidence(self) -> Annotated[list[Evidence], Everyone]:
        return kinds(self.tokens)

    def points(self, state: "State") -> Annotated[int, Everyone]:
        """Add up the lines that are scored as they happen, and that everyone can see."""
        points = A_REQUEST * len(self.requests)
        for name, fate in self.cryptids.items():
            card = state.pack.cryptids[name]
            points += card.points + card.home.points * (fate == "rehomed")
        return points

    def ready(self, skill: Skill) -> bool:
        return skill in self.skills and skill not in self.spent_skills


class Turn(Struct):
    """What the active player has done so far."""

    moved: bool = False
    acted: bool = False
    steps_left: int = 0
    """A move that is paused has this many steps left."""
    stepped: Literal["up", "down"] | None = None
    moved_markers: bool = False


class State(GameState[Pack], kw_only=True):
    players: list[Player] = []
    bag: Annotated[list[Token], Hidden(shows="count")] = []
    spent: Annotated[list[Token], Everyone(view=kinds)] = []
    market: Annotated[list[Token], Everyone(view=kinds)] = []
    on_map: dict[str, Token] = {}
    decks: dict[int, list[str]] = {}
    replaced: dict[int, list[str]] = {}
    display: Annotated[list[Card], Everyone] = []
    piles: Annotated[dict[Terrain, list[TerrainTile]], Hidden(shows="count")] = {}
    used_tiles: list[TerrainTile] = []
    """These tiles are laid in the reserve, or out of the game."""
    closed: Annotated[list[Terrain], Everyone] = []
    reserve: Annotated[dict[str, Cell], Everyone] = {}
    contract: Annotated[str, Everyone] = ""
    unused_contracts: list[str] = []
    requests: Annotated[list[str], Everyone] = []
    dice: Annotated[list[str], Everyone] = []

    round: Annotated[int, Everyone] = 1
    last_round: Annotated[int | None, Everyone] = None
    phase: Annotated[Phase, Everyone] = "arrival"
    active: Annotated[int, Everyone] = 0
    turn: Turn
    tasks: list[Task] = []
    challenge: Annotated[Challenge | None, Everyone] = None
    settling: str | None = None
    """This cryptid's tile is about to be placed."""

    @property
    def player(self) -> Player:
        return self.players[self.active]

    def task(self) -> Annotated[str | None, Everyone]:
        return self.tasks[0] if self.tasks else None

    def steps_left(self) -> Annotated[int, Everyone]:
        return self.turn.steps_left

    def tokens(self) -> Annotated[dict[str, Evidence], Everyone]:
        return {space: token.kind for space, token in self.on_map.items()}

    def deck_sizes(self) -> Annotated[list[int], Everyone(name="decks")]:
        return [len(deck) for deck in self.decks.values()]

    def first(self, *tasks: Task) -> None:
        """Put these ahead of whatever else is owed."""
        self.tasks[:0] = tasks

    def take_run(self, task: Task) -> int:
        """Drop the tasks of that kind that come next, and count them."""
        count = self.run_of(task)
        del self.tasks[:count]
        return count

    def run_of(self, task: Task) -> int:
        return next((i for i, owed in enumerate(self.tasks) if owed != task), len(self.tasks))

    def all_tokens(self) -> list[Token]:
        held = [token for player in self.players for token in player.tokens]
        return [*self.bag, *self.spent, *self.market, *self.on_map.values(), *held]

    def components(self) -> Counter[object]:
        box = Counter[object]((token.kind, token.back) for token in self.all_tokens())
        box.update(
            name for deck in [*self.decks.values(), *self.replaced.values()] for name in deck
        )
        box.update(tile for pile in self.piles.values() for tile in pile)
        box.update(card.name for card in self.display)
        box.update([*self.used_tiles, self.contract, *self.unused_contracts, *self.requests])
        for player in self.players:
            box.update([*player.tiles, *player.cryptids, *player.contracts, *player.requests])
        return box
