"""Playing at a table. This is the protocol's worked example.

Follow the updates; tell the events; when the view holds a prompt, let the person pick one of its
moves and send that back. No rule of any game is needed for it.
"""

import asyncio
from functools import partial

from tableside_client import Client, Refused, TablesideError, Update
from tableside_client.address import Address
from tableside_client.boards import Scene, board_for
from tableside_client.language import explain, language, tr
from tableside_client.terminal import narrowing, rules
from tableside_client.terminal.bookmark import Bookmark
from tableside_client.terminal.commands import Commands
from tableside_client.terminal.description import describe
from tableside_client.terminal.guide import Guide, advice, is_guided, tip
from tableside_client.terminal.home import Home
from tableside_client.terminal.keyboard import InputEnded, Keyboard, chosen_index, numbered
from tableside_client.terminal.links import table_link
from tableside_client.terminal.narrator import Narrator
from tableside_client.terminal.notices import asks_anew, other_people, rematch_notice
from tableside_client.terminal.open_answers import Answer, distinct_moves, open_fields, with_blanks
from tableside_client.terminal.pictures import why_detached
from tableside_client.terminal.scores import fetch_ending, whole_ending
from tableside_client.terminal.screen import Screen
from tableside_client.terminal.teams import shortfall
from tableside_client.terminal.tips import tips_for
from tableside_client.terminal.typing_answers import AnswerReader
from tableside_client.terminal.ui import UI, ExitTable
from tableside_client.terminal.waiting_room import is_ready_to_start, keep_seat
from tableside_protocol.typed import normalised
from tableside_protocol.values import Message


class PlainTable:
    def __init__(
        self,
        client: Client,
        address: Address,
        home: Home,
        ui: UI,
        screen: Screen,
        keys: Keyboard,
        waiting: Client | None,
        may_stay: bool,
    ) -> None:
        assert client.view
        table = client.view["table"]
        self._client = client
        self._waiting = waiting
        self._may_stay = may_stay
        self._has_told_ending = False
        # A script must not use up the tips of a person with the same name.
        self._guide = Guide(tips_for(client.view) if keys.interactive else None)
        self._commands_for = partial(Commands, client, address, home, ui, self._guide, waiting)
        self._home = home
        self._bookmark = Bookmark(client)
        self._screen = screen
        self._keys = keys
        self._is_at_a_night = "night" in table and client.night is not None
        self._code, self._game = table["code"], table["game"]
        self._board = board_for(self._game)
        self._narrator = Narrator(screen, self._board, table_link(client, address, self._code))
        self._reader = AnswerReader(ui, screen, keys, self._run_command)
        self._offered: str | None = None
        self._last_told: Scene | None = None

    async def play_to_the_end(self) -> None:
        try:
            await self._follow_updates()
        finally:
            await self._bookmark.close()

    async def _follow_updates(self) -> None:
        updates, said = self._client.updates(), self._home.audible(self._client.chat)
        await self._describe()
        self._narrator.welcome(self._scene(self._client.view))
        self._narrator.chat(self._scene(self._client.view), said)
        situation, response = None, None
        async with asyncio.TaskGroup() as self._tasks:
            waiting = self._waiting
            keeping = (
                self._tasks.create_task(keep_seat(waiting, self._home, self._alert))
                if waiting
                else None
            )
            async for update in updates:
                if update.view and update.view["table"]["code"] != self._code:
                    if response:  # It has taken the client on to a rematch.
                        response.cancel()
                    return
                if update.view and self._described.language != language():
                    await self._describe()  # News has cut a `lang` command short.
                scene = self._tell(update)
                if missed := await self._bookmark.hear(update):
                    self._narrator.missed(scene, missed)
                if update.kind == "reconnected" and scene.table["status"] == "open":
                    situation = None  # A `start` may have been lost with the link.
                if scene.view is not self._client.view:
                    continue  # There is newer news to tell first.
                if self._client.online:  # Until then, a held seat looks like none.
                    self._tell_notices(scene)
                if situation == _situation(scene, self._client.connected):
                    self._screen.restore_cursor()
                    continue
                situation = _situation(scene, self._client.connected)
                self._withdraw_question()
                if response:
                    response.cancel()
                if scene.table["status"] == "finished":
                    await self._tell_ending(scene)
                    if not self._stays_at(scene):
                        if keeping:
                            keeping.cancel()
                        return
                response = self._tasks.create_task(self._respond(scene))

    def _withdraw_question(self) -> None:
        if not self._reader.answer and self._screen.withdraw_question():
            self._keys.forget_typing()
            self._screen.say(tr("The table has changed, so that question is off."), "yellow")

    def _stays_at(self, scene: Scene) -> bool:
        """Stay at a finished table where people may play again, or the night's page is next."""
        return self._may_stay and bool(other_people(scene) or self._is_at_a_night)

    async def _tell_ending(self, scene: Scene) -> None:
        if not self._has_told_ending:
            self._narrator.board(scene)
            ending = await fetch_ending(self._client, scene, self._board)
            self._screen.show(whole_ending(scene, ending))
            self._has_told_ending = True

    def _tell_notices(self, scene: Scene) -> None:
        rematch = rematch_notice(scene, self._home, self._described.titles) * self._stays_at(scene)
        self._narrator.notices(scene, self._client, self._commands(scene).available(), rematch)

    async def _describe(self) -> None:
        self._described = await describe(self._client, self._game, self._code)

    def _commands(self, scene: Scene) -> Commands:
        return self._commands_for(self._described, scene, self._reword)

    def _alert(self, text: str) -> None:
        self._screen.say(text, "bold reverse")
        self._screen.restore_cursor()

    async def _reword(self) -> None:
        await self._describe()
        self._narrator.board(self._scene(self._client.view), again=True)

    def _scene(self, view: Message | None) -> Scene:
        if view is None:
            raise TablesideError(tr("You are no longer at table {code}.", code=self._code))
        return self._described.scene(view)

    def _tell(self, update: Update) -> Scene:
        if update.view is None:
            self._screen.say(why_detached(update.reason, self._last_told), "yellow")
            raise (
                ExitTable
                if update.reason in ("left", "moved") or self._is_at_a_night
                else TablesideError(tr("The game is off."))
            )
        before, scene = self._last_told, self._scene(update.view)
        self._last_told = scene
        self._reader.hear(scene, update.events)
        if before and asks_anew(before, scene):
            self._screen.ring()
        self._narrator.chat(scene, self._home.audible(update.lines))
        self._narrator.events(scene, update.events)
        if update.kind == "presence":
            self._narrator.presence(scene, self._client.connected)
        elif update.kind == "reconnecting":
            self._screen.say(
                tr("The connection is lost. Reconnecting… (Ctrl-C stops; your seat is kept.)"),
                "bold yellow",
            )
        elif update.kind == "reconnected":
            self._screen.say(tr("Reconnected. Carry on where you were."), "bold green")
        return scene

    async def _respond(self, scene: Scene) -> None:
        """Take the player's input until the situation changes."""
        if scene.table["status"] == "finished":
            if not self._home.is_going_on:
                self._narrator.after_game(self._commands(scene).available())
            await self._listen()
            raise ExitTable
        if self._guide.page(scene):
            self._narrator.board(scene)
            if not await self._read_pages():
                return
        prompt = self._guide.prompt(scene)
        if scene.table["status"] == "open":
            is_held = self._code in self._home.held_starts
            can_learn, teams = self._described.has_lesson, self._described.teams
            self._narrator.open_table(scene, self._client.connected, can_learn, is_held, teams)
            is_settled = not (self._keys.interactive or shortfall(scene, teams))
            if is_ready_to_start(self._client, self._home, is_settled):
                await self._run_command("start")
        elif prompt and not prompt["optional"]:
            self._offered = None
            self._narrator.board(scene)
            self._narrator.clock(scene, self._client.now())
            self._give_tip(scene)
            while not await self._answer(prompt, self._listed(prompt)):
                pass
            return
        else:
            if scene.you is None or self._narrator.has_not_drawn:
                self._narrator.board(scene)
            self._narrator.waiting(scene)
            self._narrator.other_games(0 if self._waiting else len(self._home.elsewhere))
            if prompt and prompt["key"] != self._offered:
                self._offered = prompt["key"]
                self._narrator.offer(scene, prompt)
                self._give_tip(scene)
            if self._reader.answer:
                await self._reader.read(scene, self._send)
        await self._listen()

    def _listed(self, prompt: Message) -> list[Message]:
        """A script's `1` is the default, since a game that has one may never move on otherwise."""
        default = None if self._keys.interactive else prompt.get("default")
        moves = sorted(prompt["moves"], key=lambda move: move != default)
        return distinct_moves(prompt | {"moves": moves})

    async def _answer(self, prompt: Message, moves: list[Message], ask: bool = True) -> bool:
        """Have one of those moves chosen and filled in, and say whether that is the end of it."""
        if not self._reader.answer:
            move, is_whole = await self._choose(prompt, moves) if ask else (moves[0], False)
            if is_whole or not open_fields(prompt, move):
                return await self._send(prompt, move)
            self._reader.answer = Answer(prompt, move)
        elif self._keys.interactive:
            self._screen.say(tr("Anything that you had begun to type is still there."), "dim")
        return await self._reader.read(self._scene(self._client.view), self._send)

    def _give_tip(self, scene: Scene) -> None:
        if self._guide.take_tip(scene):
            self._screen.say()
            self._screen.show(tip(scene))
            self._screen.say(tr("Type tips to turn these off."), "dim")

    async def _read_pages(self) -> bool:
        """Turn a lesson's pages, and say whether the last one asks for a move."""
        while page := self._guide.page(scene := self._scene(self._client.view)):
            self._screen.say()
            self._screen.show(page.text)
            if self._guide.prompt(scene):
                return True
            self._screen.show(numbered(list(page.choices.values())))
            self._screen.show_cursor()
            typed = await self._keys.take()
            index = chosen_index(normalised(typed) or "1", len(page.choices))
            word = typed if index is None else list(page.choices)[index]
            if step := {"next": 1, "b": -1, "back": -1}.get(normalised(word).lower()):
                self._guide.turn_page(scene, step)
            elif not await self._run_command(word):
                self._ask_for_number(len(page.choices))
        return False

    def _ask_for_number(self, count: int) -> None:
        self._screen.say(tr("Type a number from 1 to {count}, or help.", count=count), "yellow")

    async def _choose(self, prompt: Message, moves: list[Message]) -> tuple[Message, bool]:
        """Narrow the moves down to one, and say if it is to go as it is. `b` undoes a narrowing."""
        trail = [moves]
        while True:
            scene = self._scene(self._client.view)
            choices = narrowing.choices(trail[-1], with_blanks(scene.texts, prompt))
            self._screen.say()
            self._narrator.preview(scene, [choice.moves for choice in choices])
            if len(trail) == 1:
                self._screen.say(scene.texts.prompt(prompt), "bold")
            else:
                self._screen.say(tr("Which one? (b goes back)"), "bold")
            hinted, mark = self._guide.hinted(scene), tr("  <- hint")
            self._screen.show(numbered([it.label + mark * (hinted in it.moves) for it in choices]))
            if hinted:
                self._screen.show(advice(scene, hinted))
                self._screen.say(tr("Enter makes that move."), "dim")
            self._screen.show_cursor()

            typed = await self._keys.take()
            line = normalised(typed).lower()
            if not line and (hinted or is_guided(scene)):
                return hinted or moves[0], True
            index = chosen_index(line, len(choices))
            named = narrowing.called(line, moves) or narrowing.naming(line, trail[-1])
            if picked := named if index is None else choices[index].moves:
                if len(picked) == 1:
                    return picked[0], False
                trail.append(picked)
            elif line in ("b", "back", "0"):
                trail = trail[:-1] or trail
            elif (index := chosen_index(line.removeprefix("look "), len(choices))) is not None:
                found = rules.about(self._described.rulebook, choices[index].moves)
                self._screen.show(rules.drawn(found) if found else tr("Type look and a name."))
            elif not await self._run_command(typed):
                self._ask_for_number(len(choices))

    async def _listen(self) -> None:
        """Nothing is being asked, but a word such as `storm` is still welcome."""
        while (line := await self._keys.peek()) is not None:
            if line.isdecimal() and not self._keys.interactive:
                return  # A script's answer to the next question.
            word = await self._keys.take()
            prompt = self._guide.prompt(self._scene(self._client.view))
            if prompt and (
                moves := narrowing.called(normalised(word).lower(), self._listed(prompt))
            ):
                await self._answer(prompt, moves, ask=len(moves) > 1)
            elif word.isdecimal():
                self._screen.say(tr("It is not your turn."), "yellow")
            elif word and not await self._run_command(word):
                self._screen.say(tr("You can't do that now. Type help for what you can."), "yellow")
        # In mid-game the last answer may have been given. Before the start it can't have been.
        scene = self._scene(self._client.view)
        if scene.you is not None and scene.table["status"] == "open":
            raise InputEnded

    async def _send(self, prompt: Message, move: Message) -> bool:
        async def send() -> bool:
            try:
                await self._client.move(prompt, move)
                if not self._keys.interactive:  # A script makes no slips.
                    await self._client.wave_on()
            except Refused as refusal:
                if refusal.code == "stale_prompt":
                    self._screen.say(
                        tr("The table changed first: your move was not made."), "yellow"
                    )
                    return True
                self._screen.say(explain(refusal), "yellow")
                return False
            return True

        # It outlives this response, so that a refusal is told even if the situation has moved on.
        return await asyncio.shield(self._tasks.create_task(send()))

    async def _run_command(self, typed: str) -> bool:
        scene = self._scene(self._client.view)
        word, *rest = typed.split(maxsplit=1) or [""]
        match normalised(word).lower():
            case "help" | "?":
                self._narrator.help(scene, self._commands(scene).available())
            case "board":
                self._narrator.board(scene, again=True)
            case "q" | "exit":
                raise ExitTable
            case "next" if not self._home.elsewhere:
                self._screen.say(tr("No other game is waiting for you."), "yellow")
            case command:
                return await self._commands(scene).run(command, "".join(rest))
        return True


def _situation(scene: Scene, connected: list[bool]) -> object:
    """While this stays the same, whatever is being asked still stands."""
    table, prompt = scene.table, scene.view["prompt"]
    if prompt and not prompt["optional"]:
        return prompt["id"], table.get("lesson")
    if table["status"] == "open":
        return table["seats"], table["host"], connected, table.get("invited")
    return (
        scene.you,
        table["status"],
        table["waiting"],
        prompt and prompt["id"],
        table.get("lesson"),
        table["rematch"],
    )
