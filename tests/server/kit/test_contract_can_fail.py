"""Each game here is Showdown with one thing wrong, and the contract suite must name that thing."""

import random
from dataclasses import replace

import pytest
from msgspec.structs import replace as but

from tableside_server.kit import Earning, Prompt, Result, ScoreLine, contract
from tableside_server.kit.contract import BrokenContract, check_game
from tableside_server.kit.lesson import Lesson, Step
from tests.support import showdown
from tests.support.showdown import SHOWDOWN


def showing(note):
    return {"public": lambda state: but(showdown.public(state), note=note(state))}


def also(deed):
    def apply(state, seat, move):
        showdown.apply(state, seat, move)
        deed(state, seat)

    return {"apply": apply}


def prompting(change):
    def prompt(state, seat):
        honest = showdown.prompt(state, seat)
        return honest and change(honest, state, seat)

    return {"prompt": prompt}


def refuse_the_higher_card(state, seat, move):
    assert move.card == min(state.hands[seat])
    showdown.apply(state, seat, move)


def redeal_without_forgetting(state, viewer, rng):
    old_deck = list(state.deck)
    showdown.redeal(state, viewer, rng)
    state.deck.sort(key=lambda card: card in old_deck)


def set_up_at_random(setup):
    state = showdown.set_up(setup)
    random.shuffle(state.deck)
    return state


def rearm(state, seat):
    state.deck[:0] = state.spent
    state.spent.clear()
    state.rounds_left = 3


def trade_unnoticed(state, seat):
    state.hands[seat][0], state.deck[0] = state.deck[0], state.hands[seat][0]


def blurt_after_a_reveal(state, seat):
    state.reveal()
    (card,) = state.draw(state.deck, 1)
    state.tell("laid", seat=seat, drawn=card)
    state.deck.append(card)


def ending_with(result):
    return {"result": lambda state: showdown.result(state) and result(state)}


def earning(points, source="points", **more):
    def earnings(state, viewer):
        return [
            Earning(seat, source, points(state, seat), **more) for seat in range(len(state.hands))
        ]

    return {"earnings": earnings}


def scored(state, seat):
    return state.scores[seat]


FAULTS = {
    "explains points by a hand": (earning(lambda s, seat: sum(s.hands[seat])), "Leak: `earnings`"),
    "explains too many points": (earning(lambda s, seat: s.scores[seat] + 1), "do not add up"),
    "has points pending at the end": (earning(scored, pending=True), "points are pending"),
    "has no text for a reason": (earning(scored, reason="odd"), "earned.odd"),
    "shows the top card": (showing(lambda state: state.deck[-1]), "apart, by public.note"),
    "shows the seed": (showing(lambda state: state.chance.seed.hex()), "can tell a redeal apart"),
    "shows a neighbour's hand": (
        {"private": lambda state, seat: showdown.private(state, seat - 1)},
        "can tell a redeal apart",
    ),
    "waits only for those with an even card": (
        prompting(lambda p, state, seat: but(p, optional=seat and state.hands[seat][0] % 2)),
        "can tell a redeal apart",
    ),
    "puts the top card in a prompt": (
        prompting(lambda prompt, state, _: but(prompt, args={"top": state.deck[-1]})),
        "can tell a redeal apart",
    ),
    "tells everyone the top card": (
        also(lambda state, seat: state.tell("laid", seat=seat, top=state.deck[-1])),
        "events of .* tell",
    ),
    "tells everyone the card that was laid": (
        also(lambda state, seat: state.tell("laid", seat=seat, card=state.laid[seat])),
        "answer to the secret 'lay' shows",
    ),
    "tells everyone a card that is drawn after a reveal": (
        also(blurt_after_a_reveal),
        "events of .* tell",
    ),
    "shuffles with luck of its own": ({"set_up": set_up_at_random}, "One seed set up two games"),
    "takes a card without a barrier": (also(trade_unnoticed), "without a barrier"),
    "redeals nothing": ({"redeal": lambda *_: None}, "No redeal ever changed the secret"),
    "redeals with a memory": ({"redeal": redeal_without_forgetting}, "depends on the secrets"),
    "names a secret that never varies": (
        {"hidden": lambda state, viewer: {"spent": state.spent}},
        "No redeal ever changed the secret 'spent'",
    ),
    "loses a card": (also(lambda state, _: state.deck.pop(0)), "Components were not kept"),
    "lists a move that fails": ({"apply": refuse_the_higher_card}, "does not apply"),
    "lists a move twice": (prompting(lambda p, *_: but(p, moves=p.moves * 2)), "twice"),
    "lists no moves": (prompting(lambda p, *_: but(p, moves=[])), "has 0 moves"),
    "waits for nobody": (prompting(lambda p, *_: but(p, optional=True)), "waits for nobody"),
    "never ends": (also(rearm), "has not ended"),
    "holds what can't be saved": (
        also(lambda state, _: setattr(state, "spent", tuple(state.spent))),
        "saved game played on differently|Saving and loading",
    ),
    "shows a float": (showing(lambda state: 2.0), "holds a float"),
    "has no text for a prompt": (prompting(lambda p, *_: Prompt("odd", p.moves)), "prompt.odd"),
    "has no text for an event": (also(lambda state, _: state.tell("odd")), "event.odd"),
    "has a text with an unknown field": (also(lambda state, _: state.tell("laid")), "{seat}"),
    "forgets a score": (ending_with(lambda state: Result([0], [1])), "a score for each seat"),
    "adds up wrongly": (
        ending_with(lambda s: Result([0], s.scores, [ScoreLine("x", [-1] * len(s.scores))])),
        "does not add up",
    ),
}


def test_the_honest_game_passes():
    check_game(SHOWDOWN, games=5)
    check_game(replace(SHOWDOWN, **earning(scored)))


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        ([Step(move={"card": 99})], "Step 1 .* not legal"),
        ([Step(move={"action": "lay"})], "fits 2 moves"),
        ([Step(seat=3, move={"action": "lay"})], "who is not asked"),
        ([], "lesson.done, which has no text"),
    ],
)
def test_a_stranded_lesson_is_caught(steps, complaint):
    game = replace(SHOWDOWN)
    vars(game)["lesson"] = Lesson(deal=1, seats=2, steps=[*steps, Step(say=["done"])])
    with pytest.raises(BrokenContract, match=complaint):
        check_game(game)


@pytest.mark.parametrize(("changes", "complaint"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_game_is_caught(changes, complaint, monkeypatch):
    monkeypatch.setattr(contract, "MAX_STEPS", 500)
    with pytest.raises(BrokenContract, match=complaint):
        check_game(replace(SHOWDOWN, **changes))
