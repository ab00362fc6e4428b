"""The records of the tables that are set up at a night."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.labels import legible
from tableside_protocol.night_requests import TablePlan
from tableside_server.kit import Game
from tableside_server.kit.registry import find_game
from tableside_server.nights.record import Night, Tables
from tableside_server.tables.hosting import Offered, new_bot
from tableside_server.tables.new_records import new_record
from tableside_server.tables.record import AtNight, Record, Seat

MOST_TABLES = 1000
SPARE_TABLES = 10


def invited_seat(night: Night, key: str) -> Seat:
    guest = night.guest(key)
    if guest.status not in ("here", "resting"):
        raise Refused("not_allowed", f"{guest.label} is not here to play.")
    return Seat(guest.label, guest.players[0], invited=True, guest=key)


def planned_records(
    night: Night,
    tables: Tables,
    plans: Sequence[TablePlan],
    games: Mapping[str, Game[Any]],
    offered: Sequence[Offered | None],
) -> list[Record]:
    """It may begin the night's next round. `offered` has the program that each plan names."""
    busy = set(night.playing(tables))
    for key in (key for plan in plans for key in plan.guests):
        if key in busy:
            raise Refused("not_allowed", f"{night.guest(key).label} has a table already.")
        busy.add(key)
    in_this_round = (table for table in tables.values() if table.round == night.round)
    have_played = {key for it in in_this_round if it.result for key in night.guests_at(it)}
    if not night.round or any(key in have_played for plan in plans for key in plan.guests):
        night.round += 1
    records = [
        _planned_record(night, plan, find_game(games, plan.game), program)
        for plan, program in zip(plans, offered, strict=True)
    ]
    give_places(night, tables, records)
    for record, plan in zip(records, plans, strict=True):
        assert record.night
        record.night.name, record.night.stays = legible(plan.name or ""), True
    return records


def _planned_record(
    night: Night, plan: TablePlan, game: Game[Any], offered: Offered | None
) -> Record:
    taken = len(plan.guests) + (plan.bots or 0)
    size = max(taken, game.min_seats if plan.seats is None else plan.seats)
    record = new_record(game, None, size, plan.options or {}, listed=False)
    record.seats[: len(plan.guests)] = [invited_seat(night, key) for key in plan.guests]
    for number in range(len(plan.guests), taken):
        record.seats[number] = new_bot(game, record, plan.level, offered)
    record.clock, record.hints = plan.clock, bool(plan.hints)
    record.take_backs = bool(plan.take_backs)
    return record


def unavailable(night: Night, tables: Tables) -> set[str | None]:
    """Name the guests whom a rematch must leave out, by every id that they have had."""
    away = {key for key, it in night.guests.items() if it.status not in ("here", "resting")}
    away.update(night.playing(tables))
    return {*away, *(was for was, now in night.merged.items() if now in away)}


def place_rematch(night: Night, tables: Tables, record: Record, old: AtNight) -> None:
    """It keeps the old table's name, and its number unless another has taken that."""
    give_places(night, tables, [record])
    assert record.night
    record.night.name = old.name
    if all(it.number != old.number or it.status == "finished" for it in tables.values()):
        record.night.number = old.number


def give_places(night: Night, tables: Tables, records: Sequence[Record]) -> None:
    in_use = [table.number for table in tables.values() if table.status != "finished"]
    is_crowded = len(in_use) + len(records) > len(night.guests) + SPARE_TABLES
    if is_crowded or len(tables) + len(records) > MOST_TABLES:
        raise Refused("not_allowed", "This game night has too many tables.")
    numbers = (number for number in count(1) if number not in in_use)
    for record in records:
        record.night = AtNight(night.code, next(numbers), "", max(1, night.round))
        record.listed, record.circle = False, night.circle
