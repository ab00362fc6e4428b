"""A table: a line for each player, the board's zones, the log, the hand and the choices."""

import asyncio
from contextlib import suppress

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from tableside_client import Client, Refused, TablesideError, Update
from tableside_client.address import Address
from tableside_client.boards import Scene, Zone, board_for, zones_of
from tableside_client.language import explain, language, tr
from tableside_client.terminal import pictures
from tableside_client.terminal.commands import Commands
from tableside_client.terminal.face import Face, GotUp, NeverMind
from tableside_client.terminal.fullscreen.decision import Decision, moment_card, moment_title
from tableside_client.terminal.fullscreen.dialogs import Page, line
from tableside_client.terminal.fullscreen.menu import Item, Menu
from tableside_client.terminal.fullscreen.status import player_lines, status
from tableside_client.terminal.fullscreen.zones import height_of, page_of
from tableside_client.terminal.journal import Entry, Journal
from tableside_client.terminal.screen import Printable
from tableside_protocol.values import Message

LOG_LINES = 60
"""Beside the board. With the screen to itself, the log is whole."""
BOARD_WIDTH = 80


def _keys() -> Text:
    return line(
        tr(" Esc back  Tab zones  PgUp/PgDn scroll  l log  c chat  u undo  m menu  ? rules")
    )


class TableScreen(Screen[None]):
    BINDINGS = [
        Binding("escape,backspace", "back"),
        Binding("tab", "next_zone(1)", priority=True),
        Binding("shift+tab", "next_zone(-1)", priority=True),
        Binding("pageup", "scroll_page(-1)", priority=True),
        Binding("pagedown", "scroll_page(1)", priority=True),
        Binding("f", "only('board')"),
        Binding("l", "only('log')"),
        Binding("c", "command('say')"),
        Binding("u", "command('undo')"),
        Binding("g", "command('go')"),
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
        self._journal = Journal()
        self._decision = Decision()
        self._menu = Menu()
        self._zones: list[Zone] = []
        self._zone = ""
        self._absent: list[int] = []
        self._asked: object = None
        self._answered: int | None = None
        self._got_up = asyncio.Event()

    def compose(self) -> ComposeResult:
        yield Static(id="status", classes="bar")
        yield Static(id="players")
        with Container(id="middle"):
            with Vertical(id="stage"):
                yield Static(id="tabs")
                with VerticalScroll(id="board", can_focus=False):
                    yield Static(id="picture")
            with Vertical(id="side"):
                with VerticalScroll(id="log", can_focus=False):
                    yield Static(id="story")
                yield Static(id="hand")
                yield Static(id="question", classes="question")
                yield self._menu
                yield Static(id="detail")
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
        updates = client.updates()
        self._journal.hear_chat(client.chat, client.view or {})
        await self._describe()
        self.query_one("#log").anchor()
        self._menu.focus()
        self.set_interval(1, self._show_status)
        async for update in updates:
            if update.view is None:
                self._face.say(pictures.why_detached(update.reason))
                return
            if update.view["table"]["code"] != self._code:
                return
            await self._hear(update, scene := self._scene_of(update.view))
            if update.view is client.view:
                self._show(scene)
                if update.kind != "chat" and self._commands(scene).is_ready_to_start():
                    with suppress(TablesideError):  # The next update says why.
                        await client.start()

    async def _hear(self, update: Update, scene: Scene) -> None:
        self._journal.hear(update, scene.view)
        if update.kind == "snapshot":
            await self._journal.recall(self._client, update.seq)
        if update.kind == "presence":
            self._journal.hear_presence(self._absent, self._client.connected, scene.view)
            self._absent = pictures.absent(scene, self._client.connected)
        if moment_title(scene, update.events):
            self._decision.moments.append((scene.view, update.events))

    async def _describe(self) -> None:
        self._described = await self._client.describe(self._game, lang=language(), table=self._code)

    def _scene_of(self, view: Message) -> Scene:
        return Scene(view, self._described["texts"], self._described["pack"])

    async def _reword(self) -> None:
        await self._describe()
        assert self._scene
        self.query_one("#keys", Static).update(_keys())
        self._show(self._scene_of(self._scene.view))
        self._offer(ready=self._menu.index is not None)

    def _commands(self, scene: Scene) -> Commands:
        return Commands(self._client, self._address, self._face, scene, self._reword)

    def _show_status(self) -> None:
        if scene := self._scene:
            self._put("#status", line(status(scene, self._client, self._board)))
            self._put("#players", player_lines(scene, self._client, self._board))

    def _put(self, where: str, text: Text) -> None:
        widget = self.query_one(where, Static)
        widget.display = bool(text)
        widget.update(Printable(text))

    def _show(self, scene: Scene) -> None:
        self._scene, self._zones = scene, self._zones_of(scene)
        self._show_status()
        self._show_log()
        prompt, decision = scene.view["prompt"], self._decision
        between_games = scene.table["status"] != "playing"
        commands = [command.word for command in self._commands(scene).available()]
        asked = commands if between_games else prompt and prompt["id"]
        is_reading = any(item.word == "continue" for item in self._menu.items)
        if asked == self._asked and is_reading == bool(decision.moments):
            return self._arrange()
        was_asked, is_offer = bool(decision.trail), bool(prompt and prompt["optional"])
        if asked != self._asked:
            self._asked = asked
            decision.begin(prompt)
            if prompt and not is_offer and not was_asked and self._answered is None:
                self.app.bell()
            if not prompt or is_offer:
                self._answered = None
        # If the list changed under their fingers, an Enter on its way must choose nothing.
        return self._offer(ready=bool(decision.moments) or not (was_asked or is_offer))

    def _zones_of(self, scene: Scene) -> list[Zone]:
        if scene.public is None:
            link = self._address.link(self._code)
            return [
                Zone("", Group(Text(), pictures.invitation(scene, link, self._client.connected)))
            ]
        zones = zones_of(self._board, scene)
        if not scene.table["result"]:
            return zones
        if self._scene is None or not self._scene.table["result"]:
            self._zone = tr("Result")
        return [Zone(tr("Result"), pictures.ending(scene, self._journal.was_stopped)), *zones]

    def _show_log(self) -> None:
        entries = self._journal.entries
        shown = entries if self.has_class("only-log") else entries[-LOG_LINES:]
        lines = [Text(self._described["texts"].get("help.goal", ""))] * (shown == entries)
        lines += (text for entry in shown for text in self._told(entry))
        self.query_one("#story", Static).update(Printable(Text("\n").join(lines)))

    def _told(self, entry: Entry) -> list[Text]:
        scene = self._scene_of(entry.view)
        if entry.presence:
            return [Text(it, "dim") for it in pictures.comings_and_goings(scene, *entry.presence)]
        if entry.chat:
            return [pictures.chat_line(scene, entry.chat)]
        return [Text(scene.texts.event(entry.event or {}))]

    def _offer(self, ready: bool = True) -> None:
        assert self._scene
        items = self._decision.items(self._scene)
        if not items and self._scene.table["status"] != "playing":
            commands = self._commands(self._scene).available()
            items = [Item(command.label, word=command.word) for command in commands]
        self._menu.offer(items, ready)
        self.query_one("#board").scroll_home(animate=False)
        self.on_menu_pointed()

    def on_menu_pointed(self) -> None:
        """Go to the zone that the choice is about."""
        item = self._menu.pointed or next(iter(self._menu.items), None)
        if item and item.moves:
            about = (zone.title for zone in self._zones if item.moves[0]["action"] in zone.actions)
            self._zone = next(about, self._zone)
        self._arrange()

    def on_resize(self) -> None:
        self.call_after_refresh(self._arrange)

    def _arrange(self) -> None:
        """Give the decision the rows that it needs, the board what it can use, the log the rest."""
        if (scene := self._scene) is None:
            return
        menu, board, (width, height) = self._menu, self._board, self.app.size
        is_wide = self.has_class("wide")
        side = width - BOARD_WIDTH - 2 if is_wide else width
        item = menu.pointed
        spotlight = (
            board.spotlight(scene, item.moves) if board.spotlight and item and item.moves else None
        )
        menu.fit(side, 12 if is_wide or height >= 40 else 2 if spotlight else 4)
        holds = scene.you is not None and scene.table["status"] == "playing" and not spotlight
        question = self._decision.question(scene)
        if not question and self._client.can_wave_on:
            question = tr("The bot waits a moment: u takes your move back, and g lets it go on.")
        parts = {
            "#hand": Text.assemble((tr("You hold: "), "bold"), board.hand(scene))
            if holds
            else Text(),
            "#question": line(question),
            "#detail": line(item.label if item and not menu.is_in_full(item) else "", "dim"),
        }
        room = height - 2 - len(scene.table["seats"]) * (scene.public is not None)
        stacked = not (is_wide or self.has_class("only-board"))
        for where, text in parts.items():
            self._put(where, text)
            room -= stacked * bool(text) * min(2, height_of(text, side))
        room -= stacked * menu.rows
        self._show_stage(spotlight, BOARD_WIDTH if is_wide else width, room, stacked)

    def _show_stage(
        self, instead: RenderableType | None, width: int, room: int, stacked: bool
    ) -> None:
        if self._decision.moments:
            view, events = self._decision.moments[0]
            instead = moment_card(self._scene_of(view), events)
        zones = [Zone("", instead)] if instead else self._zones
        first = next((at for at, zone in enumerate(zones) if zone.title == self._zone), 0)
        has_tabs = len(zones) > 1
        # A second zone is shown only if that leaves the log a few lines.
        tabs, drawing, needed = page_of(zones, first, width, room - has_tabs - 3 * stacked)
        self._put("#tabs", tabs if has_tabs else Text())
        self.query_one("#picture", Static).update(Printable(drawing))
        height = min(room, needed + has_tabs) if stacked else room
        self.query_one("#stage").styles.height = height
        log = self.query_one("#log")
        log.display = not stacked or height < room or self.has_class("only-log")
        log.set_class(stacked and room - height > 2, "ruled")

    def on_menu_chosen(self, chosen: Menu.Chosen) -> None:
        item, decision = chosen.item, self._decision
        # The list may have been replaced since the key was pressed.
        if self._scene is None or not any(item is each for each in self._menu.items):
            return None
        if item.word == "continue":
            decision.moments.pop(0)
        elif item.word == "back":
            decision.back()
        elif item.word:
            return self.action_command(item.word)
        elif len(item.moves) > 1:
            decision.trail.append(item)
        else:
            prompt = self._scene.view["prompt"]
            self._answered, trail = prompt["id"], decision.trail
            decision.begin(None)
            careful = not chosen.was_read_in_full and "careful" in self._client.features
            self.run_worker(self._send(prompt, item.moves[0], careful, trail))
        return self._offer()

    async def _send(self, prompt: Message, move: Message, careful: bool, trail: list[Item]) -> None:
        try:
            await self._client.move(prompt, move, if_undoable=careful)
        except TablesideError as error:
            code = error.code if isinstance(error, Refused) else ""
            if code == "stale_prompt":
                self._face.say(tr("The table changed first: your move was not made."))
            elif code != "final_move":
                self._face.say(explain(error))
            if code != "stale_prompt" and self._asked == prompt["id"]:
                self._decision.trail = trail
                self._decision.confirming = move if code == "final_move" else None
                self._offer()

    def action_back(self) -> None:
        if self.has_class("only-board") or self.has_class("only-log"):
            self.action_only("")
        elif self._scene and self._decision.back():
            self._offer()

    def action_next_zone(self, direction: int) -> None:
        if titles := [zone.title for zone in self._zones]:
            at = titles.index(self._zone) if self._zone in titles else 0
            self._zone = titles[(at + direction) % len(titles)]
            self.query_one("#board").scroll_home(animate=False)
            self._arrange()

    def action_scroll_page(self, direction: int) -> None:
        page = self.query_one("#log" if self.has_class("only-log") else "#board")
        page.scroll_relative(y=direction * max(1, page.size.height - 2), animate=False)

    def action_only(self, part: str) -> None:
        wanted = bool(part) and not self.has_class(f"only-{part}")
        self.remove_class("only-board", "only-log").set_class(wanted, f"only-{part}")
        if self._scene:
            self._show_log()
            self._arrange()
        self.query_one("#log").anchor()
        self.call_after_refresh(self._menu.focus)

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
