"""All that a person can do at a table besides moving. Both faces of the client offer these."""

import textwrap
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from tableside_client import Client, ConnectionLost, TablesideError
from tableside_client.address import Address
from tableside_client.boards import Scene
from tableside_client.language import explain, set_language, switch_language, tr
from tableside_client.terminal.face import Face, GotUp, NeverMind
from tableside_client.terminal.lobby import ask_clock, ask_for_rematch
from tableside_client.terminal.pictures import absent
from tableside_client.terminal.replay import fetch_game, save_game
from tableside_protocol.requests import MAX_CHAT
from tableside_protocol.typed import one_line


@dataclass(frozen=True)
class Command:
    word: str
    label: str
    run: Callable[[str], Awaitable[object]]
    """It gets whatever was typed after the word."""


@dataclass(frozen=True)
class Commands:
    client: Client
    address: Address
    face: Face
    scene: Scene
    reword: Callable[[], Awaitable[None]]
    """Fetches the game's texts in the new language, and shows the table with them."""

    def available(self) -> list[Command]:
        table, you = self.scene.table, self.scene.you
        is_open, playing, over = (table["status"] == s for s in ("open", "playing", "finished"))
        seated, host, clock = you is not None, you == table["host"], table["clock"]
        full, others = None not in table["seats"], len([*filter(None, table["seats"])]) > 1
        away = absent(self.scene, self.client.connected)
        paused = bool(clock and clock["paused"])
        offers = [
            (host and is_open and full, "start", tr("Start now"), self._request("start")),
            (host and is_open and not full, "bot", tr("Add a bot"), self._bot),
            (
                seated and table["undo"] == you,
                "undo",
                tr("Take back your move"),
                self._request("undo"),
            ),
            (self.client.can_wave_on, "go", tr("Let the bot go on"), self._request("wave_on")),
            (table["hints"] and you in table["waiting"], "hint", tr("Ask for a hint"), self._hint),
            (seated and over, "rematch", tr("Play again with the same people"), self._rematch),
            (True, "say", tr("Say something to the table"), self._say),
            (host and is_open and others, "free", tr("Free a seat, or remove a bot"), self._free),
            (host and is_open, "resize", tr("Change the number of seats"), self._resize),
            (
                host and playing and away,
                "standin",
                tr("Let a bot play for an absentee"),
                self._stand_in,
            ),
            (host and not over, "clock", tr("Set the turn clock"), self._clock),
            (
                host and playing and clock and not paused,
                "pause",
                tr("Pause the clock"),
                self._pause,
            ),
            (host and playing and paused, "resume", tr("Resume the clock"), self._pause),
            (not is_open, "history", tr("Step through the game so far"), self._history),
            (not is_open, "export", tr("Save the game to a file"), self._export),
            (seated and not over, "device", tr("Move your seat to another device"), self._device),
            (host and not over, "end", tr("End the game for everyone"), self._end),
            (
                seated and not over,
                "leave",
                tr("Leave; in mid-game a bot plays for you"),
                self._leave,
            ),
            (
                True,
                "quit",
                tr("Get up, and keep your seat") if seated and not over else tr("Get up"),
                self._quit,
            ),
            (True, "lang", tr("Switch to Japanese (日本語)"), self._lang),
        ]
        return [Command(word, label, run) for offered, word, label, run in offers if offered]

    def is_ready_to_start(self) -> bool:
        """For the host's client, which then starts the game by itself."""
        table, connected = self.scene.table, self.client.connected
        full = None not in table["seats"] and len(connected) == len(table["seats"])
        mine = table["status"] == "open" and self.scene.you == table["host"]
        return mine and full and not absent(self.scene, connected)

    async def run(self, word: str, rest: str = "") -> bool:
        """Whether there is such a command just now. If it fails, the person is told why."""
        for command in self.available():
            if command.word == word:
                try:
                    if word != "quit":
                        self._check_online()
                    await command.run(rest)
                except TablesideError as error:
                    self.face.say(explain(error), "yellow")
                except NeverMind:
                    pass
                return True
        return False

    def _check_online(self) -> None:
        if not self.client.online:
            raise ConnectionLost(tr("The server is out of reach, so that was not done."))

    async def _send(self, kind: str, **fields: object) -> dict[str, object]:
        self._check_online()
        return await self.client.request(kind, **fields)

    def _request(self, kind: str) -> Callable[[str], Awaitable[object]]:
        return lambda _: self._send(kind)

    async def _pick_seat(self, question: str, seats: list[int]) -> int:
        names = [self.scene.texts.names[seat] for seat in seats]
        index = await self.face.pick(question, [*names, tr("Nobody")])
        if index == len(seats):
            raise NeverMind
        return seats[index]

    async def _say(self, text: str) -> None:
        # Not `_send`: what has been typed waits for the link to come back, rather than be lost.
        for part in textwrap.wrap(one_line(text or await self.face.ask(tr("Say:"))), MAX_CHAT):
            await self.client.request("chat", text=part)

    async def _hint(self, _: str) -> None:
        move = (await self.client.request("hint"))["move"]
        await self.face.tell(tr("A bot would choose: {move}", move=self.scene.texts.move(move)))

    async def _bot(self, level: str) -> None:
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
        index = await self.face.pick(
            tr("How many seats?"), [tr("{size} in all", size=size) for size in sizes]
        )
        await self._send("resize", seats=sizes[index])

    async def _stand_in(self, _: str) -> None:
        away = absent(self.scene, self.client.connected)
        await self._send("seat_bot", seat=await self._pick_seat(tr("For whom?"), away))

    async def _clock(self, _: str) -> None:
        await self._send("set_clock", seconds=await ask_clock(self.face))

    async def _pause(self, _: str) -> None:
        await self._send("pause", paused=not self.scene.table["clock"]["paused"])

    async def _rematch(self, _: str) -> None:
        await ask_for_rematch(self.client)

    async def _history(self, _: str) -> None:
        await self.face.replay(await fetch_game(self.client))

    async def _export(self, name: str) -> None:
        usual = f"{self.scene.table['game']}-{self.scene.table['code']}.json"
        name = (
            name or await self.face.ask(tr("Save it as? (Enter for {usual})", usual=usual)) or usual
        )
        await self.face.tell(await save_game(self.client, Path(name)))

    async def _device(self, _: str) -> None:
        code = (await self._send("transfer"))["code"]
        await self.face.tell(
            tr(
                "On the other device, within 10 minutes, run:\n"
                "  tableside play {address} --claim {code}\n"
                "The code works once. Whoever has it gets your seat.",
                address=self.address,
                code=code,
            )
        )

    async def _end(self, _: str) -> None:
        if await self.face.pick(
            tr("End the game for everyone?"), [tr("No, play on"), tr("Yes, end it")]
        ):
            await self._send("end")

    async def _leave(self, _: str) -> None:
        await self._send("leave")
        raise GotUp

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
        self.face.say(tr("The language is now English."))

    async def _quit(self, _: str) -> None:
        raise GotUp
