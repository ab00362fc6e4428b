"""Giving up a game for good."""

from msgspec.structs import replace

from tableside_protocol import Refused
from tableside_server.bots.levels import settle_level
from tableside_server.tables import outline, results, seating
from tableside_server.tables.change import Change
from tableside_server.tables.table import Table, announcement


def resign(table: Table, number: int) -> Change:
    record, seat = table.record, table.seat(number)
    if record.status != "playing":
        over = record.status == "finished"
        raise Refused("not_allowed", "The game is over." if over else "The game has not started.")
    if seat.resigned:
        raise Refused("not_allowed", "You have resigned.")
    seat.resigned, seat.bot, seat.leaving = True, settle_level(table.game, None), False
    record.lesson_step, table.progress.undo_seat = None, None
    events = [announcement("resigned", seat=number), *seating.drop_proposal(table)]
    rest = [other for other in record.seats if other and not other.resigned]
    has_no_rival = len(rest) < 2 and not table.game.cooperative
    if has_no_rival or all(other.player is None for other in rest):
        record.status = "finished"
        record.result = results.walkover(table.game, len(record.seats), outline.resigned(record))
        events.append(announcement("finished"))
    elif record.host == number:
        events += [seating.make_host(table, it) for it in seating.other_people(table, number)[:1]]
    change = table.announce(*events)
    return replace(change, new_prompts=change.new_prompts | {number: None})
