"""`tableside dev`."""

from typing import Annotated

from typer import Argument, Option

# Not that of `serve`, so that both can run, and a browser keeps their tokens apart.
PORT = 8770


def dev(
    game: Annotated[str, Argument(help="The id of a game in this folder, or of an installed one.")],
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = PORT,
) -> None:
    """Work on a game: play every seat in one page, and reload when a file changes."""
    # Imported here, since `tableside --help` loads every command.
    from tableside_server.dev.supervisor import supervise

    supervise(game, port, worker="tableside_server.commands.dev_worker")
