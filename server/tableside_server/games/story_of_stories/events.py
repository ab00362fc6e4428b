"""What the players are told. `seat` is who acted, so an exchange's `seat` is `owner_seat`."""

from tableside_server.games.story_of_stories.state import Card, Season
from tableside_server.kit import Event, Whisper


class SeasonBegan(Event, frozen=True, tag="season"):
    season: Season
    seat: int
    card: Card
    other_card: Card


class Travelled(Event, frozen=True):
    space: int


class Drew(Event, frozen=True):
    seat: int
    count: int


class Got(Whisper, frozen=True):
    cards: list[Card]


class Passed(Event, frozen=True):
    seat: int


class Placed(Event, frozen=True):
    seat: int
    card: Card
    notebook: Season


class Swapped(Event, frozen=True):
    seat: int
    card: Card
    notebook: Season
    take: Card


class Discarded(Event, frozen=True):
    seat: int
    card: Card


class Collected(Event, frozen=True):
    seat: int
    count: int
    total: int


class Witch(Event, frozen=True):
    seat: int
    count: int


class Shepherd(Event, frozen=True):
    seat: int
    land: Season
    card: Card
    other_land: Season
    take: Card


class Knight(Event, frozen=True):
    seat: int
    owner_seat: int
    notebook: Season
    card: Card
    land: Season
    take: Card


class Royals(Event, frozen=True):
    seat: int
    notebook: Season
    card: Card
    other_notebook: Season
    take: Card


class Jester(Event, frozen=True):
    seat: int
    owner_seat: int
    notebook: Season
    card: Card
    other_seat: int
    other_notebook: Season
    take: Card


class Wolf(Event, frozen=True):
    seat: int
    notebook: Season
    card: Card
    other_seat: int
    other_notebook: Season
    take: Card


class Storm(Event, frozen=True):
    seat: int


class StormDrawn(Event, frozen=True):
    seat: int


class LandChanged(Event, frozen=True):
    land: Season
    card: Card
    other_card: Card
