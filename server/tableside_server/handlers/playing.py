"""What anyone at a table may ask. Each function is a step in that table's queue."""

import secrets
from random import Random

import msgspec

from tableside_protocol import Refused, codes, requests
from tableside_protocol.view import ChatLine
from tableside_server.bots.choosing import choose
from tableside_server.bots.levels import settle_level
from tableside_server.handlers.services import own_seat, seat_to_move
from tableside_server.players.identities import in_groups, new_code
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import CODE_MS
from tableside_server.tables import door, passwords, prompts, resigning, seating, teams
from tableside_server.tables.record import Transfer
from tableside_server.tables.table import Table


def move(viewer: Viewer, request: requests.Move, table: Table, _: Audience) -> Outcome:
    seat = seat_to_move(viewer)
    turn = table.progress.turns[seat]
    if (seq := prompts.already_applied(turn, request.prompt, request.move)) is not None:
        return Outcome(reply={"seq": seq})
    change = table.answer(seat, request.prompt, request.move, bool(request.if_undoable))
    return Outcome(change, {"seq": change.save.seq})


def undo(viewer: Viewer, request: requests.Undo, table: Table, _: Audience) -> Outcome:
    change = table.undo(own_seat(viewer))
    return Outcome(change, {"seq": change.save.seq})


def wave_on(viewer: Viewer, request: requests.WaveOn, table: Table, _: Audience) -> Outcome:
    return Outcome(hurries_bots=table.undoer == seat_to_move(viewer))


def hint(viewer: Viewer, request: requests.Hint, table: Table, _: Audience) -> Outcome:
    seat, match = own_seat(viewer), table.match
    if not table.record.hints:
        raise Refused("not_allowed", "This table is played without hints.")
    if match is None or seat not in table.waiting or table.seat(seat).resigned:
        raise Refused("not_allowed", "It is not your turn.")
    step = table.lesson_step
    scripted = step.moves_in(match.prompts[seat]) if step and step.seat == seat else []
    level = settle_level(table.game, None)
    advice = scripted[0] if scripted else choose(level, match, seat, Random())
    return Outcome(reply={"prompt": table.prompt_id(seat), "move": msgspec.to_builtins(advice)})


def standing(viewer: Viewer, request: requests.Standing, table: Table, _: Audience) -> Outcome:
    if table.match is None:
        raise Refused("not_allowed", "The game has not started.")
    earnings = table.match.earnings(viewer.seat)
    return Outcome(reply={"earnings": msgspec.to_builtins(earnings, str_keys=True)})


def sync(viewer: Viewer, request: requests.Sync, table: Table, _: Audience) -> Outcome:
    return Outcome(arrival=Arrival(viewer, viewer.seat, with_chat=False))


def chat(viewer: Viewer, request: requests.Chat, table: Table, _: Audience) -> Outcome:
    if (badge := viewer.badge) and (badge.muted or badge.only_watches):
        raise Refused("not_allowed", "You can't chat at this game night.")
    name = viewer.shown_name if viewer.seat is None else table.seat(viewer.seat).name
    seq, who = table.progress.seq, door.who(table.record, viewer.players)
    team = teams.team_of(table.record, viewer.seat) if request.team else None
    # Before the start, anyone could change sides and read it.
    if request.team and (team is None or table.record.status == "open"):
        raise Refused("not_allowed", "Only a team in a game that has started can talk alone.")
    line = ChatLine(viewer.seat, name, request.text, table.now, seq, who, team or msgspec.UNSET)
    return Outcome(chat=line)


def resign(viewer: Viewer, request: requests.Resign, table: Table, _: Audience) -> Outcome:
    return Outcome(resigning.resign(table, own_seat(viewer)))


def transfer(viewer: Viewer, request: requests.Transfer, table: Table, _: Audience) -> Outcome:
    seat, (code, secret_hash) = own_seat(viewer), seat_code(table.record.code)
    offer = Transfer(secret_hash, table.now + CODE_MS)
    return Outcome(seating.offer_seat(table, seat, offer), {"code": code, "expires": offer.expires})


def seat_code(table: str) -> tuple[str, bytes]:
    """Make a code for `claim`, and what is stored of it."""
    secret = new_code(codes.SEAT_CODE_LENGTH - codes.LENGTH)
    hashed = passwords.hashed(secret, secrets.token_bytes(passwords.SALT_BYTES))
    return in_groups(table + secret), hashed


def leave(viewer: Viewer, request: requests.Leave, table: Table, audience: Audience) -> Outcome:
    seat, status = viewer.seat, table.record.status
    if seat is None or status == "finished" or viewer.is_program:
        return Outcome(leaving=viewer)
    if status == "playing":
        others_linger = audience.at_seat(seat) != {viewer}
        return Outcome(seating.leave_game(table, seat, others_linger), leaving=viewer)
    if seating.closes_without(table, seat):
        return Outcome(closes=True, leaving=viewer)
    return Outcome(seating.free_seat(table, seat), leaving=viewer, dismisses=(seat, "left"))
