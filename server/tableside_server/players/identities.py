"""Players are known by secret tokens, codes and keys, of which only hashes are stored."""

import hashlib
import secrets

from tableside_protocol import codes

_DEVICE_ID_BYTES = 8


def new_token() -> str:
    return secrets.token_urlsafe(24)


def new_code(length: int = codes.LENGTH) -> str:
    return "".join(secrets.choice(codes.ALPHABET) for _ in range(length))


def in_groups(code: str) -> str:
    """Part a long code with hyphens, so that it can be read out and typed."""
    return "-".join(code[at : at + codes.LENGTH] for at in range(0, len(code), codes.LENGTH))


def hashed(secret: str) -> bytes:
    """Hash a secret that the server drew. It is too long to guess, and so needs no salt."""
    return hashlib.sha256(secret.encode()).digest()


def device_id(token_hash: bytes) -> str:
    return token_hash[:_DEVICE_ID_BYTES].hex()
