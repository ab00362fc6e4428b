"""The history of every table, as it is read from the database after each transaction."""

from dataclasses import dataclass, field

import msgspec

from tableside_protocol import patched
from tableside_server.kit.match import Match
from tableside_server.tables.record import Entry, Progress, Record
from tests.simulation.failure import require

_ROWS = "SELECT code, id, record, progress, state, changed_at FROM tables JOIN positions"


def plain(value):
    """Give the value as a client would decode it."""
    return msgspec.json.decode(msgspec.json.encode(value))


@dataclass
class Moment:
    """This is a table after one stored change. Its secrets come from the game's own state."""

    time: int
    record: Record
    progress: Progress
    entry: Entry | None
    shared: dict
    privates: list
    prompts: list

    @property
    def table(self):
        return self.shared["table"]

    @property
    def events(self):
        return {event.body["event"] for event in self.entry.events} if self.entry else set()

    def holder(self, seat):
        seats = self.record.seats
        return seats[seat].player if seat < len(seats) and seats[seat] else None

    def may_see(self, seat, player):
        """Once a game is over, those who had the seat before may open it too."""
        is_over = self.record.status == "finished"
        return self.holder(seat) == player or (is_over and player in self.record.seats[seat].former)

    def view(self, seat):
        private, prompt = (
            (None, None) if seat is None else (self.privates[seat], self.prompts[seat])
        )
        return self.shared | {"you": seat, "private": private, "prompt": prompt}

    def events_for(self, seat):
        return plain([event.body for event in self.entry.events if event.only_for in (None, seat)])


@dataclass
class History:
    code: str
    row: tuple = ()
    last: Moment | None = None
    steps: list = field(default_factory=list)
    """These are the moments that viewers were shown, by `seq`."""
    is_removed: bool = False


class Ledger:
    def __init__(self, connection, games):
        self.tables = {}
        self._db = connection
        self._games = games

    def standing(self):
        return [history for history in self.tables.values() if not history.is_removed]

    def chat(self, code):
        query = "SELECT line FROM chat JOIN tables ON id = table_id WHERE code = ?"
        return [msgspec.msgpack.decode(line)["text"] for (line,) in self._db.execute(query, [code])]

    def read(self):
        """Take in what is new, and list it as (code, moment before, moment after)."""
        rows = {code: row for code, *row in self._db.execute(f"{_ROWS} ON id = table_id")}
        for history in self.standing():
            history.is_removed = history.code not in rows
            lost = history.is_removed and history.last.record.status == "playing"
            require(not lost, "a game in progress was removed", history.code)
        news = []
        for code, row in rows.items():
            history = self.tables.setdefault(code, History(code))
            if row != history.row:
                before, history.row = history.last, row
                history.last = self._moment(history, *row)
                if history.last.entry:
                    history.steps.append(history.last)
                news.append((code, before, history.last))
        return news

    def _moment(self, history, number, record, progress, state, time):
        record = msgspec.msgpack.decode(record, type=Record)
        progress = msgspec.msgpack.decode(progress, type=Progress)
        query = "SELECT entry FROM journal WHERE table_id = ? AND seq >= ?"
        rows = self._db.execute(query, [number, len(history.steps)]).fetchall()
        in_step = len(rows) <= 1 and progress.seq == len(history.steps) + len(rows) - 1
        require(in_step, "the journal and the position disagree", history.code)
        entry = msgspec.msgpack.decode(rows[0][0], type=Entry) if rows else None
        shared = history.last.shared if history.last else {}
        shared = patched(shared, plain(entry.shared_ops)) if entry else shared
        privates = prompts = [None] * len(record.seats)
        if state:
            game = self._games[record.game]
            match = Match.load(game, game.pack, len(record.seats), state)
            require(shared["public"] == plain(match.public()), "the journal is not the game")
            privates = plain([match.private(seat) for seat in range(match.seats)])
            if record.status == "playing":
                require(shared["table"]["waiting"] == match.waiting, "`waiting` is wrong")
                prompts = list(map(_prompt, match.prompts, progress.turns))
                prompts = [
                    None if it.resigned else own
                    for it, own in zip(record.seats, prompts, strict=True)
                ]
        _check_outline(shared["table"], record)
        return Moment(time, record, progress, entry, shared, privates, prompts)


def _prompt(prompt, turn):
    names = "key", "args", "optional", "moves"
    return prompt and plain({"id": turn.prompt_id} | {it: getattr(prompt, it) for it in names})


def _check_outline(table, record):
    shown = [seat and (seat["name"], seat["bot"]) for seat in table["seats"]]
    seats = [seat and (seat.name, bool(seat.bot)) for seat in record.seats]
    agree = (shown, table["host"], table["status"]) == (seats, record.host, record.status)
    require(agree, "the journal is not the record", table, record)
    players = [seat.player for seat in record.seats if seat and seat.player]
    require(len(players) == len(set(players)), "a player holds two seats", record)
    require(record.status == "finished" or not table["fairness"]["seed"], "the seed got out")
