"""Players are known by secret tokens, of which only hashes are stored."""

import hashlib
import secrets

from tableside_server.storage import queries
from tableside_server.storage.store import Store


async def new_player(store: Store) -> tuple[int, str]:
    token = secrets.token_urlsafe(24)
    return await store.write(queries.add_player, hashed(token)), token


async def find_player(store: Store, token: str) -> int | None:
    return await store.read(queries.find_player, hashed(token))


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
