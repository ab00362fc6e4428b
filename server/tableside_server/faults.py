"""Logging a fault without logging a secret, and saying what the client is to be told."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import structlog

from tableside_protocol import Refused, TablesideError
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tableside_server.tables.record import Damaged, GameFault

log = structlog.get_logger()

_authors: list[Callable[[str], None]] = []


@contextmanager
def shown_in_full(show: Callable[[str], None]) -> Iterator[None]:
    """Hand over each fault's whole traceback, and so its secrets, in place of logging it.

    Like the log, this holds for the whole process. It is for a server that has only one user.
    """
    _authors.append(show)
    try:
        yield
    finally:
        _authors.remove(show)


def _short(file: str) -> str:
    return "/".join(Path(file).parts[-2:])


def describe_fault(error: BaseException) -> dict[str, object]:
    """Give its type and place. The message is left out, since it may quote a hidden card."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{_short(frame.filename)}:{frame.lineno} {frame.name}" for frame in frames]
    return {"error": type(error).__name__, "stack": stack[-8:]}


class StoreFailed(Refused):
    """The store could not be read or written. That may pass, and it says nothing of the table."""


class Unreadable(Refused):
    """The table is in the store, but makes no sense."""


def report(error: Exception, **where: object) -> TablesideError:
    """Log the fault, and give a refusal for it unless either reply might be a lie."""
    if isinstance(error, OutcomeUnknown):
        log.error("a write's outcome is unknown", **where, cause=str(error))
        return error
    if isinstance(error, StoreError):
        log.error("the store failed", **where, cause=str(error))
        return StoreFailed("unavailable", "The server can't save right now. Nothing has changed.")
    if isinstance(error, Damaged):
        log.error("a stored table can't be read", **where, cause=str(error))
        return Unreadable("unavailable", f"This table can't be read from the store: {error}.")
    if _authors:
        _authors[-1]("".join(traceback.format_exception(error)))
        cause = f"{type(error).__name__}: {error}".rstrip(". :")
        return Refused("unavailable", f"The game is at fault: {cause}. Nothing has changed.")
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
