"""One game has a secret of every sort. Its views, its redeal and its leaks are checked here."""

from dataclasses import replace
from random import Random
from typing import Annotated, Literal, NewType

import pytest
from msgspec import Struct

from tableside_server.kit import (
    AllButOwner,
    Everyone,
    GameState,
    Group,
    Hidden,
    Known,
    Number,
    Owner,
    Prompt,
    Result,
    Team,
    Teams,
    action,
    make_game,
    question,
)
from tableside_server.kit.contract import BrokenContract, check_game
from tableside_server.kit.match import Match

Card = NewType("Card", int)
Role = Literal["spy", "loyal"]
TEXTS = {"prompt.bid": "Bid.", "move.bid": "{amount}", "event.said": "{what}", "term.a": "A"}


def spies_meet(state, seat, owner):
    return seat == owner or state.roles[seat] == state.roles[owner] == "spy"


def all_in(state):
    return None not in state.bids


class Player(Struct):
    hand: Annotated[list[Card], Owner(shows="count")]
    brow: Annotated[list[Card], AllButOwner]
    shared: Annotated[list[Card], Team]

    def lead(self, state) -> Annotated[int, Everyone]:
        return len(state.deck) - len(self.hand)


class State(GameState):
    teams: Annotated[list[str], Known] = []
    players: list[Player] = []
    deck: Annotated[list[Card], Hidden(shows="count")] = []
    table: Annotated[list[Card], Everyone] = []
    row: Annotated[
        list[list[Card]], Hidden(shows="backs", until=lambda state, at: at < len(state.table))
    ] = []
    roles: Annotated[list[Role], Group(spies_meet, until=all_in)] = []
    password: Annotated[str, Group(lambda state, seat: state.roles[seat] == "spy")] = "swordfish"
    bids: Annotated[
        list[int | None], Owner(shows="set", until=all_in, anew=range(5001), mine="bid")
    ] = []
    boxed: list[Card] = []

    def set_up(self, setup):
        self.teams, self.bids = list(setup.teams), [None] * 4
        self.deck, self.roles = list(range(40)), ["spy", "spy", "loyal", "loyal"]
        self.shuffle(self.deck)
        self.shuffle(self.roles)
        self.players = [Player(*(self.draw(self.deck, n) for n in (3, 1, 1))) for _ in range(4)]
        *self.row, self.boxed = (self.draw(self.deck, 2) for _ in range(3))

    def best(self, seat) -> Annotated[int, Owner]:
        return max(self.players[seat].hand)

    @question
    def bidding(self, seat):
        if self.bids[seat] is None:
            return Prompt("bid", [self.bid(0)], open={"amount": Number(0, 5000)}, secret=True)
        return None

    @action
    def bid(self, seat, amount: int):
        self.bids[seat] = amount
        if self.bids.count(None) == 2:
            self.table += self.draw(self.deck, 1)
            self.reveal(self.table[0], self.row[0])
            self.tell("said", what=self.table[0])
        if all_in(self):
            self.reveal(self.bids, self.roles)
            self.tell("said", what=[self.bids, self.roles])

    def result(self):
        return Result([], self.bids) if all_in(self) else None


GAME = make_game(
    State, "Every secret", seats=4, teams=Teams(("a", "b")), texts={"en": TEXTS | {"term.b": "B"}}
)


def started(*bids):
    match = Match.start(GAME, GAME.pack, 4, {}, bytes(32))
    for seat, amount in enumerate(bids):
        match.play(seat, State.bid(amount))
    return match


def test_it_keeps_the_contract():
    check_game(GAME, games=4)


def test_the_public_view_has_only_what_is_marked():
    match = started(0, 70)
    assert match.public() == {
        "players": [{"hand": 3, "lead": 10}] * 4,
        "deck": 13,
        "table": match.state.table,
        "row": [match.state.row[0], [None, None]],
        "roles": [None] * 4,
        "bids": [None] * 4,
        "bids_set": [True, True, False, False],
    }
    over = started(0, 70, 5, 6)
    assert (over.public()["bids"], over.public()["roles"]) == ([0, 70, 5, 6], over.state.roles)


@pytest.mark.parametrize("seat", range(4))
def test_a_private_view_has_what_that_seat_sees(seat):
    match = started(10, 11, 12)
    players, roles = list(enumerate(match.state.players)), match.state.roles
    is_spy = roles[seat] == "spy"
    assert match.private(seat) == {
        "hand": sorted(players[seat][1].hand),
        "brow": [None if at == seat else it.brow for at, it in players],
        "shared": [it.shared if at % 2 == seat % 2 else None for at, it in players],
        "roles": [
            role if at == seat or (is_spy and role == "spy") else None
            for at, role in enumerate(roles)
        ],
        "password": "swordfish" if is_spy else None,
        "bid": [10, 11, 12, None][seat],
        "best": max(players[seat][1].hand),
    }


def test_a_redeal_pools_components_and_makes_up_the_rest():
    match = started(7777)
    twins = [match.redealt(None, Random(number)).state for number in range(30)]
    assert {card for twin in twins for card in twin.boxed} - set(match.state.boxed)
    assert all(sorted(twin.roles) == ["loyal", "loyal", "spy", "spy"] for twin in twins)
    assert all(twin.bids[0] <= 5000 and twin.bids[1:] == [None] * 3 for twin in twins)
    assert all(twin.password != "swordfish" for twin in twins)
    assert GAME.components(match.state) == dict.fromkeys(range(40), 1) | {"spy": 2, "loyal": 2}


def loyal(state):
    return state.roles.index("loyal")


LEAKS = {
    "a hand, to a neighbour": lambda state: (1, state.players[0].hand),
    "a card on a brow, to its owner": lambda state: (0, state.players[0].brow),
    "a team's card, to a rival": lambda state: (
        state.teams.index("a"),
        state.players[state.teams.index("b")].shared,
    ),
    "the roles, outside the group": lambda state: (loyal(state), state.roles),
    "a word, outside the group": lambda state: (loyal(state), state.password),
    "a pile that is only counted": lambda state: (0, state.deck[0]),
    "a bid that is only seen to be set": lambda state: (1, state.bids[:1] + state.bids[2:]),
    "a card that is still face down": lambda state: (0, state.row[1]),
    "a field with no mark": lambda state: (0, state.boxed),
}


def also(deed):
    def apply(state, seat, move):
        GAME.apply(state, seat, move)
        deed(state)

    return replace(GAME, apply=apply)


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_leak_in_a_view_is_caught(leak):
    def private(state, seat):
        return leak(state)[1] if seat == leak(state)[0] else None

    with pytest.raises(BrokenContract, match="can tell a redeal apart"):
        check_game(replace(GAME, private=private))


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_leak_in_a_whisper_is_caught(leak):
    game = also(lambda state: state.whisper(leak(state)[0], "said", what=leak(state)[1]))
    with pytest.raises(BrokenContract, match=r"events of .* tell"):
        check_game(game)


@pytest.mark.parametrize(
    "more",
    [
        lambda state: state.deck,
        lambda state: state.password,
        lambda state: state.boxed,
        lambda state: state.players[2].hand,
    ],
)
def test_an_event_that_tells_more_than_was_revealed_is_caught(more):
    with pytest.raises(BrokenContract, match="more than `reveal` named"):
        check_game(also(lambda it: it.trace.named and it.tell("said", what=more(it))), games=4)


def test_a_thing_that_is_named_may_be_told_though_it_stays_hidden():
    def peek(state):
        state.reveal(state.deck[0])
        state.tell("said", what=state.deck[0])

    check_game(also(peek))


def test_a_bare_reveal_may_tell_a_card_but_not_the_deck():
    def telling(what):
        return also(lambda state: (state.reveal(), state.tell("said", what=what(state))))

    check_game(telling(lambda state: state.deck[-2:]))
    with pytest.raises(BrokenContract, match="a whole pile that stays hidden"):
        check_game(telling(lambda state: state.deck))


def test_a_lost_card_is_caught():
    with pytest.raises(BrokenContract, match="Components were not kept") as caught:
        check_game(also(lambda state: state.deck.pop()))
    assert "no mark, so they are redealt: boxed" in caught.value.__notes__[-1]
