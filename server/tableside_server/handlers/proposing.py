"""Asking the table to agree, and answering."""

from tableside_protocol import requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services, own_seat
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import door, proposals
from tableside_server.tables.change import Change
from tableside_server.tables.proposals import Person
from tableside_server.tables.record import Proposal
from tableside_server.tables.table import Table


async def propose(services: Services, viewer: Viewer, request: requests.Propose) -> Message:
    def ask(table: Table, audience: Audience) -> Outcome:
        door.check_may_sit(viewer.badge)
        guest = viewer.badge.guest if viewer.badge else None
        asker = Person(viewer.players, viewer.shown_name, _seat(viewer), guest)
        asked = request.kind, request.seat, services.has_new_address
        proposal, change = proposals.propose(table, asker, *asked)
        return _outcome(proposal, change, {"proposal": proposal.id}, audience)

    return await services.at_own_table(viewer, ask, request)


async def vote(services: Services, viewer: Viewer, request: requests.Vote) -> Message:
    def answer(table: Table, audience: Audience) -> Outcome:
        voter = Person(viewer.players, viewer.name, _seat(viewer))
        cast = request.proposal, request.agree, services.has_new_address
        return _outcome(*proposals.vote(table, voter, *cast), {}, audience)

    return await services.at_own_table(viewer, answer, request)


def _seat(viewer: Viewer) -> int | None:
    return None if viewer.seat is None else own_seat(viewer)


def _outcome(
    proposal: Proposal, change: Change | None, reply: Message, audience: Audience
) -> Outcome:
    if proposal.seat is None or not proposals.is_carried(proposal):
        return Outcome(change, reply)
    if proposal.kind == "bot":
        return Outcome(change, reply, dismisses=(proposal.seat, "removed"))
    askers = [each for each in audience.viewers if proposal.player in each.players]
    arrival = Arrival(askers[0], proposal.seat, if_still_here=True) if askers else None
    return Outcome(change, reply, dismisses=(proposal.seat, "moved"), arrival=arrival)
