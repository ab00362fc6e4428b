"""The ways in which a connection or a request fails."""

from websockets.exceptions import InvalidStatus
from websockets.frames import Close, CloseCode

from tableside_client.language import tr
from tableside_protocol import Refused, TablesideError
from tableside_protocol.values import Message


class ConnectionLost(TablesideError):
    """The server is out of reach, or a broken link has left a request in doubt."""


class SignedOut(ConnectionLost):
    """The server has refused this device for good."""


def hung_up(close: Close) -> ConnectionLost:
    if close.code != CloseCode.POLICY_VIOLATION:
        return ConnectionLost(tr("The server hung up: {reason}", reason=close))
    return SignedOut(
        tr(
            "This device has been signed out (close code 1008). "
            "To come back, use a device code or your recovery key."
        )
    )


def failure_reason(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return tr("nothing is listening")
    if isinstance(error, InvalidStatus) and "Retry-After" in error.response.headers:
        return bytes(error.response.body[:200]).decode(errors="replace").strip().rstrip(".")
    return str(error) or tr("it does not answer")


def accepted(reply: Message) -> Message:
    if reply["type"] == "error":
        details = reply.get("retry_after"), reply.get("translations")
        raise Refused(reply["code"], reply["message"], *details)
    return reply
