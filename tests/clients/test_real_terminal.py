"""Textual's test pilot keeps our event loop. Only a real terminal gets the one that users do."""

import os

from tests.support.processes import COMMAND
from tests.support.terminal import real_terminal, start_a_quick_game


def test_the_readmes_quick_game_plays():
    with real_terminal(*COMMAND, "play", "--bots", "1", env=dict(os.environ)) as terminal:
        start_a_quick_game(terminal)
