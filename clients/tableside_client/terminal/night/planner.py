"""An organiser's draft of the next tables: proposed or made by hand, edited, and confirmed."""

from contextlib import suppress
from functools import partial

from tableside_client import Refused
from tableside_client.language import explain, tr
from tableside_client.names import bot_choices, isolated
from tableside_client.terminal.menus import Action, ask_text, choose
from tableside_client.terminal.new_table import ask_clock, ask_options, game_summary
from tableside_client.terminal.night.facts import PRESENT
from tableside_client.terminal.night.guest import Guest
from tableside_client.terminal.ui import UserCancelled, mistake
from tableside_protocol.request_base import MAX_NAME
from tableside_protocol.values import Message

USUAL: Message = {"bots": 0, "take_backs": True}


class Planner:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._ui = guest.ui
        self.draft: list[Message] = []
        """It outlasts the menu, so that neither a slip nor a call loses it."""
        self._games: list[str] | None = None

    async def propose(self) -> None:
        await self._fetch()
        await self._review()

    async def by_hand(self) -> None:
        if not self.draft:
            await self._add_table()
        await self._review()

    async def _fetch(self) -> None:
        if not (tables := await self._guest.client.plan_tables(self._games)):
            raise mistake(tr("Nobody is free to be seated."))
        self.draft = [USUAL | table for table in tables]

    async def _review(self) -> None:
        while self.draft:
            placed = {id for table in self.draft for id in table["guests"]}
            question = tr("The next tables. Pick one to change it.")
            if left := [id for id in self._guest.night.unseated("here") if id not in placed]:
                question += tr("\nWithout a seat: {names}", names=self._guest.night.names(left))
            actions: list[tuple[str, Action]] = [
                (tr("Confirm, and call everyone"), self._confirm),
                *((self._label(table), partial(self._edit, table)) for table in self.draft),
                (tr("Add a table"), self._add_table),
                (tr("Propose another split"), self._fetch),
                (tr("Propose from certain games only"), self._limit_games),
                (tr("Discard these tables"), self._discard),
            ]
            at = await choose(self._ui, question, dict(enumerate(label for label, _ in actions)))
            try:
                with suppress(UserCancelled):
                    await actions[at][1]()
            except Refused as refusal:
                if self._guest.client.ended:
                    raise
                self._ui.say(explain(refusal), "yellow")

    async def _confirm(self) -> None:
        # Emptied first, since an organiser who plays is called away before the reply.
        tables, self.draft = self.draft, []
        try:
            await self._guest.client.set_tables(tables)
        except Refused:
            self.draft = tables
            raise

    async def _discard(self) -> None:
        self.draft = []

    async def _limit_games(self) -> None:
        self._games = await self._guest.tick_games(tr("Which games?"), self._games or []) or None
        await self._fetch()

    def _label(self, table: Message) -> str:
        night = self._guest.night
        free = table.get("seats", 0) - len(table["guests"]) - table["bots"]
        seats = [*map(night.name, table["guests"]), *[tr("bot")] * table["bots"]]
        name = f" ({isolated(table['name'])})" if table.get("name") else ""
        return f"{night.title(table['game'])}{name}: {', '.join(seats + [tr('(free)')] * free)}"

    async def _pick_game(self, people: int) -> str:
        games = self._guest.games.items()
        labels = {
            id: game_summary(it, it["title"]) for id, it in games if it["max_seats"] >= people
        }
        return await choose(self._ui, tr("Which game?"), labels)

    async def _add_table(self) -> None:
        self.draft.append(table := USUAL | {"game": await self._pick_game(0), "guests": []})
        self._fit(table)
        await self._edit(table)

    def _fit(self, table: Message) -> None:
        """Keep a table to its game's sizes, with bots if it has them and else with free seats."""
        game, people = self._guest.games[table["game"]], len(table["guests"])
        table["bots"] = min(table["bots"], game["max_seats"] - people)
        least = max(game["min_seats"], people + table["bots"])
        table["seats"] = min(max(table.get("seats", 0), least), game["max_seats"])

    async def _edit(self, table: Message) -> None:
        while any(table is each for each in self.draft):
            game, people = self._guest.games[table["game"]], len(table["guests"])
            has_room = people < game["max_seats"]
            backs = tr("Forbid take-backs") if table["take_backs"] else tr("Allow take-backs")
            edits = [
                (has_room, tr("Add a guest"), self._add_guest),
                (people, tr("Swap a guest with someone else"), self._swap_guest),
                (people, tr("Take a guest out"), self._remove_guest),
                (True, tr("Change the game"), self._change_game),
                (has_room, tr("Set the bots and the free seats"), self._set_bots),
                (True, tr("Name the table"), self._name),
                (game["options"], tr("Set the game's options"), self._set_options),
                (True, tr("Set the turn clock"), self._set_clock),
                (True, backs, self._switch_take_backs),
                (True, tr("Remove this table"), self._remove_table),
            ]
            offered = [(label, edit) for holds, label, edit in edits if holds]
            labels, at = [tr("Done"), *(label for label, _ in offered)], 0
            with suppress(UserCancelled):
                at = await self._ui.pick(self._label(table), labels)
            if not at:
                return
            with suppress(UserCancelled):
                await offered[at - 1][1](table)
            self._fit(table)

    def _table_of(self, guest: str) -> Message | None:
        return next((table for table in self.draft if guest in table["guests"]), None)

    async def _pick_outsider(self, table: Message) -> str:
        """Offer those without a seat first, and then those at the draft's other tables."""
        night, labels = self._guest.night, {}
        outsiders = [id for id in night.unseated(*PRESENT) if id not in table["guests"]]
        for id in sorted(outsiders, key=lambda id: (bool(self._table_of(id)), night.name(id))):
            other = self._table_of(id)
            labels[id] = (
                f"{night.name(id)} [{night.title(other['game'])}]"
                if other
                else night.guest_label(id)
            )
        return await choose(self._ui, tr("Who?"), labels)

    async def _add_guest(self, table: Message) -> None:
        guest = await self._pick_outsider(table)
        if other := self._table_of(guest):
            self._take_out(other, guest)
        table["guests"].append(guest)

    async def _swap_guest(self, table: Message) -> None:
        leaving = await self._guest.pick_guest(tr("Who leaves this table?"), table["guests"])
        coming = await self._pick_outsider(table)
        if other := self._table_of(coming):
            other["guests"][other["guests"].index(coming)] = leaving
        table["guests"][table["guests"].index(leaving)] = coming

    async def _remove_guest(self, table: Message) -> None:
        guest = await self._guest.pick_guest(tr("Who leaves this table?"), table["guests"])
        self._take_out(table, guest)

    def _take_out(self, table: Message, guest: str) -> None:
        table["guests"].remove(guest)
        table["seats"] = table.get("seats", 0) - 1
        self._fit(table)

    async def _change_game(self, table: Message) -> None:
        table["game"] = await self._pick_game(len(table["guests"]))
        for name in ("options", "level", "seats"):
            table.pop(name, None)

    async def _set_bots(self, table: Message) -> None:
        game, people = self._guest.games[table["game"]], len(table["guests"])
        counts = range(game["max_seats"] - people + 1)
        labels = {count: tr("Bots: {count}", count=count) for count in counts}
        table["bots"] = bots = await choose(self._ui, tr("How many bots?"), labels)
        sizes = range(max(game["min_seats"], people + bots), game["max_seats"] + 1)
        free = [tr("Free seats: {count}", count=size - people - bots) for size in sizes]
        table["seats"] = sizes[await self._ui.pick(tr("How many free seats?"), free)]
        if bots:
            table["level"] = await choose(self._ui, tr("How strong?"), bot_choices(game))

    async def _name(self, table: Message) -> None:
        table["name"] = await ask_text(self._ui, tr("The new name:"), MAX_NAME)

    async def _set_options(self, table: Message) -> None:
        game = self._guest.games[table["game"]]
        table["options"] = await ask_options(self._guest.client, self._ui, game, {})

    async def _set_clock(self, table: Message) -> None:
        table["clock"] = await ask_clock(self._ui, slow=False)

    async def _switch_take_backs(self, table: Message) -> None:
        table["take_backs"] = not table["take_backs"]

    async def _remove_table(self, table: Message) -> None:
        self.draft = [each for each in self.draft if each is not table]
