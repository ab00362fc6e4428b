"""Randomness that nobody can predict, and that is the same on every Python version."""

import hashlib
import hmac
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

SEED_BYTES = 32


def commitment(seed: bytes) -> str:
    """Hash the seed. A new table publishes the hash, so the server can't change the seed later."""
    return hashlib.sha256(seed).hexdigest()


def mixed(seed: bytes, entropy: Iterable[str | None]) -> bytes:
    """Mix in what the players added, so that the server can't choose a seed that suits it."""
    return hmac.digest(seed, ",".join(part or "" for part in entropy).encode(), "sha256")


class Chance(Struct):
    """The n-th number is HMAC-SHA256(seed, n), so what was dealt says nothing of the next."""

    seed: bytes
    used: int = 0

    def below(self, limit: int) -> int:
        digest = hmac.digest(self.seed, self.used.to_bytes(8, "big"), "sha256")
        self.used += 1
        # With 256 bits, the remainder's bias is far too small to ever observe.
        return int.from_bytes(digest, "big") % limit

    def shuffle(self, items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
