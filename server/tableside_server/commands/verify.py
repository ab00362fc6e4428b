"""`tableside verify`."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from typer import Argument

from tableside_protocol import TablesideError
from tableside_protocol.game_file import GameFile, read_game_file
from tableside_server.kit import Game
from tableside_server.kit.registry import installed_games
from tableside_server.tables.audit import Unfair, check_luck, check_play, take_backs


def verify(file: Annotated[Path, Argument(help="A finished game that was exported.")]) -> None:
    """Check that every shuffle and roll of a game was fixed before it began."""
    exported = read_game_file(file)
    try:
        checked, table = check_luck(exported), exported.views()[-1]["table"]
        obstacle = _obstacle_to_replaying(exported, installed_games().get(table["game"]))
        proof, taken_back = table["fairness"], take_backs(exported)
        given = sum(entropy is not None for entropy in proof["entropy"])
    except (
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        ArithmeticError,
        StopIteration,
        msgspec.MsgspecError,
    ):
        raise TablesideError(f"{file} has been changed: a part is missing or malformed.") from None

    print(f"The seed is the one committed to: {proof['commitment']}")
    print(f"Players who added entropy: {given}")
    print(f"All {checked['shuffle']} shuffles and {checked['roll']} rolls follow from the seed.")
    if taken_back:
        print("Take-backs:", *taken_back, sep="\n  ")
    if obstacle:
        print(f"NOT CHECKED: the cards shown in play, and the scores. {obstacle}")
    else:
        print("Playing the moves again gives the boards, hands, game events and scores shown.")
    print("Taken on trust: the players' names, who sat where, the clocks, the pack and the texts.")


def _obstacle_to_replaying(exported: GameFile, game: Game[Any] | None) -> str | None:
    """Replay it. A difference is proof of a false file only under the very same rules."""
    if game is None:
        return "Its game is not installed."
    try:
        check_play(exported, game)
    except Exception as error:  # Other rules may fail in any way on moves that were honest.
        if game.digest == exported.rules:
            raise
        difference = error if isinstance(error, Unfair) else "They can't play it."
        return f"The rules that are installed may not be those it was played under. {difference}"
    return None
