"""A process that searches for bots: a job in on its input, the move's index out.

It ends with its input, and so with the server, however that ends.
"""

import os
import signal
import sys
from random import Random

import msgspec
from msgspec import Struct

from tableside_server.bots.choosing import choose
from tableside_server.bots.search import Budget
from tableside_server.kit.match import Match
from tableside_server.kit.registry import game_with


class Job(Struct, frozen=True):
    game: str
    pack: bytes
    seats: int
    state: bytes
    """The state is already redealt, so no secret ever reaches this process."""
    seat: int
    seconds: float
    level: str


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a game prints must not pass for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin.buffer:
        job = msgspec.json.decode(line, type=Job)
        game = game_with(job.game, job.pack)
        match = Match.load(game, game.pack, job.seats, job.state)
        prompt = match.prompts[job.seat]
        assert prompt is not None
        move = choose(job.level, match, job.seat, Random(), Budget(job.seconds))
        print(prompt.moves.index(move), file=answers)


if __name__ == "__main__":
    main()
