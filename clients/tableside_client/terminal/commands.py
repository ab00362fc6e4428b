"""All that a person can do at a table besides moving. Both UIs of the client offer these."""

from dataclasses import dataclass
from pathlib import Path

from tableside_client import TablesideError
from tableside_client.language import explain, set_language, switch_language, tr
from tableside_client.names import bot_choices
from tableside_client.terminal import notices, rules
from tableside_client.terminal.at_table import Offer, Run
from tableside_client.terminal.guide import is_guided
from tableside_client.terminal.links import public_address
from tableside_client.terminal.menus import choose
from tableside_client.terminal.new_table import ask_clock
from tableside_client.terminal.night.facts import Night, games_by_id
from tableside_client.terminal.night.pictures import whole
from tableside_client.terminal.order import OrderCommands
from tableside_client.terminal.pictures import absent
from tableside_client.terminal.replay import fetch_game, save_game
from tableside_client.terminal.scores import standing
from tableside_client.terminal.seating import SeatingCommands
from tableside_client.terminal.team_commands import TeamCommands
from tableside_client.terminal.ui import (
    ExitTable,
    LessonRequested,
    NextGameRequested,
    UserCancelled,
)

OFFLINE = ("quit", "rules", "look", "tips")
"""These commands need no server."""


@dataclass(frozen=True)
class Command:
    word: str
    label: str
    run: Run
    """It gets whatever was typed after the word."""


class Commands(SeatingCommands, OrderCommands, TeamCommands):
    def available(self) -> list[Command]:
        table, you = self.scene.table, self.scene.you
        is_open, playing, over = (table["status"] == s for s in ("open", "playing", "finished"))
        seated, host, clock = you is not None, self._is_host, table["clock"]
        full, others = None not in table["seats"], len([*filter(None, table["seats"])]) > seated
        away = absent(self.scene, self.client.connected)
        may_run_clock = seated and playing and table.get("slow")
        paused = bool(clock and clock["paused"])
        guided, tips = is_guided(self.scene), self.guide.tips
        can_hint = table["hints"] and you in table["waiting"] and not guided
        can_score = not is_open and "standing" in self.client.features
        switch_tips = tr("Turn tips off") if tips and tips.are_on else tr("Turn tips on")
        has_next = self.home.elsewhere and not self.waiting
        may_end = seated if self._needs_agreement else host and not over
        may_seat_bot = playing and (seated if self._needs_agreement else host)
        offers = [
            *self._seat_offers(),
            *self._rematch_offers() * bool(table["rematch"]),
            (host and is_open and full, "start", tr("Start now"), self._start),
            (host and is_open and not full, "bot", tr("Add a bot"), self._bot),
            *self._side_offers(),
            (
                seated and table["undo"] == you,
                "undo",
                tr("Take back your move"),
                self._request("undo"),
            ),
            (self.client.can_wave_on, "go", tr("Let the bot go on"), self._request("wave_on")),
            (
                is_open and self.game.has_lesson,
                "learn",
                tr("Learn to play while you wait"),
                self._learn,
            ),
            (guided, "skip", tr("Skip the lesson"), self._request("end_lesson")),
            (can_hint, "hint", tr("Ask for a hint"), self._hint),
            (can_score, "score", tr("See the score so far"), self._score),
            *self._rematch_offers() * (not table["rematch"]),
            (True, "say", tr("Say something to the table"), self._say),
            self._team_chat_offer(),
            (host and is_open and others, "free", tr("Free a seat, or remove a bot"), self._free),
            (host and is_open, "resize", tr("Change the number of seats"), self._resize),
            (
                may_seat_bot and away,
                "standin",
                tr("Let a bot play for an absentee"),
                self._seat_bot,
            ),
            (
                (host and not over) or (may_run_clock and not clock),
                "clock",
                tr("Add a turn clock") if self._is_timed_by_game else tr("Set the turn clock"),
                self._clock,
            ),
            (
                host and playing and clock and not paused,
                "pause",
                tr("Pause the game's timer") if self._is_timed_by_game else tr("Pause the clock"),
                self._pause,
            ),
            (
                (host or may_run_clock) and playing and paused,
                "resume",
                tr("Resume the game's timer") if self._is_timed_by_game else tr("Resume the clock"),
                self._pause,
            ),
            *self._seating_offers(),
            (not is_open, "history", tr("Step through the game so far"), self._history),
            (not is_open, "export", tr("Save the game to a file"), self._export),
            (self.client.night, "night", tr("See how the night goes"), self._night),
            *self._order_offers(),
            (True, "rules", tr("Read the rules"), self._rules),
            (self.game.rulebook, "look", tr("Look up a card, a piece or a rule"), self._look),
            (tips and playing, "tips", switch_tips, self._tips),
            (seated and not over, "device", tr("Move your seat to another device"), self._device),
            (may_end, "end", self._end_label(), self._end),
            (
                seated and not over,
                "leave",
                tr("Leave; in mid-game a bot plays for you"),
                self._leave,
            ),
            (has_next, "next", tr("Go to the next game that waits for you"), self._next),
            (True, "quit", self._quit_label(), self._quit),
            (True, "lang", tr("Switch to Japanese (日本語)"), self._lang),
        ]
        return [Command(word, label, run) for offered, word, label, run in offers if offered]

    def _seat_offers(self) -> list[Offer]:
        client, scene = self.client, self.scene
        answers, is_held = notices.answers(scene, client), client.held is not None
        is_newcomer = scene.you is None and not is_held and "proposals" in client.features
        is_settled = scene.table["result"] or scene.table.get("proposal")
        can_ask = is_newcomer and not is_settled and absent(scene, client.connected)
        return [
            (is_held, "reclaim", tr("Take your seat back"), lambda _: client.take_back()),
            ("agree" in answers, "agree", tr("Agree to the proposal"), self._vote(True)),
            ("refuse" in answers, "refuse", tr("Refuse the proposal"), self._vote(False)),
            ("withdraw" in answers, "withdraw", tr("Withdraw your proposal"), self._vote(False)),
            (can_ask, "ask", tr("Ask for an absent player's seat"), self._ask_for_seat),
        ]

    @property
    def _needs_agreement(self) -> bool:
        return bool(self.scene.table.get("slow")) and self.scene.table["status"] == "playing"

    @property
    def _is_timed_by_game(self) -> bool:
        return bool((self.scene.table["clock"] or {}).get("by_game"))

    def _end_label(self) -> str:
        if self._needs_agreement:
            return tr("Propose to end the game")
        return tr("End the game for everyone")

    def _quit_label(self) -> str:
        if self.waiting:
            return tr("Go back to your real table")
        if self.scene.table.get("night") and self.client.night:
            return tr("Go back to the night")
        keeps_seat = self.scene.you is not None and self.scene.table["status"] != "finished"
        return tr("Get up, and keep your seat") if keeps_seat else tr("Get up")

    async def run(self, word: str, rest: str = "") -> bool:
        """Run a command, and say whether it exists just now. If it fails, tell the person why."""
        for command in self.available():
            if command.word == word:
                try:
                    if word not in OFFLINE:
                        self._check_online()
                    await command.run(rest)
                except TablesideError as error:
                    self.ui.say(explain(error), "yellow")
                except UserCancelled:
                    pass
                return True
        return False

    async def _say(self, text: str) -> None:
        await self._chat(text or await self.ui.ask(tr("Say:")))

    async def _hint(self, _: str) -> None:
        self.guide.hint = await self.client.request("hint")

    async def _night(self, _: str) -> None:
        await self.ui.show(whole(Night.of(self.client, await games_by_id(self.client))))

    async def _learn(self, _: str) -> None:
        raise LessonRequested

    async def _score(self, _: str) -> None:
        await self.ui.show(standing(self.scene, await self.client.standing()))

    async def _rules(self, name: str) -> None:
        if name:
            return await self._look(name)
        return await self.ui.show(rules.whole(self.scene, self.game.rulebook))

    async def _look(self, name: str) -> None:
        if name := name or await self.ui.ask(tr("Look up what?")):
            if not (found := rules.named(self.game.rulebook, name)):
                raise TablesideError(tr("The rules have nothing on {name}.", name=name))
            await self.ui.show(rules.drawn(found))

    async def _tips(self, _: str) -> None:
        assert self.guide.tips
        self.guide.tips.switch()
        self.ui.say(tr("Tips are on.") if self.guide.tips.are_on else tr("Tips are off."))

    async def _bot(self, level: str) -> None:
        game = (await games_by_id(self.client))[self.scene.table["game"]]
        if game.get("programs") and not level and self.ui.interactive:
            level = await choose(self.ui, tr("Which bot?"), bot_choices(game))
        await self._send("add_bot", level=level.lower() or None)

    async def _free(self, _: str) -> None:
        seats = [
            n for n, seat in enumerate(self.scene.table["seats"]) if seat and n != self.scene.you
        ]
        await self._send("free_seat", seat=await self._pick_seat(tr("Whose seat?"), seats))

    async def _resize(self, _: str) -> None:
        (game,) = [
            game for game in await self.client.games() if game["id"] == self.scene.table["game"]
        ]
        sizes = range(game["min_seats"], game["max_seats"] + 1)
        index = await self.ui.pick(
            tr("How many seats?"), [tr("{size} in all", size=size) for size in sizes]
        )
        await self._send("resize", seats=sizes[index])

    async def _seat_bot(self, _: str) -> None:
        away = absent(self.scene, self.client.connected)
        seat = await self._pick_seat(tr("For whom?"), away)
        if self._needs_agreement:
            await self._send("propose", kind="bot", seat=seat)
        else:
            await self._send("seat_bot", seat=seat)

    async def _ask_for_seat(self, _: str) -> None:
        away = absent(self.scene, self.client.connected)
        seat = await self._pick_seat(tr("Whose seat? The others have to agree."), away)
        await self._send("propose", kind="seat", seat=seat)

    def _vote(self, agree: bool) -> Run:
        return lambda _: self._send(
            "vote", proposal=self.scene.table["proposal"]["id"], agree=agree
        )

    async def _next(self, _: str) -> None:
        raise NextGameRequested

    async def _clock(self, _: str) -> None:
        slow = bool(self.scene.table.get("slow"))
        await self._send(
            "set_clock", seconds=await ask_clock(self.ui, slow, self._is_timed_by_game)
        )

    async def _pause(self, _: str) -> None:
        await self._send("pause", paused=not self.scene.table["clock"]["paused"])

    async def _history(self, _: str) -> None:
        await self.ui.replay(await fetch_game(self.client))

    async def _export(self, name: str) -> None:
        usual = f"{self.scene.table['game']}-{self.scene.table['code']}.json"
        name = (
            name or await self.ui.ask(tr("Save it as? (Enter for {usual})", usual=usual)) or usual
        )
        await self.ui.tell(await save_game(self.client, Path(name)))

    async def _device(self, _: str) -> None:
        code = (await self._send("transfer"))["code"]
        await self.ui.tell(
            tr(
                "On the other device, within 10 minutes, run:\n"
                "  tableside play {address} --claim {code}\n"
                "The code works once. Whoever has it gets your seat.",
                address=public_address(self.client, self.address),
                code=code,
            )
        )

    async def _end(self, _: str) -> None:
        if await self.ui.pick(
            tr("End the game for everyone?"), [tr("No, play on"), tr("Yes, end it")]
        ):
            await (
                self._send("propose", kind="end") if self._needs_agreement else self._send("end")
            )

    async def _leave(self, _: str) -> None:
        await self._send("leave")
        raise ExitTable

    async def _lang(self, typed: str) -> None:
        match typed.lower():
            case "":
                switch_language()
            case "en":
                set_language("en")
            case "ja":
                set_language("ja")
            case _:
                raise TablesideError(tr("Type lang, lang en or lang ja."))
        await self.reword()
        self.ui.say(tr("The language is now English."))

    async def _quit(self, _: str) -> None:
        raise ExitTable
