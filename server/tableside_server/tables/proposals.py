"""What needs the table's agreement: a newcomer in a seat, a bot in one, an end, or a take-back."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tableside_protocol import Refused
from tableside_protocol.labels import legible
from tableside_server.kit.state import Event
from tableside_server.tables import outline, seating
from tableside_server.tables.change import Change
from tableside_server.tables.clocks import A_DAY_MS
from tableside_server.tables.record import Proposal, TurnStart
from tableside_server.tables.table import Table, announcement


class Person(NamedTuple):
    """Whoever proposes or votes."""

    players: Sequence[int]
    name: str
    seat: int | None
    guest: str | None = None


def propose(
    table: Table, asker: Person, kind: str, seat: int | None, at_new_address: bool = False
) -> tuple[Proposal, Change]:
    """`at_new_address` says that the server has just moved, so that most people are strangers."""
    record = table.record
    if record.status == "finished":
        raise Refused("not_allowed", "The game is over.")
    if record.proposal and record.proposal.player not in asker.players:
        raise Refused("not_allowed", "Another proposal is waiting for an answer.")
    name = legible(asker.name) or "?"
    if kind == "seat":
        needed = _must_vouch(table, asker, _absent_person(table, seat), at_new_address)
        told = announcement("seat_asked", seat=seat, name=name)
    elif asker.seat is not None and table.seat(asker.seat).resigned:
        raise Refused("not_allowed", "You have resigned.")
    elif kind == "take_back":
        seat, (by, start) = None, _last_turn(table, asker)
        needed, told = seating.other_people(table, by), announcement("take_back_asked", seat=by)
    elif asker.seat is None or not record.slow or record.status != "playing":
        raise Refused("not_allowed", "Only a player in a slow game can propose that.")
    elif kind == "bot":
        if table.seat(_absent_person(table, seat)).bot:
            raise Refused("not_allowed", "Someone is playing that seat.")
        needed = must_agree(table, asker.seat, seat)
        told = announcement("bot_proposed", seat=asker.seat, for_seat=seat)
    else:
        seat = None
        needed = must_agree(table, asker.seat, None)
        told = announcement("end_proposed", seat=asker.seat)
    table.check_room_for_steps()
    number = table.progress.seq + 1
    proposal = Proposal(
        number, kind, asker.seat, name, seat, needed, [], player=asker.players[0], guest=asker.guest
    )
    if kind == "take_back":
        proposal = replace(proposal, moves=start.moves, revealed=start.revealed)
    for voter in set(needed) - table.present if record.slow else ():
        table.notify(voter, "asked")
    return proposal, _carry_or_wait(table, proposal, told)


def vote(
    table: Table, voter: Person, number: int, agrees: bool, at_new_address: bool = False
) -> tuple[Proposal, Change | None]:
    proposal = table.record.proposal
    if proposal is None or proposal.id != number:
        raise Refused("not_found", "That proposal has ended.")
    if proposal.player in voter.players and voter.seat == proposal.by:
        return proposal, None if agrees else table.announce(*seating.drop_proposal(table))
    if voter.seat is None:
        raise Refused("not_allowed", "You are a spectator. Only seated players can do that.")
    if table.seat(voter.seat).resigned:
        raise Refused("not_allowed", "You have resigned.")
    if not agrees:
        table.record.proposal = None
        return proposal, table.announce(announcement("declined", seat=voter.seat))
    if voter.seat in proposal.agreed:
        return proposal, None
    if proposal.by is None:  # Whoever has come since gets a say too.
        needed = sorted({*proposal.needed, *_witnesses(table, proposal.seat, at_new_address)})
    elif proposal.kind == "take_back":
        needed = seating.other_people(table, proposal.by)
    else:  # Someone may have missed a deadline since, or have come back after one.
        needed = must_agree(table, proposal.by, proposal.seat)
    proposal = replace(proposal, needed=needed, agreed=sorted([*proposal.agreed, voter.seat]))
    return proposal, _carry_or_wait(table, proposal, announcement("agreed", seat=voter.seat))


def is_carried(proposal: Proposal) -> bool:
    return set(proposal.needed) <= set(proposal.agreed)


def must_agree(table: Table, asker: int, bot_for: int | None) -> list[int]:
    """List those who must agree to end a slow game, or else to seat a bot for someone."""
    others = [other for other in seating.other_people(table, asker) if not table.seat(other).missed]
    if bot_for is None:
        # Or a host could hand the others' seats to false names, and then agree with those.
        lately = [it.seat for it in table.record.takeovers if table.now - it.time < A_DAY_MS]
        if any(table.seat(number).former for number in lately):
            raise Refused("not_allowed", "A slow game can't be ended within a day of a takeover.")
        return others
    if table.seat(bot_for).missed:
        return []
    return [other for other in others if other != bot_for] or [bot_for]


def _last_turn(table: Table, asker: Person) -> tuple[int, TurnStart]:
    if not table.record.take_backs:
        raise Refused("not_allowed", "This table is played without take-backs.")
    if asker.seat is None or (start := table.progress.turns[asker.seat].start) is None:
        raise Refused("not_allowed", "You have no turn to take back.")
    return asker.seat, start


def _absent_person(table: Table, number: int | None) -> int:
    if number is None or not 0 <= number < len(table.record.seats):
        raise Refused("bad_request", f"There is no seat {number}.")
    seat = table.record.seats[number]
    if seat is None or seat.player is None or seat.resigned:
        raise Refused("not_allowed", "That seat is not a person's.")
    if number in table.present:
        raise Refused("not_allowed", "Someone is playing that seat.")
    return number


def _must_vouch(table: Table, asker: Person, seat: int, at_new_address: bool) -> list[int]:
    if outline.seats_of(table.record, asker.players):
        raise Refused("not_allowed", "You already hold another seat at this table.")
    if at_new_address and not table.record.slow:
        return _witnesses(table, seat, at_new_address)
    needed = _witnesses(table, seat, at_new_address) or seating.other_people(table, seat)
    if not needed:
        raise Refused(
            "not_allowed", "Nobody else plays here who could agree. Ask the server's host."
        )
    return needed


def _witnesses(table: Table, seat: int | None, at_new_address: bool) -> list[int]:
    """List every other person who is connected, and the host unless they may be locked out too."""
    assert seat is not None
    people = seating.other_people(table, seat)
    host = None if at_new_address and not table.record.slow else table.record.host
    return [other for other in people if other in table.present or other == host]


def _carry_or_wait(table: Table, proposal: Proposal, told: Event) -> Change:
    if not is_carried(proposal):
        table.record.proposal = proposal
        return table.announce(told)
    table.record.proposal = None
    if proposal.kind == "take_back" and proposal.by is not None:
        return table.take_back(proposal.by, told)
    if proposal.seat is None:
        return table.abandon(told, announcement("abandoned", seat=proposal.by))
    if proposal.kind == "bot":
        return seating.hand_to_bot(table, proposal.seat, told)
    table.seat(proposal.seat).guest = proposal.guest
    given = seating.take_over(
        table, proposal.seat, proposal.player, proposal.name, "seat_taken_over"
    )
    return table.announce(told, *given)
