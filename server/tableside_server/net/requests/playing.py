"""What anyone at a table may ask."""

from random import Random

import msgspec

from tableside_protocol import Refused, requests
from tableside_protocol.values import Message
from tableside_protocol.view import ChatLine
from tableside_server.bots.choosing import choose
from tableside_server.bots.levels import settle_level
from tableside_server.net.guest import Guest
from tableside_server.net.settings import HISTORY_PAGE
from tableside_server.tables.history import as_seen, revealed
from tableside_server.tables.loading import read_journal


async def move(guest: Guest, request: requests.Move) -> Message:
    async with guest.at_table() as (room, table):
        if (seq := table.already_applied(guest.seat, request.prompt, request.move)) is not None:
            return {"seq": seq}
        change = table.answer(guest.seat, request.prompt, request.move, bool(request.if_undoable))
        await room.commit(change)
    return {"seq": change.save.seq}


async def undo(guest: Guest, request: requests.Undo) -> Message:
    async with guest.at_table() as (room, table):
        change = table.undo(guest.seat)
        await room.commit(change)
    return {"seq": change.save.seq}


async def wave_on(guest: Guest, request: requests.WaveOn) -> Message:
    async with guest.at_table() as (room, table):
        if table.undoer == guest.seat:
            room.steward.bots.stop_waiting_for_undo()
    return {}


async def hint(guest: Guest, request: requests.Hint) -> Message:
    async with guest.at_table() as (_, table):
        seat, match = guest.seat, table.match
        if not table.record.hints:
            raise Refused("not_allowed", "This table is played without hints.")
        if table.record.status != "playing" or match is None or seat not in match.waiting:
            raise Refused("not_allowed", "It is not your turn.")
        step = table.lesson_step
        scripted = step.moves_in(match.prompts[seat]) if step and step.seat == seat else []
        advice = next(iter(scripted), None) or choose(
            settle_level(table.game, None), match, seat, Random()
        )
        return {"prompt": table.seat(seat).prompt_id, "move": msgspec.to_builtins(advice)}


async def standing(guest: Guest, request: requests.Standing) -> Message:
    async with guest.at_table() as (_, table):
        if table.match is None:
            raise Refused("not_allowed", "The game has not started.")
        earnings = table.match.earnings(guest.viewer.seat)
        return {"earnings": msgspec.to_builtins(earnings, str_keys=True)}


async def sync(guest: Guest, request: requests.Sync) -> Message:
    async with guest.at_table() as (room, table):
        room.attach(guest.viewer, guest.viewer.seat, table)
    return {}


async def chat(guest: Guest, request: requests.Chat) -> Message:
    async with guest.at_table() as (room, table):
        seat = guest.viewer.seat
        name = guest.name if seat is None else table.seat(seat).name
        await room.say(ChatLine(seat, name, request.text, table.now, table.record.seq))
    return {}


async def history(guest: Guest, request: requests.History) -> Message:
    async with guest.at_table() as (room, table):
        over, viewer = table.record.status == "finished", guest.viewer.seat
        if request.everything and not over:
            raise Refused("not_allowed", "Everything is revealed only once the game is over.")
        entries = read_journal(table, await guest.hall.in_time(guest.hall.store.journal(room.code)))
    steps = revealed(entries, viewer) if request.everything else as_seen(entries, viewer, over)
    steps = [step for step in steps if request.after is None or step.seq > request.after]
    return {
        "steps": msgspec.to_builtins(steps[:HISTORY_PAGE]),
        "next": steps[HISTORY_PAGE - 1].seq if len(steps) > HISTORY_PAGE else None,
        "rules": table.record.rules,
    }
