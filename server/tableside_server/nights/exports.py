"""A night's results and standings, as files for a spreadsheet or a program."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import msgspec

from tableside_protocol.night_view import NightView
from tableside_protocol.typed import normalised

Row = dict[str, str | int | bool | None]

RESULT_COLUMNS = [
    *("round", "table", "table_name", "code", "game", "ended_at"),
    *("seat", "name", "bot", "score", "won", "resigned", "points"),
]
STANDING_COLUMNS = ["place", "name", "rating", "games", "wins", "resigned"]
_NAMES = ("name", "table_name", "code")
# A spreadsheet keeps these as they are. It may work out, or make a number or a date of, any other.
_PLAINLY_TEXT = re.compile(r"(?!(true|false)$)[^\W\d_]\D*|", re.IGNORECASE)


def export(night: NightView, kind: str) -> tuple[str, str]:
    """Give the file's name and its text."""
    if kind == "json":
        rows = {"standings": [*_standings(night)], "results": [*_results(night)]}
        text = msgspec.json.format(msgspec.json.encode({"name": night.name, **rows})).decode()
        return f"night-{night.code}.json", text + "\n"
    if kind == "results.csv":
        return f"night-{night.code}-{kind}", _csv(RESULT_COLUMNS, _results(night))
    return f"night-{night.code}-{kind}", _csv(STANDING_COLUMNS, _standings(night))


def _results(night: NightView) -> Iterator[Row]:
    for code, table in night.tables.items():
        ended_at = datetime.fromtimestamp((table.ended_at or 0) // 1000, UTC).isoformat()
        for number, seat in enumerate(table.seats):
            if seat and (result := table.result):
                values: list[str | int | bool | None] = [
                    *(table.round, table.number, table.name, code, table.game, ended_at),
                    *(number + 1, seat.label, seat.guest is None and seat.bot),
                    *(result.scores[number], number in result.winners, number in result.resigned),
                    table.points[number],
                ]
                yield dict(zip(RESULT_COLUMNS, values, strict=True))


def _standings(night: NightView) -> Iterator[Row]:
    order = [(each.rating, each.wins) for each in night.standings.values()]
    for guest, each in night.standings.items():
        place = order.index((each.rating, each.wins)) + 1
        yield {"place": place, "name": night.guests[guest].label, **msgspec.structs.asdict(each)}


def _csv(columns: list[str], rows: Iterable[Row]) -> str:
    # Without the mark at its start, Excel reads the file in the computer's old encoding.
    text = io.StringIO("\ufeff")
    text.seek(1)
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in rows:
        writer.writerow(row | {key: _as_text(str(row[key])) for key in _NAMES if key in row})
    return text.getvalue()


def _as_text(name: str) -> str:
    # Where the comma is a decimal mark, a semicolon parts the cells, even inside these quotes.
    name = re.sub(r"(?<=;)(?=[\s\"]*[-=+@])", "'", name)
    return name if _PLAINLY_TEXT.fullmatch(normalised(name)) else f"'{name}"
