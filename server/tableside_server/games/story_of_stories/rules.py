"""The set-up, the turn and the year."""

from tableside_server.games.story_of_stories import cards, events
from tableside_server.games.story_of_stories.moves import (
    Action,
    Discard,
    Draw,
    Pass,
    Place,
    Storm,
    Swap,
    Witch,
)
from tableside_server.games.story_of_stories.state import (
    ACTIONS_A_TURN,
    CARDS_A_DRAW,
    HAND_LIMIT,
    LAND_SIZE,
    LAST_SPACE,
    SEASONS,
    SPACES_A_SEASON,
    STARTING_HAND,
    Card,
    Pack,
    Player,
    Season,
    State,
)
from tableside_server.kit import Result, Setup, ranked


def set_up(setup: Setup[Pack]) -> State:
    """Set up a game (S1-S3)."""
    state = State(
        pack=setup.pack, chance=setup.chance, storm_is_free=setup.options["storm"] == "free"
    )
    state.deck = [kind for kind, count in setup.pack.cards.items() for _ in range(count)]
    state.shuffle(state.deck)
    for _ in range(setup.seats):
        hand = state.draw(state.deck, STARTING_HAND)
        state.players.append(Player(hand, notebooks={season: [] for season in SEASONS}))
    state.lands = {season: state.draw(state.deck, LAND_SIZE) for season in SEASONS}
    if setup.pack.storm:
        state.deck.append("storm")
        state.shuffle(state.deck)
    state.leader = state.active = state.roll(range(setup.seats))
    begin_season(state)
    return state


def apply(state: State, seat: int, move: Action | Discard) -> None:
    match move:
        case Storm() if state.storm_is_free:
            cards.play_storm(state, seat)
        case Place(card, notebook) if state.drawn:
            place(state, card, notebook, source=state.drawn)
        case Discard(card):
            cards.discard(state, card)
            state.tell(events.Discarded(seat, card))
        case _:
            state.actions_left -= 1
            act(state, move)

    # S5: the turn is not over until the hand is down to its limit.
    acting = state.actions_left > 0 or state.drawn
    if not acting and len(state.players[state.active].hand) <= HAND_LIMIT:
        collect(state)
        next_turn(state)


def act(state: State, move: Action) -> None:
    """Carry out one action (S4)."""
    seat, player = state.active, state.players[state.active]
    match move:
        case Draw():
            drawn = state.draw(state.deck, CARDS_A_DRAW, state.discard)
            player.hand += drawn
            state.tell(events.Drew(seat, count=len(drawn)))
            state.whisper(seat, events.Got(cards=sorted(drawn)))
        case Pass():
            state.tell(events.Passed(seat))
        case Place(card, notebook):
            place(state, card, notebook, source=player.hand)
        case Swap(card, notebook, take):
            cards.exchange(player.hand, card, player.notebooks[notebook], take)
            state.tell(events.Swapped(seat, card, notebook, take))
        case Witch(count):
            cards.use_witch(state, count)
        case Storm():
            cards.play_storm(state, seat)
        case _:
            cards.use_to_exchange(state, move)


def place(state: State, card: Card, notebook: Season, source: list[Card]) -> None:
    source.remove(card)
    state.players[state.active].notebooks[notebook].append(card)
    state.tell(events.Placed(state.active, card, notebook))


def matches(notebook: list[Card], land: list[Card]) -> bool:
    return any(card in land for card in notebook)


def collectable(state: State, seat: int) -> list[Card]:
    """List the cards to collect (S6). Every season reached so far must match, or there are none."""
    notebooks, seasons = state.players[seat].notebooks, state.seasons_reached
    if not all(matches(notebooks[season], state.lands[season]) for season in seasons):
        return []
    return [card for season in seasons for card in notebooks[season]]


def collect(state: State) -> None:
    if not (taken := collectable(state, state.active)):
        return
    player = state.players[state.active]
    player.collected += taken
    player.hauls.append((state.space, len(taken)))
    for season in state.seasons_reached:
        player.notebooks[season].clear()
    state.tell(events.Collected(state.active, count=len(taken), total=len(player.collected)))


def next_turn(state: State) -> None:
    """Pass the turn on, and end the round or the game if everyone has played (S7, S8)."""
    seats = len(state.players)
    following = (state.active + 1) % seats
    if following != state.leader:
        state.active = following
    elif state.space == LAST_SPACE:
        state.over = True
        return
    else:
        state.space += 1
        state.tell(events.Travelled(state.space))
        if state.space % SPACES_A_SEASON == 1:
            state.leader = (state.leader - 1) % seats
            begin_season(state)
        state.active = state.leader
    state.actions_left = ACTIONS_A_TURN


def begin_season(state: State) -> None:
    season = state.seasons_reached[-1]
    card, other_card = state.lands[season]
    state.reveal(card, other_card)
    state.tell(events.SeasonBegan(season, seat=state.leader, card=card, other_card=other_card))


def result(state: State) -> Result | None:
    if not state.over:
        return None
    scores = [len(player.collected) for player in state.players]
    return Result(ranked(scores), scores)
