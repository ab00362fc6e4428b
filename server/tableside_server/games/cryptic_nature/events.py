"""What the players are told. Names such as `cryptid` and `space` are the pack's."""

from tableside_server.games.cryptic_nature.moves import Direction, Using
from tableside_server.games.cryptic_nature.pack import Colour, Evidence, Gift, Skill, Terrain
from tableside_server.kit import Event


class Order(Event, frozen=True):
    order_seat: list[int]


class Arrived(Event, frozen=True):
    seat: int
    city: str


class Marked(Event, frozen=True):
    seat: int
    cryptids: list[str]


class Round(Event, frozen=True):
    round: int


class LastRound(Round, frozen=True):
    pass


class Assistants(Event, frozen=True):
    dice: list[str]


class Travelled(Event, frozen=True):
    seat: int
    to: str
    steps: int
    using: Using


class Flew(Event, frozen=True):
    seat: int
    to: str


class UsedSkill(Event, frozen=True):
    seat: int
    skill: Skill


class Collected(Event, frozen=True):
    seat: int
    evidence: Evidence
    space: str


class CollectedNearby(Collected, frozen=True):
    pass


class Refill(Event, frozen=True):
    seat: int
    evidence: str
    new_evidence: Evidence


class Scattered(Event, frozen=True):
    back: str
    space: str
    evidence: Evidence


class PassedOn(Scattered, frozen=True):
    pass


class Reset(Event, frozen=True):
    seat: int


class Displayed(Event, frozen=True):
    cryptid: str
    level: int
    habitat: str
    needs: list[Evidence]


class Replaced(Event, frozen=True):
    seat: int
    cryptid: str


class Discovered(Event, frozen=True):
    seat: int
    cryptid: str
    points: int
    lore: str


class Challenged(Event, frozen=True):
    seat: int
    cryptid: str
    stake: list[Evidence]


class ChallengedWithoutStake(Event, frozen=True):
    seat: int
    cryptid: str


class Rolled(Event, frozen=True):
    dice: list[Colour]


class Failed(Event, frozen=True):
    seat: int
    cryptid: str
    evidence: Evidence


class Ability(Event, frozen=True):
    seat: int
    cryptid: str


class Gained(Event, frozen=True):
    seat: int
    gives: Gift
    amount: int


class GotToken(Event, frozen=True):
    seat: int
    evidence: Evidence


class NoSlot(Event, frozen=True):
    seat: int


class Rehomed(Event, frozen=True):
    seat: int
    cryptid: str
    cells: str
    points: int


class FilledRequest(Event, frozen=True):
    seat: int
    request: str
    cryptids: list[str]


class Stepped(Event, frozen=True):
    seat: int
    direction: Direction
    row: int


class PaidToStep(Event, frozen=True):
    seat: int


class Learned(Event, frozen=True):
    seat: int
    skill: Skill
    does: str


class Restored(Event, frozen=True):
    seat: int
    skill: Skill


class Bought(Event, frozen=True):
    seat: int
    evidence: Evidence
    price: int


class Sold(Event, frozen=True):
    seat: int
    evidence: Evidence
    price: int


class NewMarket(Event, frozen=True):
    seat: int
    market: list[Evidence]


class Laid(Event, frozen=True):
    seat: int
    terrain: Terrain
    cells: str


class DrewTerrain(Event, frozen=True):
    seat: int
    terrain: Terrain
    design: str


class Closed(Event, frozen=True):
    terrain: Terrain


class ReserveFull(Event, frozen=True):
    round: int
