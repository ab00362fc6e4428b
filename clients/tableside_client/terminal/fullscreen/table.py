"""A table: the board, the log and chat, the hand, and the choices."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tableside_client import Client, Refused, TablesideError, Update
from tableside_client.address import Address
from tableside_client.boards import Scene, board_for
from tableside_client.language import explain, language, tr
from tableside_client.terminal import narrowing, pictures
from tableside_client.terminal.commands import Command, Commands
from tableside_client.terminal.face import Face, GotUp, NeverMind
from tableside_client.terminal.fullscreen.dialogs import Choices, Page, line
from tableside_client.terminal.fullscreen.status import status
from tableside_client.terminal.screen import Printable
from tableside_protocol.values import Message

LOG_LINES = 200


def _keys() -> Text:
    return line(tr(" Esc back  PgUp/PgDn board  f full  l log  c chat  u undo  m menu  ? rules"))


class TableScreen(Screen[None]):
    BINDINGS = [
        Binding("escape,backspace,left", "back"),
        Binding("pageup", "scroll_page(-1)", priority=True),
        Binding("pagedown", "scroll_page(1)", priority=True),
        Binding("f", "only('board')"),
        Binding("l", "only('log')"),
        Binding("c", "command('say')"),
        Binding("u", "command('undo')"),
        Binding("q", "command('quit')"),
        Binding("m", "menu"),
        Binding("question_mark,f1", "rules"),
    ]

    def __init__(self, client: Client, address: Address, face: Face) -> None:
        super().__init__()
        assert client.view
        self._client = client
        self._address = address
        self._face = face
        self._code: str = client.view["table"]["code"]
        self._game: str = client.view["table"]["game"]
        self._board = board_for(self._game)
        self._scene: Scene | None = None
        self._lines: list[Text] = []
        # How each part of the log was worded, so that it can be worded again in another language.
        self._writers: deque[Callable[[], list[Text]]] = deque(maxlen=LOG_LINES)
        self._absent: list[int] = []
        self._asked: object = None
        self._answered: int | None = None
        self._trail: list[list[Message]] = []
        self._offered: list[narrowing.Choice | Command] = []
        self._got_up = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Static(id="status", classes="bar")
        with Container(id="middle"):
            with VerticalScroll(id="board", can_focus=False):
                yield Static(id="picture")
            with Vertical(id="side"):
                with VerticalScroll(id="log", can_focus=False):
                    yield Static(id="story")
                yield Static(id="hand")
                yield Static(id="question", classes="question")
                yield Choices(id="choices")
        yield Static(_keys(), id="keys", classes="bar")

    async def follow(self) -> None:
        """Returns when the client is no longer at this table."""
        following = asyncio.create_task(self._follow_updates())
        getting_up = asyncio.create_task(self._got_up.wait())
        try:
            await asyncio.wait([following, getting_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            following.cancel()
            getting_up.cancel()
        if self._got_up.is_set():
            raise GotUp
        following.result()

    async def _follow_updates(self) -> None:
        client = self._client
        updates, said, view = client.updates(), list(client.chat), client.view or {}
        await self._describe()
        self._log(lambda: [Text(self._described["texts"].get("help.goal", ""))])
        self._log(lambda: [pictures.chat_line(self._scene_of(view), line) for line in said])
        self.query_one("#log").anchor()
        self.set_interval(1, self._show_status)
        async for update in updates:
            if update.view is None:
                self._face.say(pictures.why_detached(update.reason))
                return
            if update.view["table"]["code"] != self._code:
                return
            self._scene = scene = self._scene_of(update.view)
            self._log(partial(self._news, update.view, update, self._absent, client.connected))
            if update.kind == "presence":
                self._absent = pictures.absent(scene, client.connected)
            if update.view is client.view:
                self._show(scene)
                if update.kind != "chat" and self._commands(scene).is_ready_to_start():
                    with suppress(TablesideError):  # The next update says why.
                        await client.start()

    async def _describe(self) -> None:
        self._described = await self._client.describe(self._game, lang=language(), table=self._code)

    def _scene_of(self, view: Message) -> Scene:
        return Scene(view, self._described["texts"], self._described["pack"])

    async def _reword(self) -> None:
        await self._describe()
        assert self._scene
        self._scene = scene = self._scene_of(self._scene.view)
        self.query_one("#keys", Static).update(_keys())
        self._show_log([text for write in self._writers for text in write()])
        self._offer(scene, ready=self.query_one(Choices).highlighted is not None)
        self._show(scene)

    def _commands(self, scene: Scene) -> Commands:
        return Commands(self._client, self._address, self._face, scene, self._reword)

    def _news(
        self, view: Message, update: Update, absent: list[int], connected: list[bool]
    ) -> list[Text]:
        scene = self._scene_of(view)
        lines = [Text(scene.texts.event(event)) for event in update.events]
        lines += (pictures.chat_line(scene, line) for line in update.lines)
        if update.kind == "presence":
            lines += (
                Text(item, "dim") for item in pictures.comings_and_goings(scene, absent, connected)
            )
        return lines

    def _log(self, write: Callable[[], list[Text]]) -> None:
        if lines := write():
            self._writers.append(write)
            self._show_log([*self._lines, *lines])

    def _show_log(self, lines: list[Text]) -> None:
        self._lines = lines[-LOG_LINES:]
        self.query_one("#story", Static).update(Printable(Text("\n").join(self._lines)))

    def _show_status(self) -> None:
        if self._scene:
            self.query_one("#status", Static).update(line(status(self._scene, self._client)))

    def _show(self, scene: Scene) -> None:
        self._show_status()
        hand = self.query_one("#hand", Static)
        hand.display = scene.you is not None and scene.table["status"] == "playing"
        if hand.display:
            hand.update(
                Printable(Text.assemble((tr("You hold: "), "bold"), self._board.hand(scene)))
            )

        prompt, commands = scene.view["prompt"], self._commands(scene).available()
        between_games = scene.table["status"] != "playing"
        asked = [command.word for command in commands] if between_games else prompt and prompt["id"]
        if asked != self._asked:
            was_asked = bool(self._trail)
            self._asked, self._trail = asked, [prompt["moves"]] if prompt else []
            if prompt and not prompt["optional"] and not was_asked and self._answered is None:
                self.app.bell()
            # If the list changed under their fingers, an Enter on its way must choose nothing.
            self._offer(scene, ready=not was_asked and not (prompt and prompt["optional"]))
            if not prompt or prompt["optional"]:
                self._answered = None
            if self._board.reads_from_the_end or scene.table["result"]:
                self.call_after_refresh(self.query_one("#board").scroll_end, animate=False)
        self._show_board(scene)

    def _offer(self, scene: Scene, ready: bool = True) -> None:
        question = ""
        if self._trail:
            self._offered = [*narrowing.choices(self._trail[-1], scene.texts)]
            question = (
                tr("Which one?") if self._trail[1:] else scene.texts.prompt(scene.view["prompt"])
            )
        else:
            playing = scene.table["status"] == "playing"
            self._offered = [] if playing else [*self._commands(scene).available()]
        choices, label = self.query_one(Choices), self.query_one("#question", Static)
        label.display = bool(question)
        label.update(line(question))
        choices.offer([offer.label for offer in self._offered], 0 if ready else None)
        choices.focus()

    def _show_board(self, scene: Scene) -> None:
        index, picture = self.query_one(Choices).highlighted, None
        offer = self._offered[index] if index is not None and index < len(self._offered) else None
        if isinstance(offer, narrowing.Choice) and self._board.spotlight:
            picture = self._board.spotlight(scene, offer.moves)
        self.query_one("#picture", Static).update(Printable(picture or self._picture(scene)))

    def _picture(self, scene: Scene) -> RenderableType:
        if scene.public is None:
            link = self._address.link(self._code)
            return Group(Text(), pictures.invitation(scene, link, self._client.connected))
        ending = [pictures.final_scores(scene)] if scene.table["result"] else []
        return Group(self._board.draw(scene), *ending)

    def on_option_list_option_highlighted(self) -> None:
        if self._scene and self._board.spotlight:
            self._show_board(self._scene)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        scene = self._scene
        # The list may have been replaced since the key was pressed.
        if scene is None or event.option not in self.query_one(Choices).options:
            return
        offer = self._offered[event.option_index]
        if isinstance(offer, Command):
            self.action_command(offer.word)
        elif len(offer.moves) > 1:
            self._trail.append(offer.moves)
            self._offer(scene)
        else:
            self._trail, self._answered = [], scene.view["prompt"]["id"]
            self._offer(scene)
            self.run_worker(self._send(scene.view["prompt"], offer.moves[0]))

    async def _send(self, prompt: Message, move: Message) -> None:
        try:
            await self._client.move(prompt, move)
        except TablesideError as error:
            stale = isinstance(error, Refused) and error.code == "stale_prompt"
            self._face.say(
                tr("The table changed first: your move was not made.") if stale else explain(error)
            )
            if self._scene and not stale:
                self._asked = None
                self._show(self._scene)

    def action_back(self) -> None:
        self.remove_class("only-board", "only-log")
        if self._scene and self._trail[1:]:
            self._trail.pop()
            self._offer(self._scene)
        self.query_one(Choices).focus()

    def action_scroll_page(self, direction: int) -> None:
        page = self.query_one("#log" if self.has_class("only-log") else "#board")
        page.scroll_relative(y=direction * max(1, page.size.height - 2), animate=False)

    def action_only(self, part: str) -> None:
        wanted = not self.has_class(f"only-{part}")
        self.remove_class("only-board", "only-log").set_class(wanted, f"only-{part}")
        self.call_after_refresh(self.query_one(Choices).focus)

    def action_rules(self) -> None:
        if self._scene:
            self.app.push_screen(Page(pictures.rules(self._scene)))

    def action_menu(self) -> None:
        self.run_worker(self._run_command(None))

    def action_command(self, word: str) -> None:
        self.run_worker(self._run_command(word))

    async def _run_command(self, word: str | None) -> None:
        if self._scene is None:
            return
        try:
            if word is None:
                menu = self._commands(self._scene).available()
                word = menu[await self._face.pick(tr("This table"), [c.label for c in menu])].word
            if not await self._commands(self._scene).run(word):
                self._face.say(tr("You can't do that now."))
        except GotUp:
            self._got_up.set()
        except NeverMind:
            pass
