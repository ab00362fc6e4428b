"""The process that `tableside dev` starts afresh for each version of a game."""

import logging

from tableside_server.commands.logs import set_up_logging
from tableside_server.dev.worker import work

if __name__ == "__main__":
    set_up_logging(logging.WARNING)
    work()
