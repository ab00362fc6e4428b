"""What a server sends. With the requests, these types are the source of the JSON Schemas."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from tableside_protocol.game_file import Step
from tableside_protocol.night_requests import TablePlan
from tableside_protocol.night_view import NightListing, NightView
from tableside_protocol.patch import Op
from tableside_protocol.request_base import snake_case
from tableside_protocol.values import Message, Scalar
from tableside_protocol.view import ChatLine, Listing, OwnListing, View


class Limits(Struct):
    max_frame: int
    requests_per_second: int
    burst: int


class GameOption(Struct):
    default: Scalar
    choices: list[Scalar]


class ProgramInfo(Struct):
    name: str
    note: str


class TeamsInfo(Struct):
    names: list[str]
    smallest: int


class GameInfo(Struct):
    id: str
    title: str
    min_seats: int
    max_seats: int
    options: dict[str, GameOption]
    bots: list[str]
    blurb: str = ""
    minutes: list[int] | None = None
    weight: int | None = None
    cover: str | None = None
    lesson: bool = False
    easy_options: dict[str, Scalar] = {}
    cooperative: bool = False
    programs: list[ProgramInfo] = []
    teams: TeamsInfo | None = None


class RuleEntry(Struct):
    id: str
    name: str
    text: str
    pictures: list[str]


class Chapter(Struct):
    title: str
    entries: list[RuleEntry]


class EarningView(Struct):
    seat: int
    source: str
    points: int | None
    reason: str
    args: Message
    pending: bool


class Ok(Struct):
    """A request has been carried out."""

    type: Literal["ok"]
    id: int


class HelloOk(Ok):
    token: str
    seated: list[str]
    features: list[str]
    limits: Limits
    address: str | None
    public_url: str | UnsetType = UNSET


class PingOk(Ok):
    time: int


class GamesOk(Ok):
    games: list[GameInfo]


class DescribeOk(Ok):
    texts: dict[str, str]
    schema: Message
    pack: Message
    board: str | None = None
    rulebook: list[Chapter] = []
    move_schema: Message = {}
    event_schema: Message = {}
    prompt_schema: Message = {}


class TablesOk(Ok):
    tables: list[OwnListing]
    next: str | None


class SeatOk(Ok):
    seat: int


class JoinOk(Ok):
    seat: int | None
    held: int | UnsetType = UNSET


class TableOk(Ok):
    table: str
    seat: int


class SeqOk(Ok):
    seq: int


class HintOk(Ok):
    prompt: int
    move: dict[str, Scalar]


class StandingOk(Ok):
    earnings: list[EarningView]


class TransferOk(Ok):
    code: str
    expires: int


class HistoryOk(Ok):
    steps: list[Step]
    next: int | None
    rules: str | None


class ProposalOk(Ok):
    proposal: int


class SeenOk(Ok):
    since: int | None


class DeviceInfo(Struct):
    id: str
    name: str
    device: str
    added_at: int | None
    seen_at: int | None
    current: bool


class DevicesOk(Ok):
    devices: list[DeviceInfo]
    has_recovery_key: bool


class KeyOk(Ok):
    key: str


class NotificationsOk(Ok):
    hosts: list[str]
    webhook: str | None
    push_key: str | None
    push: bool


class Spectator(Struct):
    who: str
    name: str


class SpectatorsOk(Ok):
    spectators: list[Spectator]


class NightOk(Ok):
    night: str


class NightsOk(Ok):
    nights: list[NightListing]


class GuestOk(Ok):
    guest: str


class PlanOk(Ok):
    tables: list[TablePlan]


class CodesOk(Ok):
    codes: list[str]


class FileOk(Ok):
    filename: str
    text: str


class OfferOk(Ok):
    seconds: int
    pause_ms: int


class Error(Struct):
    """A request has been refused, and changed nothing."""

    type: Literal["error"]
    id: int | None
    code: str
    message: str
    retry_after: int = 0
    translations: dict[str, str] = {}


REPLIES: dict[str, type[Ok]] = {
    "hello": HelloOk,
    "ping": PingOk,
    "games": GamesOk,
    "describe": DescribeOk,
    "tables": TablesOk,
    "create": TableOk,
    "join": JoinOk,
    "add_bot": SeatOk,
    "move": SeqOk,
    "undo": SeqOk,
    "hint": HintOk,
    "standing": StandingOk,
    "learn": TableOk,
    "history": HistoryOk,
    "rematch": TableOk,
    "transfer": TransferOk,
    "claim": TableOk,
    "propose": ProposalOk,
    "seen": SeenOk,
    "link_device": TransferOk,
    "devices": DevicesOk,
    "make_recovery_key": KeyOk,
    "notifications": NotificationsOk,
    "spectators": SpectatorsOk,
    "create_night": NightOk,
    "nights": NightsOk,
    "attend": GuestOk,
    "plan_tables": PlanOk,
    "set_tables": CodesOk,
    "export_night": FileOk,
    "offer_bot": OfferOk,
}
"""This maps a request's type to its reply. Any other request gets a bare `Ok`."""


class Push(Struct, tag_field="type", tag=lambda name: snake_case(name.removesuffix("Push"))):
    pass


class SnapshotPush(Push):
    """Replaces the view. Each game has a schema for its `public` and `private`."""

    seq: int
    view: View[Any, Any]


class PatchPush(Push):
    """Changes the view. An op is `[path, value]` to set, or `[path]` to remove."""

    seq: int
    ops: list[Op]
    events: list[Message]
    forgets: bool = False


class PresencePush(Push):
    """For each seat, whether its player is connected."""

    connected: list[bool]


class DetachedPush(Push):
    """This connection is no longer at that table."""

    table: str
    reason: str


class ChatPush(Push):
    """What has been said at the table."""

    lines: list[ChatLine]
    earlier: bool


class LobbyPush(Push):
    """A listed table has changed, or with nil, has gone."""

    code: str
    table: Listing | None


class MinePush(Push):
    """One of this player's tables has changed."""

    code: str


class NightPush(Push):
    """Replaces the view of the night that this connection follows."""

    view: NightView | None
    you: str | None


class NightPatchPush(Push):
    """Changes the view of the night."""

    ops: list[Op]


class AddressPush(Push):
    """The server's address on its local network has changed."""

    address: str


PUSHES = {str(push.__struct_config__.tag): push for push in Push.__subclasses__()}
