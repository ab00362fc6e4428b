"""Asking the table to agree, and answering. Each function is a step in that table's queue."""

from tableside_protocol import requests
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import proposals
from tableside_server.tables.proposals import Person
from tableside_server.tables.table import Table


def propose(viewer: Viewer, request: requests.Propose, table: Table, _: Audience) -> Outcome:
    proposal, change = proposals.propose(table, _person(viewer), request.kind, request.seat)
    return Outcome(change, {"proposal": proposal.id})


def vote(viewer: Viewer, request: requests.Vote, table: Table, audience: Audience) -> Outcome:
    proposal, change = proposals.vote(table, _person(viewer), request.proposal, request.agree)
    if proposal.seat is None or not proposals.is_carried(proposal):
        return Outcome(change)
    if proposal.kind == "bot":
        return Outcome(change, dismisses=(proposal.seat, "removed"))
    askers = [each for each in audience.viewers if proposal.player in each.players]
    arrival = Arrival(askers[0], proposal.seat, if_still_here=True) if askers else None
    return Outcome(change, dismisses=(proposal.seat, "moved"), arrival=arrival)


def _person(viewer: Viewer) -> Person:
    return Person(viewer.players, viewer.name, viewer.seat)
