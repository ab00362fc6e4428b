"""`make test-screens` tries every game in every way. `make test-slow` has time for one way each."""

import os


def in_turn(number, ways):
    return ways if os.environ.get("EVERY_SCREEN") else [ways[number % len(ways)]]


def games_in_turn(games, ways):
    """Pair each game with its ways, for `parametrize`."""
    return [(game, *way) for number, game in enumerate(games) for way in in_turn(number, ways)]
