"""The action phase: playing, passing and discarding."""

from tableside_server.games.petrichor import actions, events, payment, voting
from tableside_server.games.petrichor.field import settle_clouds
from tableside_server.games.petrichor.moves import EndTurn, Keep, Pass, Payment, StopRain
from tableside_server.games.petrichor.state import State
from tableside_server.kit import Prompt, clockwise, question

HAND_LIMIT = 4


@question("turn")
def ask_turn(state: State) -> Prompt:
    plays = payment.first_actions(state)
    if state.passed is not None:
        return Prompt("last_turn", [*plays, Pass("keeps_hand")], {"seat": state.passed})
    gets_marker = marker_goes_to(state, state.active) == state.active
    return Prompt("turn", [*plays, Pass("gets_marker" if gets_marker else "gives_marker")])


@question("extra")
def ask_extra(state: State) -> Prompt:
    return Prompt("extra", [EndTurn(), *payment.extra_actions(state)])


@question("action")
def ask_action(state: State) -> Prompt:
    assert state.played
    does = payment.what_it_does(state, state.played)
    moves = actions.ways_to(state, state.played)
    return Prompt("action", moves, {"weather": state.played, "does": does})


@question("second_rain")
def ask_second_rain(state: State) -> Prompt:
    return Prompt("second_rain", [*actions.ways_to(state, "rain"), StopRain()])


def play(state: State, move: Payment) -> None:
    """Pay the cards for a weather, and begin its action (P5-P8)."""
    cards = payment.cards_paid(move)
    for card in cards:
        state.players[state.active].hand.remove(card)
    state.discard += cards
    state.played, state.extra_taken = move.weather, state.step == "extra"
    usual = events.Played if len(cards) == 1 else events.PlayedPair
    event = events.PlayedExtra if state.extra_taken else usual
    state.tell(event(state.active, move.weather, cards))
    if actions.ways_to(state, move.weather):
        state.step = "action"
    else:
        state.tell(events.NoAction(state.active, move.weather))
        state.step = "vote"


def act(state: State, move: actions.Action) -> None:
    if actions.act(state, move):
        settle_clouds(state)
        state.step, state.rained_on = "vote", None


def vote(state: State, move: voting.Ballot) -> None:
    voting.cast(state, move)
    state.played = None
    # P6. Only the size of the hand may decide whether to ask: its cards are secret.
    could_pay = len(state.players[state.active].hand) >= 2
    if could_pay and state.passed is None and not state.extra_taken:
        state.step = "extra"
    else:
        end_turn(state)


def marker_goes_to(state: State, passer: int) -> int:
    if passer == state.start_player and state.seats > 2:
        return (passer - 1) % state.seats
    return passer


def pass_turn(state: State) -> None:
    """Pass for the active player (P15)."""
    seat, hand = state.active, state.players[state.active].hand
    if state.passed is None:
        state.passed, state.start_player = seat, marker_goes_to(state, seat)
        state.queue = clockwise(seat, state.seats)[1:]
        state.tell(events.PassedFirst(seat, count=len(hand), start_seat=state.start_player))
        state.discard += hand
        hand.clear()
    else:
        state.tell(events.Passed(seat))
    end_turn(state)


def end_turn(state: State) -> None:
    if state.passed is None:
        state.step, state.active = "turn", (state.active + 1) % state.seats
    elif state.queue:
        state.step, state.active = "turn", state.queue.pop(0)
    else:
        await_discards(state)


def await_discards(state: State) -> None:
    too_many = any(len(player.hand) > HAND_LIMIT for player in state.players)
    state.step = "discard" if too_many else "count_votes"


@question("discard")
def ask_discard(state: State, seat: int) -> Prompt | None:
    """Ask a player who is over the hand limit which cards to keep (P16)."""
    hand = state.players[seat].hand
    if len(hand) <= HAND_LIMIT:
        return None
    keeps = [Keep(*cards) for cards in payment.handfuls(hand, HAND_LIMIT)]
    return Prompt("discard", keeps, secret=True)


def keep(state: State, seat: int, move: Keep) -> None:
    player, kept = state.players[seat], [move.first, move.second, move.third, move.fourth]
    for card in kept:
        player.hand.remove(card)
    state.tell(events.Discarded(seat, count=len(player.hand)))
    state.discard += player.hand
    player.hand = kept
    await_discards(state)
