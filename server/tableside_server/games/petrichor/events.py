"""What the players are told. A `tile` is a place in the field."""

from typing import Literal

from tableside_server.games.petrichor.state import Growth, Weather
from tableside_server.kit import Event, Whisper


class Round(Event, frozen=True):
    round: int
    rounds: int
    seat: int


class Rolled(Event, frozen=True):
    faces: list[int | Literal["harvest"]]


class Picked(Whisper, frozen=True):
    card: Weather


class PacksPassed(Event, frozen=True):
    count: int


class Played(Event, frozen=True):
    seat: int
    weather: Weather
    cards: list[Weather]


class PlayedPair(Played, frozen=True):
    pass


class PlayedExtra(Played, frozen=True):
    pass


class NoAction(Event, frozen=True):
    seat: int
    weather: Weather


class NewCloud(Event, frozen=True):
    seat: int
    tile: str
    crop: str
    count: int


class Added(NewCloud, frozen=True):
    pass


class AddedNone(Event, frozen=True):
    seat: int


class TookBack(Event, frozen=True):
    seat: int
    tile: str
    crop: str


class MovedCloud(Event, frozen=True):
    seat: int
    tile: str
    to: str
    crop: str


class Merged(Event, frozen=True):
    tile: str
    count: int


class Thundercloud(Event, frozen=True):
    tile: str
    count: int


class Burst(Event, frozen=True):
    tile: str
    crop: str
    count: int


class Fell(Event, frozen=True):
    seat: int
    owner_seat: int
    tile: str
    crop: str


class Emptied(Event, frozen=True):
    tile: str


class Grew(Event, frozen=True):
    tile: str
    crop: str
    needs: int
    weather: Literal["sun", "rain"] | None


class Sprouted(Grew, frozen=True):
    pass


class Withered(Grew, frozen=True):
    pass


class Ripened(Event, frozen=True):
    tile: str
    crop: str
    weather: Weather


class Voted(Event, frozen=True):
    seat: int
    weather: Weather
    count: int


class TookVote(Event, frozen=True):
    seat: int
    weather: Weather


class DidNotVote(Event, frozen=True):
    seat: int


class LoweredDie(Event, frozen=True):
    seat: int
    face: int


class FinishedDie(Event, frozen=True):
    seat: int
    count: int


class PassedFirst(Event, frozen=True):
    seat: int
    count: int
    start_seat: int


class Passed(Event, frozen=True):
    seat: int


class Discarded(Event, frozen=True):
    seat: int
    count: int


class Tie(Event, frozen=True):
    seat: int


class Forecast(Event, frozen=True):
    weathers: list[Weather]


class LastForecast(Forecast, frozen=True):
    pass


class WeatherHappened(Event, frozen=True, tag="weather"):
    weather: Weather
    does: str


class Poured(Event, frozen=True):
    tile: str
    crop: str
    count: int


class Blew(Event, frozen=True):
    seat: int
    owner_seat: int
    tile: str
    to: str


class Advanced(Event, frozen=True):
    seat: int
    weather: Weather
    points: int


class NoHarvest(Event, frozen=True):
    pass


class Harvest(Event, frozen=True):
    pass


class LastHarvest(Event, frozen=True):
    pass


class Reaped(Event, frozen=True):
    tile: str
    crop: str
    growth: Growth
    row: list[int]


class Scored(Event, frozen=True):
    seat: int
    count: int
    place: str
    points: int


class ScoredTied(Scored, frozen=True):
    pass


class WheatToken(Event, frozen=True):
    seat: int
    count: int
