"""One real table, on which a script is played out."""

from collections.abc import Callable
from pprint import pformat
from random import Random
from typing import Any

import msgspec

from tableside_protocol import MSGPACK, Refused
from tableside_protocol.values import Message
from tableside_server.app import App
from tableside_server.bots.choosing import choose
from tableside_server.bots.levels import settle_level
from tableside_server.dev.script import Deal, Played
from tableside_server.kit import Game
from tableside_server.kit.match import Match
from tableside_server.players import identities
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Job, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import people, queries
from tableside_server.storage.commits import Commit, NewTable
from tableside_server.tables import hosting, new_records
from tableside_server.tables.change import Change
from tableside_server.tables.loading import read_journal
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table
from tableside_server.tasks import future_and_callback

STATE_WIDTH = 44


class Stage:
    """It is also the link of a stand-in at each seat, so that none of them shows as away."""

    def __init__(self, app: App, game: Game[Any], on_change: Callable[[], None]) -> None:
        self.code = identities.new_code()
        self.moves: list[Played] = []
        """These have been made and not undone, as of the last `look`."""
        self.has_started = False
        self._app, self._game, self._on_change = app, game, on_change
        self._next_seq = 0

    def send(self, frame: bytes) -> None:
        self._on_change()

    def close(self, code: int, reason: str) -> None:
        self._on_change()

    async def start(self, deal: Deal) -> None:
        game, now = self._game, self._app.parts.clock.unix_ms()
        await self._player("watcher")
        record = new_records.new_record(game, None, deal.seats, deal.options, listed=True)
        for seat in range(deal.seats):
            team = deal.teams[seat] if deal.teams else None
            record.seats[seat] = Seat(f"Seat {seat}", await self._player(seat), team=team)
        record.code, record.seed, record.hints = self.code, deal.seed_bytes, True
        record.paused_at = None if deal.clocks else now
        save = Table(game, game.pack, record, now).announce().save
        stored, done = future_and_callback()
        new = NewTable(save, msgspec.msgpack.encode(game.pack))
        self._app.store.commit(Commit(new_table=new), done)
        await stored
        for seat in range(deal.seats):
            await self._seat_stand_in(seat)
        await self._change(lambda table: hosting.start(table, 0))
        self.has_started = True

    async def play(self, played: Played) -> None:
        def step(table: Table) -> Change:
            match = _asking(table, played.seat)
            move = match.legal_move(played.seat, played.move)
            return table.play(played.seat, move, undoable=True)

        await self._change(step)

    async def play_for(self, seat: int) -> None:
        level = settle_level(self._game, None)
        await self._change(
            lambda table: table.play(seat, choose(level, _asking(table, seat), seat, Random()))
        )

    async def look(self) -> Message:
        """Bring `moves` up to date, and say what no player is told."""
        seen = await self._app.rooms.run(self.code, Job(_look))
        seqs = range(self._next_seq, seen["seq"] + 1)
        rows = await self._app.store.read(queries.journal, self.code, seqs)
        for _, entry in read_journal(rows, seqs):
            if entry.undone:
                self.moves.pop()
            elif entry.move is not None and entry.seat is not None:
                self.moves.append(Played(entry.seat, entry.move))
        self._next_seq = seqs.stop
        return seen

    async def _change(self, step: Callable[[Table], Change]) -> None:
        await self._app.rooms.run(self.code, Job(lambda table, _: Outcome(step(table))))

    async def _seat_stand_in(self, seat: int) -> None:
        arrival = Arrival(Viewer(self, MSGPACK, ""), seat, with_chat=False)
        await self._app.rooms.run(self.code, Job(lambda table, _: Outcome(arrival=arrival)))

    async def _player(self, seat: int | str) -> int:
        """Each has a fixed token, which `static/seat.js` hands to the browser client."""
        store, device = self._app.store, identities.hashed(f"tableside-dev-{seat}")
        if known := await store.read(people.sign_in, device):
            return known.player
        now = self._app.parts.clock.unix_ms()
        return await store.write(people.add_player, device, people.Details("", "", now, now))


def _asking(table: Table, seat: int) -> Match:
    if not (table.match and 0 <= seat < table.match.seats and table.prompt(seat)):
        raise Refused("stale_prompt", "It is not your turn.")
    return table.match


def _look(table: Table, _: Audience) -> Outcome:
    record = table.record
    # As it is stored, which leaves out the pack.
    state = msgspec.msgpack.decode(table.match.state.encoded()) if table.match else {}
    state.pop("chance", None)
    return Outcome(
        reply={
            "seq": table.progress.seq,
            "status": record.status,
            "waiting": list(table.waiting),
            "asked": [seat for seat in range(len(record.seats)) if table.prompt(seat)],
            "teams": [seat.team for seat in record.seats if seat],
            "is_timed": record.is_timed,
            "state": {
                name: pformat(value, width=STATE_WIDTH, compact=True, sort_dicts=False)
                for name, value in state.items()
            },
        }
    )
