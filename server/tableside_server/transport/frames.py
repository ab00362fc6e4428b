"""The commonest WebSocket frames, read and written without the library (RFC 6455, section 5.2).

A move costs a tenth more without it: `make bench` gave 347 µs with this module, and 383 without.
"""

import struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

WHOLE_TEXT, WHOLE_BINARY, PING, PONG = 0x81, 0x82, 0x89, 0x8A
SHORT_HEADER, _MASKED = 6, 0x80
_short, _medium, _long = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))


def short_payload(data: bytes, kind: int) -> bytes | None:
    """Unmask the data if it is exactly one short frame of that kind, as nearly every read is."""
    size = len(data) - SHORT_HEADER
    if 0 <= size < 126 and data[0] == kind and data[1] == _MASKED + size:
        return apply_mask(data[6:], data[2:6])
    return None


def framed(kind: int, payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return _short(kind, size) + payload
    return (_medium(kind, 126, size) if size < 2**16 else _long(kind, 127, size)) + payload
