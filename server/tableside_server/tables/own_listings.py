"""A table as it stands in the list of one person's own, worked out without loading its game."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import UNSET
from msgspec.structs import asdict

from tableside_protocol.view import ChatLine, Listing, OwnListing
from tableside_server.tables import clocks, outline, teams
from tableside_server.tables.record import Progress, Record


def own_listings(
    listing: Listing,
    record: Record,
    progress: Progress,
    changed_at: int,
    unseen_chat: Sequence[ChatLine],
    players: Sequence[int],
) -> list[OwnListing]:
    """Give a row for each of their seats. Only linking two players can give someone several."""
    deadlines, proposal = clocks.deadlines(record, progress), record.proposal
    voters = set(proposal.needed) - set(proposal.agreed) if proposal else set()
    own = outline.seats_of(record, players)
    heard = teams.heard_by(record, next(iter(own), None), unseen_chat)
    unread = len(list(takewhile(lambda line: line.seat not in own, reversed(heard))))
    return [
        OwnListing(
            **asdict(listing),
            you=number,
            waiting=progress.waiting,
            changed_at=changed_at,
            deadline=deadlines.get(number, min(deadlines.values(), default=None)),
            unread=unread,
            asked=number in voters,
            taken=seat.player not in players and not seat.program,
            program=seat.program is not None or UNSET,
            result=record.result,
        )
        for number in own + outline.program_seats(record, players)
        if (seat := record.seats[number])
    ]
