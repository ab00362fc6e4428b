"""What the players are told. Names such as `oni` and `card` are the pack's."""

from tableside_server.games.hiizuru.pack import Kind
from tableside_server.kit import Event


class FirstOni(Event, frozen=True):
    oni: str
    strength: int


class ChoseHero(Event, frozen=True):
    seat: int
    hero: str


class Round(Event, frozen=True):
    round: int
    dice: list[int]


class Recruited(Event, frozen=True):
    seat: int
    companion: str
    cost: int


class Refilled(Event, frozen=True):
    face: int
    companion: str


class Walked(Event, frozen=True):
    seat: int
    face: int
    to: str


class FoundCompanion(Event, frozen=True):
    seat: int
    card: str


class FoundItem(FoundCompanion, frozen=True):
    pass


class FoundNothing(Event, frozen=True):
    seat: int


class Poisoned(Event, frozen=True):
    seat: int
    poison: int
    count: int


class Immune(Event, frozen=True):
    seat: int


class Fight(Event, frozen=True):
    oni: str
    strength: int


class Attacked(Event, frozen=True):
    seat: int
    card: str
    item: str | None


class AttackedWithItem(Attacked, frozen=True):
    pass


class TraitWeak(Event, frozen=True):
    oni: str
    kind: Kind
    limit: int
    count: int


class TraitProof(TraitWeak, frozen=True):
    pass


class TraitDullsDice(TraitWeak, frozen=True):
    pass


class TraitWardsItems(TraitWeak, frozen=True):
    pass


class TraitScornsHeroes(TraitWeak, frozen=True):
    pass


class TraitAvenges(TraitWeak, frozen=True):
    pass


class Rolled(Event, frozen=True):
    seat: int
    dice: list[int]


class Hit(Event, frozen=True):
    worth: int
    total: int
    strength: int


class Fell(Event, frozen=True):
    oni: str


class NextOni(Event, frozen=True):
    oni: str
    strength: int
    number: int


class Stands(Event, frozen=True):
    oni: str
    short: int


class Lesson(Event, frozen=True):
    oni: str
    kind: Kind | None
    amount: int


class TimeTurns(Event, frozen=True):
    loop: int
    count: int


class Won(Event, frozen=True):
    loop: int


class Lost(Event, frozen=True):
    pass


TRAITS = {
    "weak": TraitWeak,
    "proof": TraitProof,
    "dulls_dice": TraitDullsDice,
    "wards_items": TraitWardsItems,
    "scorns_heroes": TraitScornsHeroes,
    "avenges": TraitAvenges,
}
