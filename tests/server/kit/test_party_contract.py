"""The contract suite holds open answers, teams and a prompt's own time to their rules."""

from dataclasses import replace

import msgspec
import pytest

from tableside_server.kit import Objection, Result
from tableside_server.kit.contract import BrokenContract, check_table
from tests.support import parley
from tests.support.parley import PARLEY, Bid


def asking(**changes):
    def prompt(state, seat):
        asked = parley.prompt(state, seat)
        fields = {name: make(state) for name, make in changes.items()}
        return asked and msgspec.structs.replace(asked, **fields)

    return {"prompt": prompt}


def bidding(also):
    def apply(state, seat, move):
        if isinstance(move, Bid):
            also(state, seat, move)
        parley.apply(state, seat, move)

    return {"apply": apply}


def refuse(reason):
    raise Objection(reason, word="")


def highest(state):
    return max(filter(None, state.bids), default=0)


FAULTS = {
    "Leak: the answer": asking(seconds=lambda state: 30 + highest(state)),
    "default is not one of": asking(default=lambda state: Bid(1)),
    "none of its moves has": asking(open=lambda state: {"colour": parley.Text(3)}),
    "no text for objection.odd": bidding(lambda state, seat, move: move.amount and refuse("odd")),
    "objection to .* tells": bidding(
        lambda state, seat, move: 0 < move.amount < highest(state) and refuse("taboo")
    ),
    "secret 'bid' shows": bidding(
        lambda state, seat, move: move.amount and state.tell("suggested", seat=seat, word="")
    ),
    "does not apply": bidding(lambda state, seat, move: 1 / (move.amount - 5000)),
    "part of a team": {
        "result": lambda state: (won := parley.result(state)) and Result([0], won.scores)
    },
}


def test_parley_keeps_the_contract():
    for seats in (2, 5):
        check_table(PARLEY, seats, {}, games=2)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught(fault):
    with pytest.raises(BrokenContract, match=fault):
        check_table(replace(PARLEY, **FAULTS[fault]), 4, {}, games=3)
