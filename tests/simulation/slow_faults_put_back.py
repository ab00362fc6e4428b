"""Faults that the server once had. Each is put back, and the simulation must find it."""

import re

import pytest
from msgspec.structs import replace

from tableside_server.rooms.outages import Outages
from tableside_server.storage.store import Store
from tableside_server.tables import clocks, seating
from tableside_server.tables.table import Table
from tests.simulation.simulation import seeds, simulate


def undo_gives_a_fresh_deadline(patch):
    undo = Table.undo

    def faulty(table, seat):
        if table.undoer == seat:
            table.progress.undo_deadlines[-1] = None
        return undo(table, seat)

    patch.setattr(Table, "undo", faulty)


def undo_forgets_that_the_clock_was_lengthened(patch):
    reset = clocks.reset

    def faulty(record, progress, now):
        old = progress.undo_deadlines
        reset(record, progress, now)
        pairs = zip(old, progress.undo_deadlines, strict=True)
        progress.undo_deadlines = [new and min(due or new, new) for due, new in pairs]

    patch.setattr(clocks, "reset", faulty)


def an_outage_is_not_given_back(patch):
    patch.setattr(Outages, "lost_since", lambda *_: 0)


def leaving_with_a_lingering_link_brings_no_bot(patch):
    def faulty(table, seat, others_linger):
        return None if others_linger else seating.hand_to_bot(table, seat)

    patch.setattr(seating, "leave_game", faulty)


def a_rematch_is_two_commits(patch):
    commit = Store.commit

    def faulty(store, work, done):
        def store_the_rest(error):
            return done(error) if error else commit(store, replace(work, new_table=None), done)

        if work.new_table and work.save:
            commit(store, replace(work, save=None, receipt=None), store_the_rest)
        else:
            commit(store, work, done)

    patch.setattr(Store, "commit", faulty)


SYMPTOMS = {
    undo_gives_a_fresh_deadline: "a clock gained time",
    undo_forgets_that_the_clock_was_lengthened: "a clock lost time",
    an_outage_is_not_given_back: "a clock lost time",
    leaving_with_a_lingering_link_brings_no_bot: "a leaver's seat got no bot",
    a_rematch_is_two_commits: "refused, yet changed something\n.*'rematch'",
}


def failures():
    for seed in seeds(range(30)):
        try:
            simulate(seed)
        except AssertionError as failure:
            yield str(failure)


@pytest.mark.parametrize("put_back", SYMPTOMS)
def test_the_simulation_finds(put_back, monkeypatch):
    """A fault can show in several ways, and an earlier seed may show it in another."""
    put_back(monkeypatch)
    symptom = re.compile(rf"SEED=\d+: .*{SYMPTOMS[put_back]}")
    found = next(filter(symptom.match, failures()), None)
    assert found
    print(found.splitlines()[0])
