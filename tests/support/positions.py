"""Real positions from bots' games, one for each kind of question."""

from functools import cache
from random import Random

from tableside_server.bots.choosing import choose
from tableside_server.kit.match import Match
from tests.playthroughs.record import TABLES
from tests.support.playing import seed


@cache
def busiest_positions(game, seats):
    """By the prompt's key: the last state and seat with the most actions on offer."""
    found = {}
    options = [chosen for (name, _), (_, chosen) in TABLES.items() if name == game.id]
    for number, chosen in enumerate(options or [{}]):
        match, rng = Match.start(game, game.pack, seats, chosen, seed(number)), Random(number)
        while match.waiting:
            for seat, prompt in enumerate(match.prompts):
                variety = prompt and (len({type(move) for move in prompt.moves}), len(prompt.moves))
                if prompt and variety >= found.get(prompt.key, [variety])[0]:
                    found[prompt.key] = variety, match.state.copy(), seat
            seat = match.waiting[0]
            level = rng.choice(["normal", "normal", "normal", "random"])
            match.play(seat, choose(level, match, seat, rng))
    return {key: (state, seat) for key, (_, state, seat) in found.items()}


async def table_at(served, game, seats, state, **fields):
    """Start a table of people from that state."""
    served.start_from(game, state)
    return await served.started_table(game.id, seats, **fields)
