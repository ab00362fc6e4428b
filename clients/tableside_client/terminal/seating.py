"""The commands for who plays: choosing seats, starting, resigning, and playing again."""

import asyncio
from contextlib import suppress

from tableside_client import Refused, TablesideError
from tableside_client.language import language, tr
from tableside_client.names import seat_names
from tableside_client.terminal import notices
from tableside_client.terminal.at_table import AtTable, Offer
from tableside_client.terminal.menus import choose, confirm
from tableside_client.terminal.new_table import ask_for_rematch, ask_options, game_summary
from tableside_client.terminal.teams import shortfall
from tableside_client.terminal.waiting_room import ask_to_start_without, is_ready_to_start
from tableside_protocol.values import Scalar


class SeatingCommands(AtTable):
    def _rematch_offers(self) -> list[Offer]:
        table, features = self.scene.table, self.client.features
        is_over = table["status"] == "finished" and not self.waiting
        played = is_over and self.scene.you is not None
        is_asked = played and notices.is_asked_again(self.scene, self.home)
        label = (
            tr("Join the next game") if table["rematch"] else tr("Play again with the same people")
        )
        can_change = played and not table["rematch"] and "seating" in features
        can_follow = is_over and not played and table["rematch"]
        return [
            (played, "rematch", label, self._rematch),
            (is_asked and "seating" in features, "decline", tr("Decline the seat"), self._decline),
            (can_change, "another", tr("Play another game together"), self._another),
            (can_follow, "follow", tr("Watch their next game"), self._follow),
        ]

    def _seating_offers(self) -> list[Offer]:
        table, you, features = self.scene.table, self.scene.you, self.client.features
        is_open, host = table["status"] == "open", self._is_host
        can_move = is_open and "seating" in features
        plays = table["status"] == "playing" and you not in (None, *table.get("resigned", []))
        starts_itself = you == table["host"] and not (table.get("auto_start") or self.game.teams)
        is_held = table["code"] in self.home.held_starts
        hold = tr("Start once it is full") if is_held else tr("Hold the start")
        allowed, can_set = table.get("take_backs"), host and is_open and "take_backs" in features
        can_ask = plays and allowed and not table.get("proposal")
        return [
            (
                can_move and you is not None and self._vacant,
                "sit",
                tr("Take another seat"),
                self._sit,
            ),
            (can_move and host, "swap", tr("Swap two seats"), self._swap),
            (can_move and host, "shuffle", tr("Shuffle the seats"), self._request("shuffle_seats")),
            (can_move and starts_itself, "hold", hold, self._hold),
            (
                can_set and allowed,
                "forbid",
                tr("Forbid take-backs"),
                self._request("set_table", take_backs=False),
            ),
            (
                can_set and not allowed,
                "allow",
                tr("Allow take-backs"),
                self._request("set_table", take_backs=True),
            ),
            (
                can_ask,
                "takeback",
                tr("Ask to take back your last turn"),
                self._request("propose", kind="take_back"),
            ),
            (plays and "resign" in features, "resign", tr("Resign"), self._resign),
        ]

    @property
    def _vacant(self) -> list[int]:
        return [at for at, it in enumerate(self.scene.table["seats"]) if not it or it["bot"]]

    async def _pick_place(self, question: str, seats: list[int]) -> int:
        names = seat_names(self.scene.table["seats"])
        labels = {
            at: f"{tr('Seat {number}', number=at + 1)}: {names[at] or tr('(free)')}" for at in seats
        }
        return await choose(self.ui, question, labels)

    async def _sit(self, _: str) -> None:
        to = await self._pick_place(tr("Which seat?"), self._vacant)
        await self._send("swap_seats", seat=self.scene.you, to=to)

    async def _swap(self, _: str) -> None:
        seats = list(range(len(self.scene.table["seats"])))
        seat = await self._pick_place(tr("Which seat?"), seats)
        to = await self._pick_place(tr("With which?"), [at for at in seats if at != seat])
        await self._send("swap_seats", seat=seat, to=to)

    async def _hold(self, _: str) -> None:
        self.home.held_starts ^= {self.scene.table["code"]}
        if self.scene.table["code"] in self.home.held_starts:
            self.ui.say(tr("The game will wait until you start it."))
        else:
            self.ui.say(tr("The game will start once the table is full."))
            if is_ready_to_start(self.client, self.home):
                await self._send("start")

    async def _start(self, _: str) -> None:
        table = self.scene.table
        if why_not := shortfall(self.scene, self.game.teams):
            raise TablesideError(why_not)
        # A script has no answer for a new question, and a slow table expects people to be away.
        invited = table.get("invited", []) if self.ui.interactive else []
        if invited:
            names = ", ".join(self.scene.texts.names[seat] for seat in invited)
            await ask_to_start_without(self.ui, names, with_bots=not table.get("slow"))
        await asyncio.shield(self._start_with_bots(bool(invited) and not table.get("slow")))

    async def _start_with_bots(self, for_the_invited: bool) -> None:
        await self._send("start")
        view = self.client.view
        for seat in view["table"].get("invited", []) if view and for_the_invited else []:
            with suppress(Refused):  # They have just come.
                await self._send("seat_bot", seat=seat)

    async def _resign(self, _: str) -> None:
        question = tr("Resign? You can't win this game then, and you can't take it back.")
        await confirm(self.ui, question, tr("Yes, resign"))
        await self._send("resign")

    async def _rematch(self, _: str) -> None:
        await asyncio.shield(self._go_on())

    async def _go_on(
        self, game: str | None = None, options: dict[str, Scalar] | None = None
    ) -> None:
        self.home.is_going_on = True
        try:
            await ask_for_rematch(self.client, game, options)
        finally:
            self.home.is_going_on = False

    async def _another(self, _: str) -> None:
        games = {game["id"]: game for game in await self.client.games(lang=language())}
        labels = {
            id: game_summary(game, game["title"])
            for id, game in games.items()
            if game["max_seats"] > len(notices.other_people(self.scene))
        }
        game = await choose(self.ui, tr("Which game?"), labels)
        options = await ask_options(self.client, self.ui, games[game], {})
        await asyncio.shield(self._go_on(game, options))

    async def _decline(self, _: str) -> None:
        await self._send("decline", table=self.scene.table["rematch"])
        self.home.declined.add(self.scene.table["rematch"])
        self.ui.say(tr("They will play without you."))

    async def _follow(self, _: str) -> None:
        table = self.scene.table
        is_locked = table["locked"]
        password = (
            await self.ui.ask(tr("This table's password:"), secret=True) if is_locked else None
        )
        await self.client.watch(table["rematch"], password=password)
