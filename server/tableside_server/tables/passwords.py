"""Secrets that people type, which are stored only as salted hashes."""

import hashlib
import hmac

from tableside_protocol.typed import encodings_of, normalised

SALT_BYTES = 16
# Slow enough to blunt guessing from a stolen file, and quick enough for the event loop.
ITERATIONS = 10_000


def hashed(secret: str, salt: bytes) -> bytes:
    return _hashed_as_it_is(normalised(secret), salt)


def matches(secret: str, stored: bytes) -> bool:
    """Try each encoding, because store format 1 may hold a hash of one that is not normal."""
    hashes = (_hashed_as_it_is(each, stored[:SALT_BYTES]) for each in encodings_of(secret))
    return any(hmac.compare_digest(each, stored) for each in hashes)


def same(one: str, other: str) -> bool:
    """Compare two secrets in a time that reveals neither their content nor their length."""
    digests = (hashlib.sha256(normalised(each).encode()).digest() for each in (one, other))
    return hmac.compare_digest(*digests)


def _hashed_as_it_is(secret: str, salt: bytes) -> bytes:
    return salt + hashlib.pbkdf2_hmac("sha256", secret.encode(), salt, ITERATIONS)
