"""The first reply to a request with `once`. It is stored in the same commit as the request."""

import hashlib
import secrets
from typing import NamedTuple

import msgspec

from tableside_protocol.values import Message
from tableside_server.settings import ONCE_MS
from tableside_server.storage import queries
from tableside_server.storage.commits import Receipt
from tableside_server.storage.store import Store
from tableside_server.timers import Clock

SALT_BYTES = 16


class FirstReply(NamedTuple):
    table: str
    fields: Message


class Receipts:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    def write(self, player: int, once: str, table: str, fields: Message) -> Receipt:
        now, salt = self._clock.unix_ms(), secrets.token_bytes(SALT_BYTES)
        body = salt + _masked(msgspec.msgpack.encode((table, fields)), salt, once)
        return Receipt(player, _key(once), now, now + ONCE_MS, body)

    async def find(self, player: int, once: str) -> FirstReply | None:
        body = await self._store.read(queries.receipt, player, _key(once), self._clock.unix_ms())
        if body is None:
            return None
        plain = _masked(body[SALT_BYTES:], body[:SALT_BYTES], once)
        return msgspec.msgpack.decode(plain, type=FirstReply)


def _key(once: str) -> bytes:
    return hashlib.sha256(once.encode()).digest()


def _masked(data: bytes, salt: bytes, once: str) -> bytes:
    """Hide a reply from those who lack its `once`, since it may hold the code for moving a seat."""
    mask = hashlib.shake_256(salt + once.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))
