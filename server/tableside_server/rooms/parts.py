"""What every room shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tableside_server.bots.pool import Pool
from tableside_server.kit import Game
from tableside_server.metrics import Metrics
from tableside_server.rooms.lobby import Lobby
from tableside_server.rooms.long_outages import LongOutages
from tableside_server.rooms.night_followers import NightFollowers
from tableside_server.rooms.online import Online
from tableside_server.rooms.outages import Outages
from tableside_server.rooms.ownership import Ownership
from tableside_server.rooms.unattended import UnattendedTables
from tableside_server.settings import Settings
from tableside_server.storage.store import Store
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock


@dataclass(frozen=True, slots=True)
class RoomParts:
    games: Mapping[str, Game[Any]]
    settings: Settings
    clock: Clock
    tasks: Tasks
    store: Store
    ownership: Ownership
    outages: Outages
    long_outages: LongOutages
    lobby: Lobby
    online: Online
    nights: NightFollowers
    bot_workers: Pool
    unattended: UnattendedTables
    metrics: Metrics
