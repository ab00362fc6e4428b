"""The shape of `pack.toml`, which explains rewards and tallies."""

from collections.abc import Container, Iterable
from functools import cached_property
from string import ascii_uppercase
from typing import Annotated, Literal, get_args

from msgspec import Meta

from tableside_server.kit import Count, Map, PackPart, check_name

Evidence = Literal["rumour", "footprint", "eyewitness", "shadow", "bones", "victim", "sky"]
Terrain = Literal["water", "mountain", "forest"]
Colour = Literal["green", "yellow", "red"]
Bonus = Literal["", "coin", "xp", "step"]
ActiveSkill = Literal["fly", "collect", "track", "rehome", "reroll", "keen_eye"]
Skill = ActiveSkill | Literal["stride", "long_stride", "pause", "reach"]
Gift = Literal["coins", "xp", "steps", "restore", "rumour", "evidence"]
Shape = tuple[tuple[int, int], ...]

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
ACTIVE_SKILLS: tuple[ActiveSkill, ...] = get_args(ActiveSkill)
LEARNED_SKILLS = [s for part in get_args(Skill) for s in get_args(part) if s != "fly"]
LEVELS = (1, 2, 3)
MOST_PLAYERS = 4
MARKET_SIZE = 3
TOKENS_ON_MAP = 7
DISPLAY_SIZE = 6
OPEN_REQUESTS = 4
SECRET_CONTRACTS = 2


class Reward(PackPart, frozen=True):
    gives: Gift
    amount: Annotated[int, Meta(ge=1, le=99)]


class Tally(PackPart, frozen=True):
    counts: Literal["discovered", "rehomed", "types", "levels", "area", "requests", "skills"]
    points: int
    of: str | None = None
    every: Annotated[int, Meta(ge=1)] = 1


class Home(PackPart, frozen=True):
    points: int
    terrain: Terrain
    shape: str


class Cryptid(PackPart, frozen=True):
    level: Literal[1, 2, 3]
    points: int
    evidence: Annotated[list[Evidence | Literal["?"]], Meta(min_length=1, max_length=4)]
    habitat: str
    type: str
    home: Home
    on_discovery: Reward | None = None
    on_failure: Reward | None = None
    on_rehoming: Reward | None = None
    at_end: Tally | None = None


class Tokens(PackPart, frozen=True):
    price: Annotated[int, Meta(ge=0)]
    backs: list[str]


class Europe(Map, frozen=True):
    cities: Annotated[list[str], Meta(min_length=MOST_PLAYERS)]

    def __post_init__(self) -> None:
        super().__post_init__()
        for city in self.cities:
            check_name("cities", city, self.neighbours, "a space")

    @cached_property
    def wilds(self) -> list[str]:
        """List the spaces that can hold a token, in the pack's order."""
        return [space.name for space in self.spaces if space.name not in self.cities]


class Design(PackPart, frozen=True):
    count: Count
    bonuses: list[Bonus]


class TerrainTiles(PackPart, frozen=True):
    shape: str
    designs: Annotated[dict[str, Design], Meta(min_length=1)]


class Reserve(PackPart, frozen=True):
    columns: Annotated[int, Meta(ge=1, le=14)]
    rows: Annotated[int, Meta(ge=1, le=14)]
    starts: dict[Terrain, list[str]]

    def __post_init__(self) -> None:
        _check_has("starts", self.starts, TERRAINS)
        rows = range(1, self.rows + 1)
        cells = [f"{column}{row}" for column in ascii_uppercase[: self.columns] for row in rows]
        for terrain, named in self.starts.items():
            for cell in named:
                check_name(f"starts.{terrain}", cell, cells, "a cell of this reserve")


def _check_has(key: str, table: Container[str], needed: Iterable[str]) -> None:
    if missing := [name for name in needed if name not in table]:
        raise ValueError(f"`{key}` lacks {missing[0]}")


class Pack(PackPart, frozen=True):
    slots: Annotated[int, Meta(ge=1)]
    track_rows: Annotated[int, Meta(ge=MOST_PLAYERS + 1, le=99)]
    starting_rows: Annotated[list[int], Meta(min_length=MOST_PLAYERS)]
    challenge_die: Annotated[list[Colour], Meta(min_length=1)]
    assistant_die: Annotated[dict[str, Reward], Meta(min_length=1)]
    skills: dict[Skill, int]
    evidence: dict[Evidence, Tokens]
    map: Europe
    shapes: dict[str, Shape]
    terrain: TerrainTiles
    reserves: Annotated[dict[str, Reserve], Meta(min_length=3)]
    requests: Annotated[dict[str, tuple[str, str]], Meta(min_length=OPEN_REQUESTS)]
    contracts: Annotated[dict[str, Tally], Meta(min_length=1 + SECRET_CONTRACTS * MOST_PLAYERS)]
    cryptids: dict[str, Cryptid]

    def __post_init__(self) -> None:
        if self.starting_rows != sorted(set(self.starting_rows) & set(range(self.track_rows))):
            raise ValueError(
                f"`starting_rows` must rise, and stay below the {self.track_rows} of `track_rows`"
            )
        backs = [back for tokens in self.evidence.values() for back in tokens.backs]
        if len(backs) <= (out := MOST_PLAYERS * self.slots + TOKENS_ON_MAP + MARKET_SIZE):
            raise ValueError(
                f"`evidence` has {len(backs)} tokens, but with {self.slots} `slots` needs {out + 1}"
            )
        for name, cells in self.shapes.items():
            if not cells or len(set(cells)) < len(cells):
                raise ValueError(f"`shapes.{name}` must list each of its cells once")
        if sum(card.level == 1 for card in self.cryptids.values()) < DISPLAY_SIZE:
            raise ValueError(f"`cryptids` needs {DISPLAY_SIZE} of level 1, for the display")
        _check_has("skills", self.skills, LEARNED_SKILLS)
        _check_has("evidence", self.evidence, get_args(Evidence))
        _check_has("reserves", self.reserves, map(str, range(2, MOST_PLAYERS + 1)))
        self._check_names()

    def _check_names(self) -> None:
        wilds, a_wild = self.map.wilds, "a space outside the cities"
        for kind, tokens in self.evidence.items():
            for back in tokens.backs:
                check_name(f"evidence.{kind}.backs", back, wilds, a_wild)
        check_name("terrain.shape", self.terrain.shape, self.shapes, "a shape")
        for name, design in self.terrain.designs.items():
            if len(design.bonuses) != (cells := len(self.shapes[self.terrain.shape])):
                raise ValueError(f"`terrain.designs.{name}.bonuses` must list {cells}, one a cell")
        for name, card in self.cryptids.items():
            check_name(f"cryptids.{name}.habitat", card.habitat, [*wilds, "?"], a_wild)
            check_name(f"cryptids.{name}.home.shape", card.home.shape, self.shapes, "a shape")
        types = sorted({card.type for card in self.cryptids.values()})
        for name, pair in self.requests.items():
            for wanted in pair:
                check_name(f"requests.{name}", wanted, types, "a cryptid's type")
        tallies = {f"cryptids.{name}.at_end": card.at_end for name, card in self.cryptids.items()}
        tallies |= {f"contracts.{name}": tally for name, tally in self.contracts.items()}
        for key, tally in tallies.items():
            if tally and tally.of:
                check_name(f"{key}.of", tally.of, [*types, *TERRAINS], "a type or a terrain")
