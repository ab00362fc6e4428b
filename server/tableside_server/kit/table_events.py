"""The events that any table can send, whatever its game. `texts/` has their words."""

from tableside_server.kit.events import Event


class Reshuffled(Event, frozen=True):
    pass


class Joined(Event, frozen=True):
    seat: int


class JoinedLate(Event, frozen=True):
    seat: int


class SeatFreed(Event, frozen=True):
    seat: int


class HostChanged(Event, frozen=True):
    seat: int


class Resized(Event, frozen=True):
    count: int


class SeatsSwapped(Event, frozen=True):
    pass


class SeatsShuffled(Event, frozen=True):
    pass


class StayedAway(Event, frozen=True):
    name: str


class Started(Event, frozen=True):
    pass


class BotTookOver(Event, frozen=True):
    seat: int


class PlayedFor(Event, frozen=True):
    seat: int


class Returned(Event, frozen=True):
    seat: int


class MovedDevice(Event, frozen=True):
    seat: int


class Undone(Event, frozen=True):
    seat: int


class TimedOut(Event, frozen=True):
    seat: int


class ClockSet(Event, frozen=True):
    seconds: int


class ClockOff(Event, frozen=True):
    pass


class Paused(Event, frozen=True):
    pass


class PausedForNobody(Event, frozen=True):
    pass


class Resumed(Event, frozen=True):
    pass


class SeatAsked(Event, frozen=True):
    seat: int
    name: str


class BotProposed(Event, frozen=True):
    seat: int
    for_seat: int


class EndProposed(Event, frozen=True):
    seat: int


class TakeBackAsked(Event, frozen=True):
    seat: int


class Agreed(Event, frozen=True):
    seat: int


class Declined(Event, frozen=True):
    seat: int


class Withdrawn(Event, frozen=True):
    pass


class SeatTakenOver(Event, frozen=True):
    seat: int
    name: str


class SeatGivenByOperator(Event, frozen=True):
    seat: int
    name: str


class SeatGivenByOrganiser(Event, frozen=True):
    seat: int
    name: str


class SeatTakenBack(Event, frozen=True):
    seat: int


class TakenBack(Event, frozen=True):
    seat: int
    to: int


class TakenBackRevealed(Event, frozen=True):
    seat: int
    to: int


class Resigned(Event, frozen=True):
    seat: int


class Abandoned(Event, frozen=True):
    seat: int


class TooLong(Event, frozen=True):
    pass


class GameFailed(Event, frozen=True):
    pass


class EndedByOperator(Event, frozen=True):
    pass


class EndedByOrganiser(Event, frozen=True):
    pass


class Finished(Event, frozen=True):
    pass


class Rematch(Event, frozen=True):
    seat: int
    table: str


class TeamChosen(Event, frozen=True):
    seat: int
    team: str


class TimeIsUp(Event, frozen=True):
    seat: int
