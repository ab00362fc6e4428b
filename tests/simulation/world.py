"""One server with its disk, its clock and its connections, and the ways to move them on."""

import asyncio
import hashlib
from collections import Counter, deque

from tableside_server.app import App
from tableside_server.settings import HEARTBEAT_SECONDS, NO_LIMITS, STORE_SECONDS, Settings
from tests.simulation.disk import Disk, SteppedStore
from tests.simulation.effects import Effects
from tests.simulation.failure import require
from tests.simulation.ledger import Ledger
from tests.simulation.links import Link
from tests.simulation.loop import Clock, Loop
from tests.simulation.progress import Progress
from tests.simulation.timekeeper import Outage, Timekeeper
from tests.support.served import GAMES

LONGEST_UNNOTICED = HEARTBEAT_SECONDS + 1 + STORE_SECONDS
BLIPS = ["full", "full", "unreadable", "unsure and stored", "unsure and lost"]


class World:
    def __init__(self, rng, blame, logs):
        self.rng, self.clock, self.disk = rng, Clock(), Disk()
        self.ledger = Ledger(self.disk.connection, GAMES)
        self.effects = Effects(self.ledger, self.clock)
        self.timekeeper, self.progress = Timekeeper(), Progress(self)
        self.links, self.transfer_codes = [], []
        self.counts, self.succeeded = Counter(), set()
        self.trace, self.digest = deque(maxlen=60), hashlib.sha256()
        self.app = self.loop = None
        self.trouble = None
        """While the store is failing, this is "full", "unreadable" or "hung"."""
        self.blip_chance = 0
        """Any one batch fails with this chance."""
        self._store_outage, self._has_made_a_table = None, False
        self._blame, self._logs = blame, logs
        self._settings = Settings(rng.choice([0, 700, 700]), NO_LIMITS, bot_workers=0)

    def note(self, line):
        self.trace.append(f"{self.clock.unix_ms() % 10**9 / 1000:10.3f} {line}")
        self.digest.update(self.trace[-1].encode())

    def calm_since(self):
        return min(self.clock.unix_ms(), max((it.end for it in self.timekeeper.outages), default=0))

    def begin_outage(self, is_owed):
        now = self.clock.unix_ms()
        self.timekeeper.outages.append(Outage(now, owed_from=now if is_owed else None))
        return self.timekeeper.outages[-1]

    def set_trouble(self, trouble):
        if self._store_outage:
            self._store_outage.end = self.clock.unix_ms()
        self.trouble, self._store_outage = trouble, trouble and self.begin_outage(is_owed=False)

    def start(self):
        self.loop = Loop(self.clock)
        self.set_trouble(self.trouble)  # This server has yet to notice it.
        store = SteppedStore(self.disk, self.clock, self._note_stored, self._note_failed_write)
        self.app = App(
            {it: GAMES[it] for it in ("showdown", "story-of-stories")},
            store,
            self._settings,
            self.clock,
        )
        starting = asyncio.Task(self.app.start())
        self.drain()
        # A server that can't read its store does not start at all.
        while not starting.done():
            store.carry_out_one()
            self.answer()
        starting.result()

    def stop(self):
        """Stop as for a signal, which lets the changes under way be answered."""
        stopping = asyncio.Task(self.app.stop())
        self.drain()
        while not stopping.done():
            self.wait(0.5 if self.trouble == "hung" else 0.001)
        stopping.result()

    def kill(self):
        for link in self.links:
            link.is_closed = True
        self.links = []
        if self.loop:
            self.app.tasks.stopping = True
            self.loop.kill()
        self.loop = None

    def connect(self, player):
        self.counts["connections"] += 1
        self.links.append(Link(self, player, self.counts["connections"], self.rng.random() < 0.3))
        return self.links[-1]

    def disconnect(self, link):
        self.note(f"{link} is gone")
        self.links.remove(link)
        link.is_closed = True
        link.session.end()

    def drain(self):
        """Let the server do all that it can without the store, and check what it has sent."""
        self.loop.drain()
        for link in self.links:
            link.read()
        require(not self.loop.errors, "an exception reached the event loop", *self.loop.errors)
        faults = [line for line in self._logs if "stack" in line or "can't" in line["event"]]
        require(not faults, "the server logged a fault", *faults)
        self._logs.clear()

    def carry_out(self):
        """Let the store carry out one batch, if it can, but not yet answer it."""
        if self.trouble == "hung" or not self.app.store.has_batch:
            return False
        self.disk.trouble = self.trouble
        # A request that makes a table goes to the store more than once, so that is a weak spot.
        chance = 0.3 if self.blip_chance and self._has_made_a_table else self.blip_chance
        self._has_made_a_table = False
        if not self.trouble and self.rng.random() < chance:
            self.disk.trouble = self.rng.choice(BLIPS)
            self.note(f"for one batch, the store is {self.disk.trouble}")
            self.begin_outage(is_owed=False).end = self.clock.unix_ms()
            self.counts["blips"] += 1
        self.app.store.carry_out_one()
        self.disk.trouble = None
        return True

    def answer(self):
        self.app.store.answer()
        self.drain()

    def settle(self):
        """Go on until only time could change anything, and check that nothing is stuck."""
        for _ in range(5000):
            self.answer()
            if closed := [link for link in self.links if link.is_closed]:
                self.disconnect(closed[0])
            elif not self.carry_out():
                break
        else:
            require(False, "the server never comes to rest")
        if self.trouble != "hung" and not self.app.tasks.stopping:
            self.progress.check()

    def wait(self, seconds):
        end, began = self.clock.now + seconds, self.clock.unix_ms()
        self.settle()
        while self.clock.fire_next(end):
            # Timers that are due together fire before the store has done anything.
            while self.clock.fire_next(self.clock.now):
                pass
            self.settle()
        self.settle()
        outage = self._store_outage
        if outage and not outage.owed_from and seconds > LONGEST_UNNOTICED:
            outage.owed_from = outage.noticed_at = began + 1000 * LONGEST_UNNOTICED

    def _note_stored(self, commits):
        for code, before, after in self.ledger.read():
            self.note(f"{code} stored {after.progress.seq} {sorted(after.events)}")
            self.counts["changes"] += 1
            self.counts.update(after.events & {"finished", "timed_out", "undone"})
            self.timekeeper.follow(code, before, after)
            self.progress.follow(code, before, after)
        self._has_made_a_table = any(commit.new_table for commit in commits)
        for commit in commits:
            for sent, kind, thing in self._blame.effects(commit):
                self.effects.stored(sent, kind, thing, commit.code)

    def _note_failed_write(self):
        outage, now = self._store_outage, self.clock.unix_ms()
        if outage and not outage.owed_from:
            # Until a store that hangs has made a write time out, it is only slow.
            outage.owed_from = now if self.trouble == "hung" else outage.start
            outage.noticed_at = now
