"""Everything on the table, and the decisions that the active player still owes."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from tableside_server.games.cryptic_nature.pack import (
    Bonus,
    Colour,
    Evidence,
    Pack,
    Skill,
    Terrain,
)
from tableside_server.kit import GameState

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


class TerrainTile(Struct, frozen=True, order=True, array_like=True):
    terrain: Terrain
    design: str


class Cell(Struct, array_like=True):
    terrain: Terrain
    bonus: Bonus
    covered_by: int | None = None


class Card(Struct):
    """A cryptid on display, with its `?`s decided."""

    name: str
    evidence: list[Evidence]
    habitat: str
    markers: list[int] = []


class Challenge(Struct):
    cryptid: str
    put_up: list[Evidence]
    dice: list[Colour]
    yellow_counts: bool = False


class Player(Struct):
    row: int
    coins: int
    contracts: list[str]
    column: Literal["left", "right"] = "left"
    space: str | None = None
    xp: int = 0
    tokens: list[Token] = []
    tiles: list[TerrainTile] = []
    skills: list[Skill] = []
    spent_skills: list[Skill] = []
    cryptids: dict[str, Fate] = {}
    requests: list[str] = []

    @property
    def evidence(self) -> list[Evidence]:
        return kinds(self.tokens)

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
    bag: list[Token] = []
    spent: list[Token] = []
    market: list[Token] = []
    on_map: dict[str, Token] = {}
    decks: dict[int, list[str]] = {}
    replaced: dict[int, list[str]] = {}
    display: list[Card] = []
    piles: dict[Terrain, list[TerrainTile]] = {}
    used_tiles: list[TerrainTile] = []
    """These tiles are laid in the reserve, or out of the game."""
    closed: list[Terrain] = []
    reserve: dict[str, Cell] = {}
    contract: str = ""
    unused_contracts: list[str] = []
    requests: list[str] = []
    dice: list[str] = []

    round: int = 1
    last_round: int | None = None
    phase: Phase = "arrival"
    active: int = 0
    turn: Turn
    tasks: list[Task] = []
    challenge: Challenge | None = None
    settling: str | None = None
    """This cryptid's tile is about to be placed."""

    @property
    def player(self) -> Player:
        return self.players[self.active]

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


def kinds(tokens: list[Token]) -> list[Evidence]:
    return sorted(token.kind for token in tokens)
