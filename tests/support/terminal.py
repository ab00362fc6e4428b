"""A program in a real pseudo-terminal, and the screen that a person would see."""

import re
import time
from contextlib import contextmanager

import pexpect
import pyte

GIVE_UP_SECONDS = 50


class RealTerminal:
    def __init__(self, program, columns, rows):
        self._program = program
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def press(self, keys):
        self._program.send(keys)

    def shows(self, pattern):
        """Wait until the screen matches, and return the match."""
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while not (found := re.search(pattern, self.text)):
            try:
                left = max(deadline - time.monotonic(), 0)
                self._stream.feed(self._program.read_nonblocking(65536, left))
            except (pexpect.EOF, pexpect.TIMEOUT):
                raise AssertionError(f"{pattern} never came:\n{self.text}") from None
        return found

    def exit_code(self):
        self._program.expect(pexpect.EOF, GIVE_UP_SECONDS)
        self._program.close()
        return self._program.exitstatus


@contextmanager
def real_terminal(*command, env, cwd=None, columns=80, rows=24):
    name, *args = map(str, command)
    env = env | {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(rows)}
    program = pexpect.spawn(name, args, env=env, cwd=cwd, dimensions=(rows, columns))
    program.delaybeforesend = None
    try:
        yield RealTerminal(program, columns, rows)
    finally:
        program.close(force=True)


def start_a_quick_game(terminal):
    """Answer `tableside play --bots 1` as a newcomer would, make a move, and leave."""
    terminal.shows("Your name")
    terminal.press("Ann\r")
    terminal.press(terminal.shows(r"(\d)\. Story of Stories")[1])
    terminal.shows("When can the Storm")
    terminal.press("\r")
    terminal.shows(r"YOUR TURN")
    terminal.shows(r"1\. Draw")
    terminal.press("1")
    terminal.shows("You drew")
    terminal.press("\x03")
    assert terminal.exit_code() == 0
