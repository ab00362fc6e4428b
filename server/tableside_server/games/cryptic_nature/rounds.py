"""The set-up, and whose turn it is."""

from typing import Any

from tableside_server.games.cryptic_nature import assistant, display, events, evidence, track
from tableside_server.games.cryptic_nature.moves import Arrive, Decline, EndTurn
from tableside_server.games.cryptic_nature.pack import (
    DISPLAY_SIZE,
    LEVELS,
    OPEN_REQUESTS,
    SECRET_CONTRACTS,
    TERRAINS,
    Pack,
)
from tableside_server.games.cryptic_nature.state import Player, State, TerrainTile, Token, Turn
from tableside_server.kit import Setup, answer

STARTING_COINS = (1, 2, 2, 3)


def new_game(setup: Setup[Pack]) -> State:
    """Set up a game (C1-C5)."""
    pack = setup.pack
    state = State(pack=pack, chance=setup.chance, turn=Turn(), tasks=["next_turn"])
    state.bag = [Token(kind, back) for kind, lot in pack.evidence.items() for back in lot.backs]
    state.decks = {
        level: [name for name, card in pack.cryptids.items() if card.level == level]
        for level in LEVELS
    }
    state.replaced = {level: [] for level in LEVELS}
    designs = [name for name, design in pack.terrain.designs.items() for _ in range(design.count)]
    state.piles = {kind: [TerrainTile(kind, design) for design in designs] for kind in TERRAINS}
    state.unused_contracts, requests = list(pack.contracts), list(pack.requests)
    places = list(range(setup.seats))
    piles: list[list[Any]] = [state.bag, *state.decks.values(), *state.piles.values()]
    piles += [state.unused_contracts, requests, places]
    for pile in piles:
        state.shuffle(pile)

    evidence.fill_market(state)
    evidence.scatter(state, state.market[-1])
    state.display = [display.turn_up(state, level=1) for _ in range(DISPLAY_SIZE)]
    (state.contract,) = state.draw(state.unused_contracts, 1)
    state.requests = state.draw(requests, OPEN_REQUESTS)
    for place in places:
        contracts = state.draw(state.unused_contracts, SECRET_CONTRACTS)
        row, coins = pack.starting_rows[place], STARTING_COINS[place]
        state.players.append(Player(row, coins, contracts, skills=["fly"]))
    # The board shows all of that better than a list of events would.
    state.trace.events.clear()
    state.tell(events.Order(order_seat=track.from_the_top(state)))
    return state


def free_cities(state: State) -> list[Arrive]:
    taken = [player.space for player in state.players]
    return [Arrive(city) for city in state.pack.map.cities if city not in taken]


@answer
def arrive(state: State, move: Arrive) -> None:
    state.tasks.pop(0)
    state.player.space = move.city
    state.tell(events.Arrived(state.active, move.city))


@answer
def decline(state: State, move: Decline) -> None:
    state.take_run(state.tasks[0])


@answer
def end_turn(state: State, move: EndTurn) -> None:
    if state.phase == "assistants":
        assistant.end_turn(state)
    else:
        state.first("next_turn")


def next_turn(state: State) -> None:
    """Pass the turn to the highest assistant that is now in this phase's column (C6)."""
    state.turn = Turn()
    if state.phase == "arrival":
        to_arrive = [s for s in track.from_the_top(state) if state.players[s].space is None]
        if to_arrive:
            state.active = to_arrive[0]
            state.first(
                "city", "markers", "draw_terrain", "draw_terrain", "draw_terrain", "next_turn"
            )
        else:
            begin_researchers(state)
        return

    researching = state.phase == "researchers"
    state.player.column = "right" if researching else "left"
    if (seat := track.highest_in(state, "left" if researching else "right")) is not None:
        state.active = seat
    elif researching:
        begin_assistants(state)
    elif state.round == state.last_round:
        state.phase = "over"
        state.reveal(*(player.contracts for player in state.players))
    else:
        state.round += 1
        begin_researchers(state)


def begin_researchers(state: State) -> None:
    state.phase, state.active, state.dice = "researchers", track.from_the_top(state)[0], []
    event = events.LastRound if state.round == state.last_round else events.Round
    state.tell(event(state.round))


def begin_assistants(state: State) -> None:
    """Begin the assistants' phase, and roll its dice (C22)."""
    state.phase, state.active = "assistants", track.from_the_top(state)[0]
    faces = list(state.pack.assistant_die)
    state.dice = sorted(state.roll(faces) for _ in range(len(state.players) + 1))
    state.tell(events.Assistants(state.dice))
