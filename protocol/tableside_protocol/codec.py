"""Messages to frames and back, in either encoding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgpack
import msgspec

from tableside_protocol.errors import Refused
from tableside_protocol.values import Message

Offer = TypeVar("Offer", bound=str)


@dataclass(frozen=True, eq=False)
class Codec:
    name: str
    text: bool
    """This is true if it travels in text frames rather than binary ones."""
    encode: Callable[[Message], bytes]
    _parse: Callable[[bytes], Any]

    @property
    def subprotocol(self) -> str:
        return f"tableside.v1.{self.name}"

    def decode(self, frame: bytes) -> Message:
        try:
            message = self._parse(frame)
        except (RecursionError, msgpack.StackError):
            raise Refused("bad_request", "The frame is nested too deeply.") from None
        except (ValueError, TypeError, OverflowError, msgspec.DecodeError) as error:
            cause = str(error) or "it is malformed"
            raise Refused("bad_request", f"The frame is not valid {self.name}: {cause}") from None
        if not isinstance(message, dict):
            raise Refused("bad_request", "A message must be a map.")
        return message


class Packed:
    """A large value whose msgpack is wanted more than once, and so is made only once."""

    __slots__ = ("msgpack", "value")

    def __init__(self, value: object) -> None:
        self.value = value
        self.msgpack = _pack(value)


def _as_msgpack(value: object) -> object:
    return msgspec.Raw(_packed(value).msgpack)


def _as_json(value: object) -> object:
    return _packed(value).value


def _packed(value: object) -> Packed:
    if not isinstance(value, Packed):
        raise TypeError(f"the protocol has no {type(value).__name__}")
    return value


def _unpack(frame: bytes) -> Any:
    # Odd keys get past here, so that their refusal can carry the request's id.
    return msgpack.unpackb(frame, strict_map_key=False)


_pack = msgspec.msgpack.Encoder(enc_hook=_as_msgpack).encode
MSGPACK = Codec("msgpack", False, _pack, _unpack)
JSON = Codec("json", True, msgspec.json.Encoder(enc_hook=_as_json).encode, msgspec.json.decode)

# In the server's order of preference.
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}


def chosen_subprotocol(offered: Sequence[Offer]) -> Offer | None:
    """Choose the subprotocol that a server prefers among those that a client offers."""
    return next((offer for name in CODECS for offer in offered if offer == name), None)
