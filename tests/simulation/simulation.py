"""A run of the whole server, in which everything that happens follows from one seed.

To replay a failure, run the same test with the `SEED=n` that it printed.
"""

import os
from random import Random

import pytest
import structlog

from tableside_server.settings import STALL_SECONDS
from tableside_server.storage import queries
from tests.simulation.blame import Blame
from tests.simulation.failure import Broken
from tests.simulation.players import Player
from tests.simulation.seeding import seed_the_server
from tests.simulation.world import World

STEPS = 500
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def seeds(usual):
    return [int(os.environ["SEED"])] if "SEED" in os.environ else usual


def simulate(seed, steps=STEPS):
    """Give the world as the run left it, or fail with the seed and the last steps."""
    with pytest.MonkeyPatch.context() as patch, structlog.testing.capture_logs() as logs:
        seed_the_server(patch, seed)
        world = World(Random(seed), Blame(patch), logs)
        try:
            Script(world).run(steps)
        except (Broken, Exception) as error:
            steps = "\n".join(world.trace)
            raise AssertionError(f"SEED={seed}: {error}\nThe last steps:\n{steps}") from error
        finally:
            world.kill()
            world.disk.connection.close()
    return world


class Script:
    """It picks what happens next. Each seed has its own mix, from calm to stormy."""

    def __init__(self, world):
        self.world, self.rng = world, world.rng
        rng, storminess = self.rng, self.rng.choice([0.2, 1, 1, 3])
        self.players = [Player(world, name) for name in NAMES[: rng.randint(2, len(NAMES))]]
        self.haste = rng.choice([0.1, 0.5, 0.8])
        """With this chance, the next step comes while the store is still at work."""
        self.blip_chance = rng.choice([0, 0, 0.01, 0.05])
        self.weights = {
            self.request: 75,
            self.wait: 6,
            self.race_a_timer: 4,
            self.drop_a_link: 1.5,
            self.open_another_link: 2,
            self.close_a_table: 0.1,
            self.break_the_store: 0.4 * storminess,
            self.sleep: 0.3 * storminess,
            self.restart: 0.3 * storminess,
        }

    def run(self, steps):
        world, rng = self.world, self.rng
        world.start()
        world.blip_chance = self.blip_chance
        for _ in range(steps):
            world.counts["steps"] += 1
            if world.trouble and rng.random() < 0.06:
                self.mend_the_store()
                self.strike_again()
            rng.choices(list(self.weights), list(self.weights.values()))[0]()
            world.drain()
            if rng.random() >= self.haste:
                world.settle()
            elif rng.random() < 0.5:
                world.answer()
            elif not world.app.store.unanswered:
                world.carry_out()
        self.calm_down()

    def calm_down(self):
        """Leave the server well and alone for long enough that whatever is stuck shows."""
        self.mend_the_store()
        self.world.blip_chance = 0
        for link in [link for link in self.world.links if link.is_lingering]:
            self.world.disconnect(link)
        self.world.wait(20)

    def request(self):
        player = self.rng.choice(self.players)
        own = [link for link in self.world.links if link.player is player]
        usable = [link for link in own if not (link.is_closed or link.is_lingering)]
        link = self.rng.choice(usable) if usable else self.world.connect(player)
        if len(link.awaited) < 3:
            player.act(link)

    def wait(self):
        seconds = self.rng.choice([0.05, 0.3, 1, 1, 2, 4, 12])
        self.world.note(f"{seconds} s pass")
        self.world.wait(seconds)

    def race_a_timer(self):
        """Fire the next timers, and make a request before the store has dealt with them."""
        clock = self.world.clock
        self.world.settle()
        clock.fire_next(clock.now + 1)
        while clock.fire_next(clock.now):
            if self.rng.random() < 0.5:
                self.world.drain()
        self.request()

    def strike_again(self):
        """Now and then, follow one mishap with another while the server is still recovering."""
        world, rng = self.world, self.rng
        if rng.random() < 0.3:
            end = world.clock.now + 1
            for _ in range(rng.randint(1, 5)):
                world.drain()
                world.answer()
                if not world.carry_out():
                    world.clock.fire_next(end)
            world.drain()
            rng.choice([self.restart, self.restart, self.break_the_store, self.sleep])()

    def drop_a_link(self):
        if self.world.links:
            lingering = [link for link in self.world.links if link.is_lingering]
            self.world.disconnect(self.rng.choice(lingering or self.world.links))

    def open_another_link(self):
        """Open a second tab, or come back while the server still believes in the old link."""
        greeted = [link for link in self.world.links if link.is_greeted and not link.is_lingering]
        if greeted:
            old = self.rng.choice(greeted)
            old.is_lingering = self.rng.random() < 0.7
            self.world.counts["lingering"] += old.is_lingering
            self.world.connect(old.player)

    def close_a_table(self):
        if tables := self.world.ledger.standing():
            code = self.rng.choice(tables).code
            self.world.note(f"the operator closes {code}")
            queries.mark_for_closing(self.world.disk, code, True)

    def break_the_store(self):
        trouble = self.rng.choice(["full", "unreadable", "hung"])
        self.world.note(f"the store is {trouble}")
        self.world.counts["store failures"] += 1
        self.world.set_trouble(trouble)

    def mend_the_store(self):
        self.world.note("the store is well")
        self.world.set_trouble(None)

    def sleep(self):
        """Freeze the process, or suspend the machine, for long enough to be told from lag."""
        world, seconds = self.world, STALL_SECONDS + self.rng.choice([1, 10, 100])
        outage, is_frozen = world.begin_outage(is_owed=True), self.rng.random() < 0.5
        world.note(f"the server is {'frozen' if is_frozen else 'suspended'} for {seconds} s")
        world.counts["sleeps"] += 1
        if is_frozen:
            world.clock.now += seconds
        else:
            world.clock.skipped_ms += 1000 * seconds
        outage.end = world.clock.unix_ms()
        self.strike_again()

    def restart(self):
        world, is_crash = self.world, self.rng.random() < 0.7
        seconds = self.rng.choice([0, 1, 20, 20, 100, 100, 2 * 24 * 60 * 60])
        world.note(f"the server {'crashes' if is_crash else 'stops'}, and is down for {seconds} s")
        world.counts["restarts"] += 1
        if not is_crash:
            stopping = world.begin_outage(is_owed=False)
            world.stop()
            stopping.end = world.clock.unix_ms()
        world.kill()
        outage = world.begin_outage(is_owed=True)
        world.clock.now += seconds
        outage.end = world.clock.unix_ms()
        world.start()
        self.strike_again()
