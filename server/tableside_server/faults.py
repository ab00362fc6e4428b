"""Logging a fault without logging a secret, and saying what the client is to be told."""

import traceback
from pathlib import Path

import structlog

from tableside_protocol import Refused, TablesideError
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tableside_server.tables.record import Damaged, GameFault

log = structlog.get_logger()


def _short(file: str) -> str:
    return "/".join(Path(file).parts[-2:])


def describe_fault(error: BaseException) -> dict[str, object]:
    """Give its type and place. The message is left out, since it may quote a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{_short(frame.filename)}:{frame.lineno} {frame.name}" for frame in frames]
    return {"error": type(error).__name__, "stack": stack[-8:]}


class Unreadable(Refused):
    """The table is in the store, but makes no sense."""


def report(error: Exception, **where: object) -> TablesideError:
    """Log the fault, and give a refusal for it unless either reply might be a lie."""
    if isinstance(error, OutcomeUnknown):
        log.error("a write's outcome is unknown", **where, cause=str(error))
        return error
    if isinstance(error, StoreError):
        log.error("the store failed", **where, cause=str(error))
        return Refused("unavailable", "The server can't save right now. Nothing has changed.")
    if isinstance(error, Damaged):
        log.error("a stored table can't be read", **where, cause=str(error))
        return Unreadable("unavailable", f"This table can't be read from the store: {error}.")
    if isinstance(error, GameFault):
        log.error("a game is at fault", **where, cause=str(error))
        return Refused("unavailable", f"The game is at fault: {error}. Nothing has changed.")
    log.error("a request failed", **where, **describe_fault(error))
    return Refused("unavailable", "The server met a fault. Nothing has changed.")


def refusal_for(error: Exception) -> Refused:
    """Give the refusal to reply with, or raise `OutcomeUnknown` where there must be no reply."""
    answer = error if isinstance(error, Refused | OutcomeUnknown) else report(error)
    if isinstance(answer, Refused):
        return answer
    raise answer
