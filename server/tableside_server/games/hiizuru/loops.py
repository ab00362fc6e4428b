"""The set-up, the turning back of time, and the end."""

from tableside_server.games.hiizuru import events, exploring
from tableside_server.games.hiizuru.attacks import printed_power
from tableside_server.games.hiizuru.moves import ChooseHero
from tableside_server.games.hiizuru.pack import FACES, ONI_TO_BEAT, Pack
from tableside_server.games.hiizuru.state import Player, State, Tile
from tableside_server.kit import Prompt, Result, Setup, answer, question

LOOPS = 3


def set_up(setup: Setup[Pack]) -> State:
    """Set up a game (H1-H5)."""
    pack = setup.pack
    state = State(
        pack=pack,
        chance=setup.chance,
        difficulty=setup.options["difficulty"],
        notes=setup.options["notes"],
        players=[Player(pack.map.village) for _ in range(setup.seats)],
        unused_oni=list(pack.oni),
    )
    tiles = [
        *(Tile("companion", card) for card in pack.unique_companions),
        *(Tile("item", card) for card in pack.items),
        *(Tile("poison", poison=amount) for amount in pack.poison_tiles),
        *[Tile("blank")] * pack.blank_tiles,
    ]
    state.shuffle(tiles)
    spaces = [space.name for space in pack.map.spaces if space.name != pack.map.village]
    state.tiles = dict(zip(spaces, tiles, strict=True))
    state.shuffle(state.unused_oni)
    state.oni = state.draw(state.unused_oni, ONI_TO_BEAT)
    lay_out_cards(state)
    state.start_player = state.active = state.roll(range(setup.seats))
    state.tell(events.FirstOni(oni=state.oni[0], strength=state.strength(state.oni[0])))
    return state


def lay_out_cards(state: State) -> None:
    """Shuffle the companions, and fill the encounter area (H3)."""
    state.aside = [*state.pack.unique_companions, *state.pack.items]
    state.deck, state.slots = list(state.pack.companions), [None] * len(FACES)
    state.shuffle(state.deck)
    for face in FACES:
        exploring.fill_slot(state, face)


@question("heroes")
def ask_hero(state: State) -> Prompt:
    taken = [player.hero for player in state.players]
    moves = [
        ChooseHero(name, hero.kind, printed_power(hero), hero.kb)
        for name, hero in state.pack.heroes.items()
        if name not in taken
    ]
    return Prompt("hero", moves)


@answer
def choose_hero(state: State, move: ChooseHero) -> None:
    player = state.players[state.active]
    player.hero, player.kb = move.hero, move.kb
    state.tell(events.ChoseHero(state.active, move.hero))
    state.active = (state.active + 1) % len(state.players)
    if state.active == state.start_player:
        exploring.begin_round(state)


def lose_fight(state: State) -> None:
    """Lose the fight, which ends the loop or the game (H14, H16)."""
    oni = state.oni[state.beaten]
    state.tell(events.Stands(oni, short=state.strength(oni) - state.total))
    for trait in state.pack.oni[oni].traits:
        if trait.does == "weak":
            state.tell(events.Lesson(oni, trait.kind, trait.amount))
    if state.loop == LOOPS:
        state.step = "over"
        state.reveal(state.seen_before, state.known_oni)
        state.tell(events.Lost())
    else:
        turn_back_time(state)


def turn_back_time(state: State) -> None:
    """Begin the next loop (H15)."""
    if not state.notes:
        state.forget()
    state.seen_before = sorted({*state.seen_before, *state.face_up})
    state.met_before = max(state.met_before, state.beaten + 1)
    state.players = [
        Player(
            state.pack.map.village, player.hero, state.pack.heroes[player.hero].kb + state.beaten
        )
        for player in state.players
        if player.hero
    ]
    state.tell(events.TimeTurns(loop=state.loop + 1, count=state.beaten))
    state.loop, state.round = state.loop + 1, 1
    state.face_up, state.beaten, state.total = [], 0, 0
    lay_out_cards(state)
    exploring.begin_round(state)


def result(state: State) -> Result | None:
    if state.step != "over":
        return None
    seats = list(range(len(state.players)))
    return Result(seats if state.beaten == ONI_TO_BEAT else [], [state.beaten for _ in seats])
