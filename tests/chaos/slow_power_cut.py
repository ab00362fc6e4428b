"""The power goes while people play, and the server starts again on what had been synced."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed

from tableside_server.storage import queries
from tableside_server.storage.sqlite import FILE_NAME, Sqlite
from tableside_server.tables.record import Entry
from tests.chaos.disk import Disk
from tests.chaos.storm import GAMES
from tests.support.peer import catch_up
from tests.support.served import Served

TABLES = 6
# SQLite's own 1000 would take hundreds of moves to reach.
CHECKPOINT_PAGES = 60


@dataclass
class Table:
    code: str
    tokens: list[str]
    acknowledged: dict = field(default_factory=dict)
    """The seat and the move of each `seq` that had an `ok`, and has not been found lost."""
    is_over: bool = False


class PowerCuts:
    """The seed picks the write or sync at which the power goes. The machine orders the moves."""

    def __init__(self, folder, seed, tears):
        self.counts = Counter()
        self._folder, self._rng, self._tears = folder, Random(seed), tears
        self._tables = []
        self._last_was_checkpoint = False

    async def run(self, cuts):
        # The first tables are safely on the disk, whether or not it is synced later.
        async with Served(self._folder) as served:
            await self._seat_everyone(served)
        with Disk() as disk:
            for number in range(cuts):
                async with Served(self._folder) as served:
                    await self._count_losses(served)
                    seated = await self._seat_everyone(served)
                    disk.fails_at = self._moment(aimed_at_checkpoint=number % 3 == 0)
                    await asyncio.gather(*(self._play(disk, *each) for each in seated))
                    while disk.has_power:  # Every game ended first.
                        seated = await self._seat_everyone(served)
                        await asyncio.gather(*(self._play(disk, *each) for each in seated))
                self.counts["cuts"] += 1
                self._restore_power(disk)
        async with Served(self._folder) as served:
            await self._count_losses(served)

    def _moment(self, aimed_at_checkpoint):
        """Only a checkpoint writes to the main file."""
        calls, fatal = itertools.count(), self._rng.randrange(40 if aimed_at_checkpoint else 300)

        def fails_at(path):
            is_main = path.name == FILE_NAME
            self._last_was_checkpoint = is_main
            return (is_main or not aimed_at_checkpoint) and next(calls) == fatal

        return fails_at

    def _restore_power(self, disk):
        self.counts["in a checkpoint"] += self._last_was_checkpoint
        # A real disk may have written any part of what it was not yet asked to sync.
        chance, luck = self._rng.choice([0, 0.5, 0.95]) * self._tears, Random(self._rng.random())
        disk.restore_power(lambda: luck.random() < chance)

    async def _count_losses(self, served):
        store = served.app.store
        assert await store.read(lambda db: db.select("PRAGMA integrity_check")) == [("ok",)]
        for table in self._tables:
            rows = await store.read(queries.journal, table.code, range(2**31))
            entries = (msgspec.msgpack.decode(row, type=Entry) for row in rows)
            stored = {seq: (entry.seat, entry.move) for seq, entry in enumerate(entries)}
            kept = {seq: it for seq, it in table.acknowledged.items() if stored.get(seq) == it}
            self.counts["lost"] += len(table.acknowledged) - len(kept)
            table.acknowledged = kept
            table.is_over |= not rows

    async def _seat_everyone(self, served):
        seated = []
        for table in self._tables:
            if table.is_over:
                continue
            players = [await served.player(token=token) for token in table.tokens]
            for player in players:
                await player.ok("join", table=table.code)
                assert player.seq >= max(table.acknowledged, default=0)
            table.is_over = players[0].table["status"] != "playing"
            if not table.is_over:
                seated.append((table, players))
        while len(seated) < TABLES:
            players = await served.started_table(GAMES[len(self._tables) % len(GAMES)])
            self._tables.append(Table(players[0].table["code"], [each.token for each in players]))
            seated.append((self._tables[-1], players))
        return seated

    async def _play(self, disk, table, players):
        """Play until the power has gone. An `ok` counts even if it is heard after that."""
        rng = Random(f"{self._tables.index(table)} {players[0].seq}")
        with suppress(ConnectionClosed):
            while disk.has_power and (waiting := players[0].table["waiting"]):
                mover = players[seat := rng.choice(waiting)]
                request = mover.answer(rng.randrange(len(mover.prompt["moves"])))
                reply = await mover.ask("move", **request)
                if reply["type"] != "ok":
                    assert (reply["code"], disk.has_power) == ("unavailable", False)
                    return
                table.acknowledged[reply["seq"]] = seat, request["move"]
                self.counts["acknowledged"] += 1
                await catch_up(players)


@pytest.fixture
def cut_power(tmp_path, monkeypatch, logs, use_seed, capsys):
    async def cut_power(cuts, synchronous=None):
        real_prepare = Sqlite._prepare

        def prepare(db, create):
            real_prepare(db, create)
            db.select(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
            if synchronous:
                db.select(f"PRAGMA synchronous = {synchronous}")

        monkeypatch.setattr(Sqlite, "_prepare", prepare)
        use_seed(1)
        # Without syncs, torn writes would leave a file in which nothing can be counted.
        storm = PowerCuts(tmp_path, seed=1, tears=not synchronous)
        await storm.run(cuts)
        counts = storm.counts
        with capsys.disabled():
            print(
                f"\nsynchronous {synchronous or 'as shipped'}: {counts['cuts']} cuts"
                f" ({counts['in a checkpoint']} in a checkpoint),"
                f" {counts['acknowledged']} moves acknowledged, {counts['lost']} lost"
            )
        return counts

    return cut_power


async def test_no_acknowledged_move_is_lost(cut_power):
    counts = await cut_power(45)
    assert counts["lost"] == 0
    assert counts["acknowledged"] > 500
    assert 15 <= counts["in a checkpoint"] < counts["cuts"]


@pytest.mark.parametrize("synchronous", ["NORMAL", "OFF"])
async def test_with_less_syncing_moves_are_lost(cut_power, synchronous):
    assert (await cut_power(8, synchronous))["lost"] > 0
