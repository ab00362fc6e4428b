"""What the server and its clients agree on. `protocol/README.md` is the specification."""

from tableside_protocol.codec import JSON, MSGPACK, Codec
from tableside_protocol.diffing import diff
from tableside_protocol.errors import BadPatch, Refused, TablesideError
from tableside_protocol.patch import patched
from tableside_protocol.texts import Texts

__all__ = [
    "JSON",
    "MSGPACK",
    "BadPatch",
    "Codec",
    "Refused",
    "TablesideError",
    "Texts",
    "diff",
    "patched",
]
