"""A table: a line for each player, the board's zones, the log, the hand and the choices."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from rich.console import Group
from rich.text import Text
from textual.widgets import Static

from tableside_client import Client, Refused, TablesideError, Update
from tableside_client.address import Address
from tableside_client.boards import Scene, Zone, board_for, hand_line, zones_of
from tableside_client.language import explain, tr
from tableside_client.terminal import notices, pictures, rules
from tableside_client.terminal.bookmark import Bookmark, Missed
from tableside_client.terminal.commands import Commands
from tableside_client.terminal.description import describe
from tableside_client.terminal.fullscreen.answer import AnswerLine
from tableside_client.terminal.fullscreen.decision import Decision, moment_card, moment_title
from tableside_client.terminal.fullscreen.dialogs import Page, line
from tableside_client.terminal.fullscreen.keys import TABLE_KEYS, key_line
from tableside_client.terminal.fullscreen.layout import TableLayout
from tableside_client.terminal.fullscreen.menu import Item, Menu
from tableside_client.terminal.fullscreen.status import notice, player_lines, status, strip
from tableside_client.terminal.fullscreen.zones import with_changes
from tableside_client.terminal.guide import Guide
from tableside_client.terminal.home import Home
from tableside_client.terminal.journal import Journal
from tableside_client.terminal.links import table_link
from tableside_client.terminal.open_answers import Answer, open_fields
from tableside_client.terminal.scores import Ending, ending_zones, fetch_ending
from tableside_client.terminal.screen import Printable
from tableside_client.terminal.tips import tips_for
from tableside_client.terminal.ui import UI, ExitTable, UserCancelled
from tableside_client.terminal.waiting_room import is_ready_to_start, keep_seat
from tableside_protocol.values import Message


def _menu_key(scene: Scene) -> tuple[int | None, object]:
    """While this stays the same, so does the menu."""
    prompt = scene.view["prompt"]
    return prompt and prompt["id"], scene.table.get("lesson")


class TableScreen(TableLayout):
    BINDINGS = TABLE_KEYS

    def __init__(
        self, client: Client, address: Address, home: Home, ui: UI, waiting: Client | None
    ) -> None:
        super().__init__()
        assert client.view
        self._client = client
        self._address = address
        self._ui = ui
        self._waiting = waiting
        self._guide = Guide(tips_for(client.view))
        self._commands_for = partial(Commands, client, address, home, ui, self._guide, waiting)
        self._home = home
        self._bookmark = Bookmark(client)
        self._missed: Missed | None = None
        self._code: str = client.view["table"]["code"]
        self._game: str = client.view["table"]["game"]
        self._board = board_for(self._game)
        self._scene: Scene | None = None
        self._journal = Journal()
        self._decision = Decision(self._guide)
        self._ending: Ending | None = None
        self._alert = ""
        self._absent: list[int] = []
        self._menu_key: object = None
        self._answered: int | None = None
        self._got_up: asyncio.Future[ExitTable] = asyncio.get_running_loop().create_future()

    async def follow(self) -> None:
        """Follow the table, and return when the client is no longer at it."""
        following = asyncio.create_task(self._follow_updates())
        try:
            either: list[asyncio.Future[Any]] = [following, self._got_up]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            following.cancel()
            await self._bookmark.close()
        if self._got_up.done():
            raise self._got_up.result()
        following.result()

    async def _follow_updates(self) -> None:
        client = self._client
        updates = client.updates()
        self._journal.hear_chat(client.chat, client.view or {})
        await self._describe()
        self.query_one("#log").anchor()
        self._menu.focus()
        self.set_interval(1, self._show_status)
        if self._waiting:
            self.run_worker(keep_seat(self._waiting, self._home, self._raise_alert))
        async for update in updates:
            if update.view is None:
                self._ui.say(pictures.why_detached(update.reason, self._scene))
                return
            if update.view["table"]["code"] != self._code:
                return
            await self._hear(update, scene := self._described.scene(update.view))
            if update.view is client.view:
                self._show(scene)
                if update.kind != "chat" and is_ready_to_start(client, self._home):
                    with suppress(TablesideError):  # The next update says why.
                        await client.start()

    async def _hear(self, update: Update, scene: Scene) -> None:
        self._journal.hear(update, scene.view)
        self._line.hear(scene, update.events)
        if self._scene and notices.asks_anew(self._scene, scene):
            self.app.bell()
        if update.kind == "snapshot":
            await self._journal.recall(self._client, update.seq)
        if missed := await self._bookmark.hear(update):
            self._missed = missed
            self._journal.mark_looked(missed.since, scene.view)
        if update.kind == "presence":
            self._journal.hear_presence(self._absent, self._client.connected, scene.view)
            self._absent = pictures.absent(scene, self._client.connected)
        if scene.table["result"] and self._ending is None:
            self._ending = await fetch_ending(self._client, scene, self._board)
        if moment_title(scene, update.events):
            self._decision.moments.append((scene.view, update.events))

    async def _describe(self) -> None:
        self._described = await describe(self._client, self._game, self._code)

    async def _reword(self) -> None:
        await self._describe()
        assert self._scene
        self._show(self._described.scene(self._scene.view))
        self._offer(ready=self._menu.index is not None)

    def _commands(self, scene: Scene) -> Commands:
        return self._commands_for(self._described, scene, self._reword)

    def _raise_alert(self, text: str) -> None:
        self._alert = f" {text}"
        self.query_one("#keys").add_class("alert")
        self.app.bell()
        self._show_status()

    def _show_status(self) -> None:
        self._put("#keys", line(self._alert or key_line(self._scene, self._line.display)))
        if scene := self._scene:
            others = 0 if self._waiting else len(self._home.elsewhere)
            self._put("#status", line(status(scene, self._client, self._board, others)))
            players = strip(scene, self._client, self._board, self.app.size.width)
            self.query_one("#players", Static).update(Printable(players))

    def _show(self, scene: Scene) -> None:
        self._scene, self._zones = scene, self._zones_of(scene)
        self._show_status()
        self._show_log()
        prompt, decision = self._guide.prompt(scene), self._decision
        between_games = scene.table["status"] != "playing"
        commands = [command.label for command in self._commands(scene).available()]
        asked = commands if between_games else _menu_key(scene)
        is_reading = any(item.word == "continue" for item in self._menu.items)
        if asked == self._menu_key and is_reading == bool(decision.moments):
            return self._arrange()
        was_asked, is_offer = bool(decision.trail), bool(prompt and prompt["optional"])
        if asked != self._menu_key:
            self._menu_key = asked
            decision.begin(prompt)
            if prompt and not is_offer and not was_asked and self._answered is None:
                self.app.bell()
            if not prompt or is_offer:
                self._answered = None
        # If the list changed under their fingers, an Enter on its way must choose nothing.
        return self._offer(ready=bool(decision.moments) or not (was_asked or is_offer))

    def _zones_of(self, scene: Scene) -> list[Zone]:
        if scene.public is None:
            link = table_link(self._client, self._address, self._code)
            is_held = self._code in self._home.held_starts
            connected, teams = self._client.connected, self._described.teams
            invitation = pictures.invitation(scene, link, connected, is_held, teams)
            return [Zone("", Group(Text(), invitation))]
        zones = zones_of(self._board, scene)
        if self._missed and self._missed.before:
            before = self._described.scene(self._missed.before)
            zones = with_changes(zones, zones_of(self._board, before))
        if scene.is_crowded:  # The strip has no room for all that there is to say of each.
            zones = [*zones, Zone(tr("Players"), player_lines(scene, self._client, self._board))]
        if not (self._ending and scene.table["result"]):
            return zones
        if self._scene is None or not self._scene.table["result"]:
            self._zone = tr("Result")
        return [*ending_zones(scene, self._ending), *zones]

    def _show_log(self) -> None:
        entries = [
            it for it in self._journal.entries if not it.chat or self._home.audible([it.chat])
        ]
        self._story.show(entries, self._described, self.has_class("only-log"))

    def _offer(self, ready: bool = True) -> None:
        assert self._scene
        items = self._decision.items(self._scene)
        if not items and self._scene.table["status"] != "playing":
            commands = self._commands(self._scene).available()
            items = [Item(command.label, word=command.word) for command in commands]
        hinted = self._guide.hinted(self._scene)
        at = next((at for at, item in enumerate(items) if hinted in item.moves), 0)
        self._menu.offer(items, ready, at)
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
        if (scene := self._scene) is None:
            return
        board, decision, item = self._board, self._decision, self._menu.pointed
        instead = spotlight = (
            board.spotlight(scene, item.moves) if board.spotlight and item and item.moves else None
        )
        if decision.moments and not self._line.display:
            view, events = decision.moments[0]
            instead = moment_card(self._described.scene(view), events)
        holds = scene.you is not None and scene.table["status"] == "playing" and not spotlight
        question = decision.question(scene)
        if not question and self._client.can_wave_on:
            question = tr("The bot waits a moment: u takes your move back, and g lets it go on.")
        commands = [command.word for command in self._commands(scene).available()]
        has_news = bool(self._missed and self._missed.before)
        rematch = notices.rematch_notice(scene, self._home, self._described.titles)
        players = strip(scene, self._client, board, self.app.size.width)
        self._lay_out(
            notice=notice(scene, self._client, commands, has_news, rematch),
            players=len(players.split()) if players else 0,
            hand=hand_line(board, scene) if holds else Text(),
            note=self._line.note(scene) if self._line.display else decision.note(scene),
            question=self._line.question(scene) if self._line.display else question,
            instead=instead,
            most_menu_rows=2 if spotlight else 4 if scene.public is not None else 11,
        )

    def on_menu_chosen(self, chosen: Menu.Chosen) -> None:
        item, decision = chosen.item, self._decision
        # The list may have been replaced since the key was pressed.
        if self._scene is None or not any(item is each for each in self._menu.items):
            return None
        if item.word == "continue":
            decision.moments.pop(0)
        elif item.word == "back":
            decision.back(self._scene)
        elif item.word == "next" and self._guide.page(self._scene):
            decision.turn_page(self._scene, 1)
        elif item.word:
            return self.action_command(item.word)
        elif len(item.moves) > 1:
            decision.trail.append(item)
        elif open_fields(prompt := self._guide.prompt(self._scene) or {}, item.moves[0]):
            return self._line.ask(Answer(prompt, item.moves[0]))
        else:
            prompt = self._scene.view["prompt"]
            self._answered, trail = prompt["id"], decision.trail
            decision.begin(None)
            decision.tip_for = self._missed = None
            careful = not chosen.was_read_in_full and "careful" in self._client.features
            self.run_worker(self._send(prompt, item.moves[0], careful, trail))
        return self._offer()

    async def _send(self, prompt: Message, move: Message, careful: bool, trail: list[Item]) -> None:
        try:
            await self._client.move(prompt, move, if_undoable=careful)
        except TablesideError as error:
            code = error.code if isinstance(error, Refused) else ""
            if code == "stale_prompt":
                self._ui.say(tr("The table changed first: your move was not made."))
            elif code != "final_move":
                self._ui.say(explain(error))
            if code != "stale_prompt" and self._scene and _menu_key(self._scene)[0] == prompt["id"]:
                self._decision.trail = trail
                self._decision.confirming = move if code == "final_move" else None
                self._offer()

    def on_answer_line_changes(self, changes: AnswerLine.Changes) -> None:
        if changes.whole:
            self._answered, self._missed = changes.whole.prompt["id"], None
            self._decision.begin(None)
            self.run_worker(self._send_answer(changes.whole))
        self._show_status()
        self._offer()
        if not self._line.display:
            self.set_focus(self._menu)

    async def _send_answer(self, answer: Answer) -> None:
        try:
            await self._client.move(answer.prompt, answer.move)
            self._line.forget(answer)
        except TablesideError as error:
            view = self._client.view
            if not (view and answer.follow(view["prompt"], [], view["you"])):
                return self._ui.say(explain(error))
            answer.refuse(explain(error))
            self._decision.begin(answer.prompt)
            self._line.ask(answer)

    def action_back(self) -> None:
        if self._line.display:
            self._line.back()
        elif self.has_class("only-board") or self.has_class("only-log"):
            self.action_only("")
        elif self._scene and self._decision.back(self._scene):
            self._offer()

    def action_next_zone(self, direction: int) -> None:
        if titles := [zone.title for zone in self._zones]:
            at = titles.index(self._zone) if self._zone in titles else 0
            self._zone = titles[(at + direction) % len(titles)]
            self.query_one("#board").scroll_home(animate=False)
            self._arrange()

    def action_only(self, part: str) -> None:
        wanted = bool(part) and not self.has_class(f"only-{part}")
        self.remove_class("only-board", "only-log").set_class(wanted, f"only-{part}")
        if self._scene:
            self._show_log()
            self._arrange()
        self.query_one("#log").anchor()
        self.call_after_refresh(self._menu.focus)

    def action_inspect(self) -> None:
        """Show the rules for the choice under the pointer, or else ask what to look up."""
        item = self._menu.pointed
        if item and item.moves and (found := rules.about(self._described.rulebook, item.moves)):
            self.app.push_screen(Page(rules.drawn(found)))
        else:
            self.action_command("look")

    def action_menu(self) -> None:
        self.run_worker(self._run_command(None))

    def action_command(self, word: str) -> None:
        self.run_worker(self._run_command(word))

    async def _pick_answer(self, scene: Scene) -> str:
        words = notices.answers(scene, self._client)
        if not (menu := [it for it in self._commands(scene).available() if it.word in words]):
            return ""
        labels = [tr("Not now"), *(command.label for command in menu)]
        if not (index := await self._ui.pick(notices.proposal_notice(scene), labels)):
            raise UserCancelled
        return menu[index - 1].word

    async def _run_command(self, word: str | None) -> None:
        if self._scene is None:
            return
        try:
            shown = self._scene
            if word is None:
                menu = self._commands(shown).available()
                word = menu[await self._ui.pick(tr("This table"), [c.label for c in menu])].word
            elif word == "vote":
                word = await self._pick_answer(shown)
            # A vote is on the proposal that was read, and not on one that has replaced it.
            scene = shown if word in notices.answers(shown, self._client) else self._scene
            if not await self._commands(scene).run(word):
                self._ui.say(tr("You can't do that now."))
            elif word == "hint":
                self._decision.follow_hint(self._scene)
                self._offer(ready=self._guide.hinted(self._scene) is not None)
            elif word in ("tips", "mute", "unmute", "decline", "hold"):
                self._show(self._scene)
        except ExitTable as reason:
            if not self._got_up.done():
                self._got_up.set_result(reason)
        except UserCancelled:
            pass
