"""Who may watch a table. Each function is a step in that table's queue."""

from tableside_protocol import Refused, requests
from tableside_protocol.labels import label_among
from tableside_server.handlers.services import as_host
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import door, hosting, outline, seating
from tableside_server.tables.table import Table

MOST_LISTED = 300


def spectators(
    viewer: Viewer, request: requests.Spectators, table: Table, audience: Audience
) -> Outcome:
    names = {door.who(table.record, it.players): it.shown_name for it in _watching(audience)}
    listed = [
        {"who": who, "name": label_among([], name, "?")}
        for name, who in sorted(zip(names.values(), names, strict=True))[:MOST_LISTED]
    ]
    return Outcome(reply={"spectators": listed})


def remove_spectator(
    viewer: Viewer, request: requests.RemoveSpectator, table: Table, audience: Audience
) -> Outcome:
    record = table.record
    hosting.check_host(table, as_host(viewer), "remove a spectator")
    theirs = [it for it in _watching(audience) if door.who(record, it.players) == request.who]
    if any(it.is_organiser or outline.seats_of(record, it.players) for it in theirs):
        raise Refused("not_allowed", "A player or an organiser can't be kept from watching.")
    if not request.ban:
        return Outcome(removes=theirs)
    door.ban(record, request.who)  # They may have had their say and gone.
    if (
        record.proposal
        and record.proposal.by is None
        and door.is_banned(record, [record.proposal.player])
    ):
        return Outcome(table.announce(*seating.drop_proposal(table)), removes=theirs)
    return Outcome(table.unseen_change(), removes=theirs)


def set_table(
    viewer: Viewer, request: requests.SetTable, table: Table, audience: Audience
) -> Outcome:
    asked = request.spectators, request.take_backs, bool(request.lift_bans)
    change, record = hosting.set_table(table, as_host(viewer), *asked), table.record
    unwelcome = [
        it for it in _watching(audience) if not door.may_watch(record, it.players, it.badge)
    ]
    return Outcome(change, removes=unwelcome)


def _watching(audience: Audience) -> list[Viewer]:
    return [viewer for viewer in audience.viewers if viewer.seat is None]
