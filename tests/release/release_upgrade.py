"""The upgrade of a store that the release wrote, and what the release then makes of it."""

import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from threading import Event

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.release.comparing import assert_kept
from tests.release.installation import FLAT_OUT, fetch
from tests.release.player import make_a_move, play_to_the_end, player
from tests.release.stored_tables import (
    StoredTable,
    check_whole,
    new_table,
    remember,
    returning,
    write_waiting_table,
)
from tests.support.format_1 import Place

SHORT_GAME = "story-of-stories"
BUSY_TABLES = 4


def write_table_that_forgot(address):
    rng = Random(1)
    while True:
        with new_table(address, "hiizuru", options={"notes": False}) as players:
            players[0].ok("start")
            while make_a_move(players, rng) and not players[0].table["result"]:
                if players[0].history()[0]["seq"] > 0:
                    return remember(address, players)


def write_timed_table_with_an_undo(address):
    """Gives its deadlines too."""
    rng = Random(1)
    while True:
        with new_table(address, SHORT_GAME, clock=3600) as players:
            ann = players[0]
            ann.ok("start")
            while not ann.table["result"]:
                before = ann.view["public"]
                make_a_move(players, rng)
                if ann.table["undo"] is not None:
                    stored = remember(address, players, public_before_last_move=before)
                    return stored, ann.table["clock"]["deadlines"]


def check_deadlines(table, released, seconds_since):
    """They may be put back by the time for which no server ran, and no more."""
    assert any(released)
    for now, then in zip(table["clock"]["deadlines"], released, strict=True):
        assert now is None if then is None else 0 <= now - then <= 1000 * seconds_since


def check_refuses_to_start(old, flags):
    command = [old.command, "serve", "--port=0", *flags]
    options = {"env": old.environment(), "cwd": old.home, "timeout": 30}
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 1
    assert "a newer Tableside wrote it (format 2)" in " ".join(done.stderr.split())


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_what_format_1_kept_in_other_ways_survives_two_starts(kind, old, new, request):
    place = Place(old.home / "games")
    if kind == "postgresql":
        place = Place(url=request.getfixturevalue("database"))
    flags = [*FLAT_OUT, f"--database={place.url}" if place.url else f"--data={place.folder}"]
    began = time.monotonic()
    with old.serving(*flags) as address:
        forgetful = write_table_that_forgot(address)
        timed, deadlines = write_timed_table_with_an_undo(address)
        unwanted = write_waiting_table(address, SHORT_GAME).code
        assert new.run("admin", "close", unwanted, flags[-1]) == f"Table {unwanted} is closed.\n"
    assert place.contents()[0] == 1
    start = forgetful.sights[0]["history"][0]

    with new.serving(*flags) as address:
        check_whole(address, forgetful)
        with returning(address, forgetful) as players:
            make_a_move(players, Random(1))
            moved_on = remember(address, players)
        with returning(address, timed) as players:
            check_deadlines(players[0].table, deadlines, time.monotonic() - began)

    with new.serving(*flags) as address:
        check_whole(address, moved_on)
        with returning(address, moved_on) as (ann, _):
            # The move may have ended another loop, or the game.
            assert ann.history()[0]["seq"] >= start["seq"] or ann.table["result"]
        with returning(address, timed) as players:
            check_deadlines(players[0].table, deadlines, time.monotonic() - began)
            players[0].catch_up(players[players[0].table["undo"]].ok("undo")["seq"])
            assert_kept(timed.public_before_last_move, players[0].view["public"])

    upgraded = place.contents()
    check_refuses_to_start(old, flags)
    assert place.contents() == upgraded
    if place.folder:
        go_back(place.folder)
        with old.serving(*flags) as address:
            check_whole(address, forgetful)


def go_back(folder):
    """As docs/hosting.md says."""
    (aside := folder / "format-2").mkdir()
    for name in ("tableside.db", "tableside.db-wal", "tableside.db-shm"):
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    shutil.copy(folder / "tableside.db.format-1", folder / "tableside.db")


@dataclass
class Load:
    """Two players, who play game after game until the node refuses them something."""

    tables: list = field(default_factory=list)
    """Each is a table, and the moves that were acknowledged at it."""
    under_way: Event = field(default_factory=Event)

    def play(self, address, rng):
        # The release hangs up instead if it has made a table, and then can't enter it.
        endings = "unavailable|Reconnect to see what was stored"
        with pytest.raises((AssertionError, ConnectionClosedError), match=endings):  # noqa: PT012
            while True:
                with new_table(address, SHORT_GAME) as players:
                    stored = StoredTable(players[0].table["code"], [p.token for p in players], [])
                    self.tables.append((stored, moves := []))
                    players[0].ok("start")
                    while move := make_a_move(players, rng):
                        moves.append(move)
                        self.under_way.set()

    def check_at(self, address):
        for stored, moves in self.tables:
            with returning(address, stored) as players:
                if players[0].table["status"] == "open":
                    players[0].ok("start")
                play_to_the_end(players, Random(0))
                steps = {step["seq"]: step for step in players[0].history(everything=True)}
            for move in moves:
                step = steps[move["seq"]]
                assert (step["seat"], step["move"]) == (move["seat"], move["request"]["move"])


def test_a_node_of_the_release_that_runs_through_the_upgrade_does_no_harm(old, new, database):
    place, flags = Place(url=database), [*FLAT_OUT, "--database", database]
    with old.serving(*flags) as address:
        ownerless = write_waiting_table(address, SHORT_GAME)

    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(BUSY_TABLES))
        old_node = stack.enter_context(old.serving(*flags))
        quiet = stack.enter_context(new_table(old_node, SHORT_GAME))
        quiet[0].ok("start")
        make_a_move(quiet, Random(1))
        quiet_table = remember(old_node, quiet)
        talker = stack.enter_context(new_table(old_node, SHORT_GAME))[0]
        creator = stack.enter_context(player(old_node, "Creator"))
        taker = stack.enter_context(player(old_node, "Ann", token=ownerless.tokens[0]))
        loads = [Load() for _ in range(BUSY_TABLES)]
        playing = [threads.submit(it.play, old_node, Random(n)) for n, it in enumerate(loads)]
        assert all(load.under_way.wait(30) for load in loads)
        assert not any(each.done() for each in playing)
        assert fetch(old_node, "/healthz")[0] == 200

        new_node = stack.enter_context(new.serving(*flags))
        for each in playing:
            each.result(30)
        upgraded = place.games()
        mover = quiet[quiet[0].table["waiting"][0]]
        prompt = mover.view["prompt"]
        refusals = [
            mover.ask("move", prompt=prompt["id"], move=prompt["moves"][0]),
            talker.ask("chat", text="Anyone there?"),
            creator.ask("create", game=SHORT_GAME, seats=2),
            taker.ask("join", table=ownerless.code),
        ]
        assert [reply.get("code") for reply in refusals] == ["unavailable"] * len(refusals)
        with pytest.raises(AssertionError, match=r"hello.*unavailable"):
            stack.enter_context(player(old_node, "Newcomer"))
        assert place.games() == upgraded

        check_whole(new_node, ownerless)
        check_whole(new_node, quiet_table)
        for load in loads:
            load.check_at(new_node)
        deadline = time.monotonic() + 30  # Its lease has to run out first.
        while fetch(old_node, "/healthz")[0] != 503:
            assert time.monotonic() < deadline
        assert fetch(new_node, "/healthz")[0] == 200
