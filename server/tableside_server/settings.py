"""What the host decides, and the limits that hold for everyone."""

import os
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network
from typing import NamedTuple

MAX_FRAME = 64 * 1024
MAX_OUTBOX = 4 * 1024 * 1024
"""A client with more unread bytes than this is cut off, and resumes."""
MAX_OUTBOXES_OF_AN_ADDRESS = 2 * MAX_OUTBOX
MAX_OUTBOXES = 16 * MAX_OUTBOX
"""Past either of these, the connection that is furthest behind is cut off."""
MAX_PENDING_REQUESTS = 32
"""Past this, nothing more is read from a client until its replies have gone out."""
MAX_HTTP_REQUEST = 32 * 1024
LOADING_AT_ONCE = 32
"""This keeps a flood of returning players from holding up the tables that are in play."""
LOBBY_PAGE = 50
HISTORY_PAGE = 100

HANDSHAKE_SECONDS = 10
HELLO_SECONDS = 30
PING_SECONDS = 15
CLOSE_SECONDS = 2
STORE_SECONDS = 5
STOP_SECONDS = 3
RETRY_SECONDS = 5
PEOPLE_FIRST_SECONDS = 8
UNDO_SECONDS = 3
"""A bot holds back this long while a person could still undo."""
LATE_THOUGHT_SECONDS = 2
PROGRAM_SECONDS = 10
"""An outside bot has this long for each decision."""
PROGRAM_JOINING_SECONDS = 3
OFFER_SECONDS = 60
HOST_GRACE_SECONDS = 60
HEARTBEAT_SECONDS = 5
STALL_SECONDS = 3
"""A timer for one second that takes longer than this shows that the server was not running."""
KEEP_ALIVE_SECONDS = 5
ONCE_MS = 10 * 60 * 1000
UNATTENDED_SHARE = 0.05
"""Tables with only bots, and no viewer, get this share of the time between them."""
ROUND_SECONDS = 1
SWEEP_SECONDS = 60 * 60
OPEN_TABLE_MS = 24 * 60 * 60 * 1000
SLOW_OPEN_TABLE_MS = 7 * OPEN_TABLE_MS
CODE_MS = 10 * 60 * 1000
"""A code that links a device or moves a seat lasts this long."""
NEW_ADDRESS_MS = 60 * 60 * 1000
"""For this long after the address on the local network changes, seats are easier to get back."""
PULSE_MS = 60 * 1000
"""While slow tables have clocks, the server notes this often that it runs."""


class Rate(NamedTuple):
    per_second: float
    burst: int


class Limits(NamedTuple):
    """A whole room shares one address, so those for an address are far above one person's use."""

    # For each connection.
    requests: Rate = Rate(50, 200)
    # For each player.
    chat: Rate = Rate(1, 30)
    tables: int = 100
    # For each address.
    connections: int = 500
    handshakes: Rate = Rate(100, 5000)
    new_players: Rate = Rate(1, 500)
    new_tables: Rate = Rate(1, 300)
    guesses: Rate = Rate(0.2, 60)
    costly: Rate = Rate(20, 500)
    proposals: Rate = Rate(1 / 60, 10)


EXCESS_KIB = Rate(1000, 5000)
"""This counts requests past the limit, each as 1 at least. Past it, a connection is closed."""
OTHER_FRAMES = Rate(100, 2000)
"""This counts pings, pongs and fragments. Past it, a connection is cut."""
USUAL_LIMITS = Limits()
NO_LIMITS = Limits._make(
    Rate(1_000_000, 1_000_000) if isinstance(limit, Rate) else 1_000_000 for limit in USUAL_LIMITS
)


class OutsideBots(StrEnum):
    """Who may offer a program for people to invite."""

    off = "off"
    local = "local"
    anyone = "anyone"


@dataclass(frozen=True)
class Settings:
    bot_delay_ms: int = 700
    limits: Limits = USUAL_LIMITS
    max_connections: int = 20_000
    bot_think_ms: int = 1000
    bot_workers: int = min(os.cpu_count() or 1, 8)
    outside_bots: OutsideBots = OutsideBots.local
    password: str | None = None
    allowed_origins: frozenset[str] = frozenset()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    keep_days: int = 30
    public_url: str | None = None
    """Players reach the server there. It ends in a slash."""
    notify_hosts: tuple[str, ...] = ()
    """Notifications may go to these. With none, they are off."""
    stops_at_any_fault: bool = False
    """A game stops even if it fails on a person's request, which is otherwise only refused."""
