"""Real positions from bots' games, one for each kind of question."""

from functools import cache
from random import Random

from tableside_server.bots.choosing import choose
from tableside_server.games.petrichor.state import Order
from tableside_server.kit.match import Match
from tests.playthroughs.record import TABLES
from tests.support.playing import seed

MOST_GAMES = 12


def _run_out_of_drops(state):
    cloudy = next(name for name, tile in state.field.items() if tile.cloud)
    state.step, state.order, state.players[state.active].supply = "take_back", Order(cloudy, 2), 0
    state.field[cloudy].drops[state.active] += 1


# Bots hardly ever meet these, so each is made from a position with another prompt.
RARE = {
    "refill": ("researcher", lambda state: state.first("refill")),
    "last_tie": ("tie", lambda state: setattr(state, "round", state.rounds)),
    "take_back": ("vote", _run_out_of_drops),
}


@cache
def busiest_positions(game, seats):
    """By the prompt's key: the last state and seat with the most actions on offer."""
    found = {}
    keys = {key.removeprefix("prompt.") for key in game.texts() if key.startswith("prompt.")}
    options = [chosen for (name, _), (_, chosen) in TABLES.items() if name == game.id]
    for number in range(MOST_GAMES):
        # After a good game with each set of options, wilder ones look for the rare prompts.
        is_extra = number >= len(options)
        if is_extra and found.keys() >= keys - RARE.keys():
            break
        chosen, rng = options[number % len(options)], Random(number)
        match = Match.start(game, game.pack, seats, chosen, seed(number))
        while match.waiting:
            for seat, prompt in enumerate(match.prompts):
                variety = prompt and (len({type(move) for move in prompt.moves}), len(prompt.moves))
                if prompt and variety >= found.get(prompt.key, [variety])[0]:
                    found[prompt.key] = variety, match.state.copy(), seat
            seat = match.waiting[0]
            level = "random" if rng.random() < (0.5 if is_extra else 0.25) else "normal"
            match.play(seat, choose(level, match, seat, rng))
    positions = {key: (state, seat) for key, (_, state, seat) in found.items()}
    for key in sorted(keys - positions.keys()):
        source, change = RARE[key]
        state, seat = positions[source]
        change(state := state.copy())
        assert game.prompt(state, seat).key == key
        positions[key] = state, seat
    return positions


async def table_at(served, game, seats, state, **fields):
    """Start a table of people from that state."""
    served.start_from(game, state)
    return await served.started_table(game.id, seats, **fields)
