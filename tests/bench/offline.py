"""Moves a second through the offline API, in process time.  python -m tests.bench.offline"""

import time
from random import Random

from tableside_server import offline
from tableside_server.kit.registry import installed_games

SECONDS = 1


def moves_a_second(name, with_view):
    """Play whole random games for two. Dealing them is part of the time."""
    rng, moves, began = Random(1), 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        game = offline.start(name, rng.getrandbits(32), seats=2)
        while waiting := game.waiting:
            seat = waiting[0]
            listed = game.view(seat)["prompt"]["moves"] if with_view else game.moves(seat)
            game.move(seat, rng.choice(listed))
            moves += 1
    return moves / spent


def calls_a_second(call):
    calls, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS / 4:
        call()
        calls += 1
    return calls / spent


def main():
    print("| Game | Moves | Moves, each with the mover's view | Copies | Redeals |")
    for name, rules in installed_games().items():
        game = offline.start(name, 1, seats=2)
        rates = [moves_a_second(name, with_view) for with_view in (False, True)]
        rates += map(calls_a_second, [game.copy, lambda game=game: game.redeal(0)])
        print(f"| {rules.title} |", *(f"{round(rate, -2):,.0f} |" for rate in rates))


if __name__ == "__main__":
    main()
