"""Stopping a game whose own code fails, where it would otherwise stall or be tried for ever."""

from tableside_protocol import Refused
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Job, Outcome
from tableside_server.settings import Settings
from tableside_server.storage.commits import CodeTaken
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tableside_server.tables.table import Table, announcement


def must_stop(job: Job, error: Exception, settings: Settings) -> bool:
    """A person's move is only refused: another may work, and a bug must not be a way out."""
    if job.step is stop or isinstance(error, StoreError | OutcomeUnknown | CodeTaken):
        return False
    return job.plays or (settings.stops_at_any_fault and not isinstance(error, Refused))


def stop(table: Table, audience: Audience) -> Outcome:
    record = table.record
    if record.status == "playing":
        return Outcome(table.abandon(announcement("game_failed")))
    if record.status == "open" and record.auto_start:
        record.auto_start = False  # Its host may still try, and is then told of the fault.
        return Outcome(table.announce())
    return Outcome(closes=record.status == "open")
