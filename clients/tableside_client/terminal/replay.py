"""A game's history: fetching it, saving it, and showing it a step at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client import Client, TablesideError
from tableside_client.boards import Scene, board_for
from tableside_client.language import language, system_cause, tr
from tableside_client.terminal.journal import STOPS, history
from tableside_client.terminal.pictures import event_line
from tableside_client.terminal.scores import Ending, whole_ending
from tableside_client.terminal.screen import Printable
from tableside_client.terminal.teams import line_up
from tableside_protocol import game_file
from tableside_protocol.game_file import GameFile, Step
from tableside_protocol.values import Message


async def fetch_game(client: Client) -> GameFile:
    """Fetch the game as this seat saw it, or with everything revealed if it is over."""
    assert client.view
    table = client.view["table"]
    described = await client.describe(table["game"], lang=language(), table=table["code"])
    steps, rules = await history(client, everything=table["status"] == "finished")
    texts, pack = described["texts"], described["pack"]
    return GameFile(
        "tableside-game", game_file.VERSION, texts, pack, rules, msgspec.convert(steps, list[Step])
    )


async def save_game(client: Client, path: Path) -> str:
    content = (await fetch_game(client)).encode()
    try:
        # "x", so that no file is ever written over.
        with path.expanduser().open("xb") as file:
            file.write(content)
    except (OSError, ValueError, RuntimeError) as error:
        cause = system_cause(error)
        raise TablesideError(
            tr("Can't save to {path}: {cause}. The server still has it.", path=path, cause=cause)
        ) from None
    return tr(
        "Saved to {path}. See it with `tableside replay`, and check it with `tableside verify`.",
        path=path,
    )


@contextmanager
def _catch_malformed_file() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, StopIteration):
        raise TablesideError(
            tr("This game can't be shown: part of it is missing or malformed.")
        ) from None


def _told(scene: Scene, event: Message) -> str:
    """Word an event. One that went to a single seat says whose it was."""
    texts = scene.texts
    if (seat := event.get("only_for")) is None:
        return event_line(scene, event)
    named = texts.say(f"told.{event['event']}", event | {"seat": seat})
    return named or tr("(to {name}) ", name=texts.names[seat]) + texts.event(event)


class Replay:
    def __init__(self, file: GameFile) -> None:
        with _catch_malformed_file():
            steps = [
                (Scene(view, file.texts, file.pack), step.events)
                for view, step in zip(file.views(), file.steps, strict=True)
            ]
            in_play = [step for step in steps if step[0].public is not None]
            self._steps = in_play or steps[-1:]
            told = (event["event"] for step in file.steps for event in step.events)
            self._was_stopped = any(name in STOPS for name in told)
            self.board = board_for(steps[0][0].table["game"])

    def __len__(self) -> int:
        return len(self._steps)

    def story(self, index: int) -> RenderableType:
        scene, events = self._steps[index]
        with _catch_malformed_file():
            told = [_told(scene, event) for event in events]
        return Printable(Group(*(Text(f"  {line}") for line in told)))

    def picture(self, index: int) -> RenderableType:
        scene, _ = self._steps[index]
        with _catch_malformed_file():
            if scene.public is None:
                return Text(tr("The game had not started."))
            hands = list(self._hands(scene))
            parts = [self.board.draw(scene), *filter(None, [line_up(scene)])]
            parts += [Columns(hands, padding=(0, 2))] if scene.is_crowded else hands
            if scene.table["result"]:
                parts.append(whole_ending(scene, Ending(self._was_stopped)))
        return Printable(Group(*parts))

    def _hands(self, scene: Scene) -> Iterator[Text]:
        privates = dict(enumerate(scene.view.get("privates", []))) or {scene.you: scene.private}
        for seat, private in privates.items():
            if seat is not None:
                theirs = Scene(
                    scene.view | {"you": seat, "private": private}, scene.templates, scene.pack
                )
                yield Text.assemble(
                    (f"{scene.texts.names[seat]}: ", "bold"), self.board.hand(theirs)
                )
