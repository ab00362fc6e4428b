"""What a client may ask."""

from typing import Literal

import msgspec
from msgspec import Struct

from tableside_protocol import night_requests
from tableside_protocol.errors import Refused
from tableside_protocol.request_base import (
    MAX_CHAT,
    MAX_DEVICE,
    MAX_NAME,
    MAX_NOTE,
    Entropy,
    Integer,
    Request,
    Seconds,
    Short,
    Shorts,
    Url,
    check_text,
    snake_case,
)
from tableside_protocol.values import MAX_INT, Message, Scalar, portable


class Hello(Request, frozen=True):
    name: str
    token: str | None = None
    password: str | None = None
    device_code: str | None = None
    recovery_key: str | None = None
    device: str | None = None

    def __post_init__(self) -> None:
        check_text("name", self.name, MAX_NAME)
        if self.device is not None:
            check_text("device", self.device, MAX_DEVICE)


class Ping(Request, frozen=True):
    pass


class Games(Request, frozen=True):
    lang: str | None = None


class Describe(Request, frozen=True):
    game: str
    lang: str | None = None
    table: str | None = None
    password: str | None = None


class Tables(Request, frozen=True):
    after: str | None = None
    mine: bool | None = None
    finished: bool | None = None


class Create(Request, frozen=True):
    game: str
    seats: int
    options: dict[str, Scalar] | None = None
    listed: bool | None = None
    password: str | None = None
    clock: Seconds | None = None
    hints: bool | None = None
    slow: bool | None = None
    auto_start: bool | None = None
    take_backs: bool | None = None
    spectators: bool | None = None
    night: Short | None = None


class Join(Request, frozen=True):
    table: str
    password: str | None = None
    entropy: Entropy | None = None
    take_back: bool | None = None
    seat: int | None = None


class Watch(Request, frozen=True):
    table: str
    password: str | None = None


class AddBot(Request, frozen=True):
    level: str | None = None


class Start(Request, frozen=True):
    pass


class Move(Request, frozen=True):
    prompt: Integer
    move: dict[str, bool | Integer | str | None]
    if_undoable: bool | None = None


class Sync(Request, frozen=True):
    pass


class Leave(Request, frozen=True):
    pass


class Lobby(Request, frozen=True):
    follow: bool


class Chat(Request, frozen=True):
    text: str
    team: bool | None = None

    def __post_init__(self) -> None:
        check_text("text", self.text, MAX_CHAT)


class Undo(Request, frozen=True):
    pass


class WaveOn(Request, frozen=True):
    pass


class Hint(Request, frozen=True):
    pass


class Standing(Request, frozen=True):
    pass


class Learn(Request, frozen=True):
    game: str


class EndLesson(Request, frozen=True):
    pass


class History(Request, frozen=True):
    after: int | None = None
    everything: bool | None = None


class Detach(Request, frozen=True):
    pass


class Rematch(Request, frozen=True):
    entropy: Entropy | None = None
    game: str | None = None
    options: dict[str, Scalar] | None = None


class Transfer(Request, frozen=True):
    pass


class Claim(Request, frozen=True):
    code: str


class FreeSeat(Request, frozen=True):
    seat: int
    ban: bool | None = None


class SeatBot(Request, frozen=True):
    seat: int


class Resize(Request, frozen=True):
    seats: int


class SetClock(Request, frozen=True):
    seconds: Seconds | None = None


class Pause(Request, frozen=True):
    paused: bool


class End(Request, frozen=True):
    pass


class Propose(Request, frozen=True):
    kind: Literal["seat", "bot", "end", "take_back"]
    seat: int | None = None


class Vote(Request, frozen=True):
    proposal: Integer
    agree: bool


class Seen(Request, frozen=True):
    seq: Integer


class FollowMine(Request, frozen=True):
    follow: bool


class LinkDevice(Request, frozen=True):
    pass


class Devices(Request, frozen=True):
    pass


class SignOut(Request, frozen=True):
    device: Short


class MakeRecoveryKey(Request, frozen=True):
    pass


class DeleteIdentity(Request, frozen=True):
    pass


class PushKeys(Struct, frozen=True):
    p256dh: Short
    auth: Short


class PushSubscription(Struct, frozen=True):
    """It has the shape of a browser's `PushSubscription.toJSON()`."""

    endpoint: Url
    keys: PushKeys
    expires: Integer | None = msgspec.field(default=None, name="expirationTime")
    """It is ignored."""


class Notifications(Request, frozen=True):
    pass


class Notify(Request, frozen=True):
    webhook: Url | None = None
    lang: Short | None = None


class NotifyDevice(Request, frozen=True):
    subscription: PushSubscription | None = None
    lang: Short | None = None


class SwapSeats(Request, frozen=True):
    seat: int
    to: int


class SetTeam(Request, frozen=True):
    team: Short
    seat: int | None = None


class ShuffleSeats(Request, frozen=True):
    pass


class Decline(Request, frozen=True):
    table: str


class Resign(Request, frozen=True):
    pass


class SetTable(Request, frozen=True):
    spectators: bool | None = None
    take_backs: bool | None = None
    lift_bans: bool | None = None


class Spectators(Request, frozen=True):
    pass


class RemoveSpectator(Request, frozen=True):
    who: Short
    ban: bool | None = None


class OfferBot(Request, frozen=True):
    games: Shorts | None = None
    note: str | None = None

    def __post_init__(self) -> None:
        if self.note:
            check_text("note", self.note, MAX_NOTE)


REQUEST_TYPES = {snake_case(request.__name__): request for request in Request.__subclasses__()}

CHANGING = frozenset(
    [
        Create,
        Learn,
        Rematch,
        Join,
        Claim,
        Leave,
        Transfer,
        Move,
        Undo,
        Chat,
        AddBot,
        Start,
        FreeSeat,
        SeatBot,
        Resize,
        SetClock,
        Pause,
        EndLesson,
        End,
        Propose,
        Vote,
        LinkDevice,
        SignOut,
        MakeRecoveryKey,
        DeleteIdentity,
        Notify,
        NotifyDevice,
        SwapSeats,
        SetTeam,
        ShuffleSeats,
        Decline,
        Resign,
        SetTable,
        RemoveSpectator,
        *night_requests.CHANGING,
    ]
)
"""These can change what is stored, so they heed `once`."""

_COMMONEST = {
    "msgpack": msgspec.msgpack.Decoder(Move | Ping).decode,
    "json": msgspec.json.Decoder(Move | Ping).decode,
}


def common_request(frame: bytes, encoding: str) -> Request | None:
    """Decode a valid `move` or `ping` in one step. Any other frame has to go the careful way."""
    try:
        request: Request = _COMMONEST[encoding](frame)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return request


def request_id(message: Message) -> int:
    """Read the `id` before anything else, so that a refusal of the rest can carry it."""
    value = message.get("id")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or abs(value) > MAX_INT:
        raise Refused("bad_request", "A request needs an integer `id`.")
    return value


def parse_request(message: Message) -> Request:
    message = portable(message)
    kind = message.get("type")
    if not isinstance(kind, str):
        raise Refused("bad_request", "A request needs a string `type`.")
    if kind not in REQUEST_TYPES:
        raise Refused("bad_request", f"There is no request of type {kind!r}.")
    try:
        return msgspec.convert(message, REQUEST_TYPES[kind])
    except msgspec.ValidationError as error:
        raise Refused("bad_request", f"Bad `{kind}` request: {error}") from None
