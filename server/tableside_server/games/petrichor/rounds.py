"""Setting up, dealing and drafting, and the end of a round."""

from tableside_server.games.petrichor import actions, events, scoring, supply
from tableside_server.games.petrichor.moves import NewCloud, Pick
from tableside_server.games.petrichor.pack import Pack
from tableside_server.games.petrichor.state import ROUNDS, WEATHERS, Player, State, Tile, in_order
from tableside_server.kit import Prompt, Setup, question

DICE = 3

# By the number of players (P1, P3, P30).
FIELDS = {
    2: "B1 C1 A2 B2 C2 A3 B3",
    3: "A1 B1 C1 A2 B2 C2 A3 B3 C3",
    4: "A1 B1 C1 D1 A2 B2 C2 D2 A3 B3 C3 D3",
    5: "A1 B1 C1 D1 A2 B2 C2 D2 A3 B3 C3 D3 A4 B4 C4 D4",
}
CARDS_A_WEATHER = {2: 10, 3: 10, 4: 10, 5: 12}
CARDS_DEALT = {2: 7, 3: 7, 4: 6, 5: 6}


def new_game(setup: Setup[Pack]) -> State:
    """Set up a game (P1-P3)."""
    seats = setup.seats
    state = State(
        pack=setup.pack,
        chance=setup.chance,
        rounds=ROUNDS[setup.options["length"]],
        drafting=setup.options["draft"],
        players=[Player() for _ in range(seats)],
        votes={weather: [0] * seats for weather in WEATHERS},
        deck=[*WEATHERS] * CARDS_A_WEATHER[seats],
    )
    lay_field(state, at_random=setup.options["field"] == "random")
    state.shuffle(state.deck)
    state.start_player = state.roll(range(seats))
    roll_dice(state)
    return state


def lay_field(state: State, at_random: bool) -> None:
    left_out = state.pack.left_out_with_two if state.seats == 2 else []
    crops = [crop for crop in state.pack.first_game if crop not in left_out]
    if at_random:
        state.shuffle(crops)
    names = FIELDS[state.seats].split()
    for name, crop in zip(names, crops, strict=False):
        neighbours = [other for other in names if distance(name, other) == 1]
        state.field[name] = Tile(name, crop, neighbours, drops=[0] * state.seats)


def distance(tile: str, other: str) -> int:
    return sum(abs(ord(one) - ord(two)) for one, two in zip(tile, other, strict=True))


def roll_dice(state: State) -> None:
    state.dice = [state.roll(state.pack.die) for _ in range(DICE)]
    state.tell(events.Rolled(faces=[face or "harvest" for face in state.dice]))


def deal(state: State) -> None:
    """Deal the cards for a round (P3, P27, P29)."""
    state.tell(events.Round(state.round, state.rounds, seat=state.start_player))
    for player in state.players:
        pile = player.draft if state.drafting else player.hand
        pile += state.draw(state.deck, CARDS_DEALT[state.seats], state.discard)
    state.step = "draft" if state.drafting else "dealt"


@question("draft")
def ask_pick(state: State, seat: int) -> Prompt | None:
    player = state.players[seat]
    if player.has_picked:
        return None
    picks = [Pick(card, f"{card}_action") for card in dict.fromkeys(in_order(player.draft))]
    return Prompt("draft", picks, {"cards": in_order(player.draft)}, secret=True)


def pick(state: State, seat: int, move: Pick) -> None:
    picker = state.players[seat]
    picker.draft.remove(move.card)
    picker.hand.append(move.card)
    picker.has_picked = True
    state.whisper(seat, events.Picked(move.card))
    if not all(player.has_picked for player in state.players):
        return

    packs = [player.draft for player in state.players]
    for receiver, player in enumerate(state.players):
        player.draft, player.has_picked = state.hand_over(packs[receiver - 1]), False
    state.tell(events.PacksPassed(count=len(picker.draft)))
    if len(picker.draft) == 1:
        for player in state.players:
            player.hand.append(player.draft.pop())
        state.step = "dealt"


def begin_round(state: State) -> None:
    if state.seats == 2:
        # P3: the eighth card.
        state.players[1 - state.start_player].hand += state.draw(state.deck, 1, state.discard)
    state.queue = state.from_the_right() if state.round == 1 else []
    next_first_cloud(state)


def next_first_cloud(state: State) -> None:
    """Let the next player place a first cloud, or else begin the turns (P4)."""
    if state.queue:
        state.step, state.active = "first_cloud", state.queue.pop(0)
    else:
        state.step, state.active = "turn", state.start_player


@question("first_cloud")
def ask_first_cloud(state: State) -> Prompt:
    return Prompt("first_cloud", actions.new_clouds(state))


def place_first_cloud(state: State, move: NewCloud) -> None:
    supply.apply(state, move)
    next_first_cloud(state)


def end_round(state: State) -> None:
    """Harvest if that is due, and then end the round or the game (P24, P27)."""
    harvested = scoring.harvest_is_due(state)
    if harvested:
        scoring.harvest(state)
    else:
        state.tell(events.NoHarvest())
    if state.last_round:
        state.step = "over"
        return
    if harvested:
        roll_dice(state)
    state.round += 1
    state.step, state.passed = "deal", None
