"""Getting to a table: by flags, or by asking."""

from dataclasses import replace
from functools import partial

from tableside_client import Client, Refused
from tableside_client.language import explain, language, switch_language, tr
from tableside_client.names import isolated
from tableside_client.terminal import home
from tableside_client.terminal.identity import Identity, is_identity_code
from tableside_client.terminal.menus import ask_text
from tableside_client.terminal.new_table import (
    NewTable,
    TableSettings,
    ask_for_rematch,
    entropy,
    game_summary,
    pick_game,
)
from tableside_client.terminal.replay import fetch_game
from tableside_client.terminal.ui import UI, Entry, UserCancelled, mistake
from tableside_protocol import codes
from tableside_protocol.request_base import MAX_TITLE
from tableside_protocol.values import Message

MOST_LISTED = 30
LATEST_FINISHED = 2
MOST_FINISHED = 200
LATEST_NIGHTS = 5


class SwitchServer(Exception):
    """The person wants to look for another server."""


def language_entry() -> Entry:
    """Make the language entry. Each UI puts it after the tables, so their numbers stay the same."""

    async def switch() -> None:
        switch_language()
        raise UserCancelled  # Back to the lobby, which is then drawn afresh.

    return Entry("lang", tr("Switch to Japanese (日本語)"), switch)


class Lobby:
    def __init__(
        self, client: Client, ui: UI, settings: TableSettings, identity: Identity | None
    ) -> None:
        self.client = client
        self._ui = ui
        self._settings = settings
        self._identity = identity
        """A private server forgets its players, so there it is None."""

    async def find_table(self) -> None:
        client, settings = self.client, self._settings
        if settings.identity_code and self._identity:
            await self._identity.use_code(settings.identity_code, confirm=self._ui.interactive)
        elif settings.claim:
            await self._claim(settings.claim)
        elif settings.table:
            await self._enter(settings.table, settings.watch)
            if settings.rematch and client.view:
                await ask_for_rematch(client)
        elif settings.game or settings.seats is not None or settings.bots is not None:
            await self._create()
        else:
            await self._browse()

    async def _browse(self) -> None:
        while True:
            try:
                return await self._ui.browse(self)
            except Refused as refusal:
                if self.client.ended:
                    raise
                self._ui.say(explain(refusal), "yellow")
            except UserCancelled:
                pass

    async def entries(self) -> list[Entry]:
        client = self.client
        titles, mine = await home.game_titles(client), await home.unfinished_games(client)
        others: list[Message] = []
        async for table in client.tables():
            others += [table] * all(table["code"] != row["code"] for row in mine)
            if len(others) == MOST_LISTED:
                break

        def entry(verb: str, table: Message) -> Entry:
            game = home.heading(table, titles)
            label = (
                tr("Join {game}", game=game) if verb == "join" else tr("Watch {game}", game=game)
            )
            if table["locked"]:
                label = tr("{entry} (password)", entry=label)
            code = table["code"]
            return Entry(verb + code, label, partial(self._enter, code, watch=verb == "watch"))

        def own_entry(row: Message) -> Entry:
            label = self._with_state(tr("Go back to {game}", game=home.heading(row, titles)), row)
            enter = partial(self._enter, row["code"], False, home.seat_to_name(row, mine))
            return Entry(
                f"back{row['code']}{row.get('you')}", label, enter, home.waits_for_you(row)
            )

        return [
            *map(own_entry, mine),
            Entry("create", tr("Create a table"), self._create),
            *(entry("join", table) for table in others if None in table["seats"]),
            *(entry("watch", table) for table in others if None not in table["seats"]),
            Entry("join", tr("Join a table by its code"), partial(self._enter, None, watch=False)),
            Entry("watch", tr("Watch a table by its code"), partial(self._enter, None, watch=True)),
            Entry("claim", tr("Use a code from another device, or a recovery key"), self._any_code),
            Entry("server", tr("Look for another server on this network"), self._switch_server),
        ]

    async def finished_entries(self) -> list[Entry]:
        rows = await home.finished_games(self.client, LATEST_FINISHED + 1)
        entries = await self._finished(rows[:LATEST_FINISHED])
        more = Entry("finished", tr("All your finished games"), self._pick_finished)
        return [*entries, *[more] * (len(rows) > LATEST_FINISHED)]

    async def night_entries(self) -> list[Entry]:
        """List the player's latest nights, and last the way to host one."""
        if self._identity is None or "nights" not in self.client.features:
            return []
        entries = [
            Entry(
                f"night{night['code']}",
                tr(
                    "Go to the night {code}: {name}",
                    code=night["code"],
                    name=isolated(night["name"]),
                ),
                partial(self.client.attend, night["code"]),
            )
            for night in (await self.client.nights())[:LATEST_NIGHTS]
        ]
        return [*entries, Entry("host", tr("Host a game night"), self._host_night)]

    async def _host_night(self) -> None:
        await self.client.create_night(await ask_text(self._ui, tr("The night's name:"), MAX_TITLE))

    def identity_entries(self) -> list[Entry]:
        if self._identity is None or "devices" not in self.client.features:
            return []
        return [
            Entry("you", tr("Your devices, recovery key and notifications"), self._identity.menu)
        ]

    def _with_state(self, label: str, row: Message) -> str:
        return f"{label}\n{home.state_of(row, self.client.now())}".rstrip()

    async def _finished(self, rows: list[Message]) -> list[Entry]:
        titles = await home.game_titles(self.client) if rows else {}
        return [
            Entry(
                f"finished{row['code']}{row['you']}",
                self._with_state(tr("Look back at {game}", game=home.heading(row, titles)), row),
                partial(self._look_back, row, home.seat_to_name(row, rows)),
            )
            for row in rows
        ]

    async def _pick_finished(self) -> None:
        entries = await self._finished(await home.finished_games(self.client, MOST_FINISHED))
        labels = [*(entry.label for entry in entries), tr("Back")]
        if (index := await self._ui.pick(tr("Which game?"), labels)) == len(entries):
            raise UserCancelled
        await entries[index].do()

    async def _look_back(self, row: Message, seat: int | None) -> None:
        await self.client.join(row["code"], seat=seat, take_back=not row.get("taken"))
        # A UI that stays at a finished table offers the replay there.
        ways = [tr("See the result"), tr("Step through the game")]
        if not self._ui.stays_after_a_game and await self._ui.pick(tr("This table"), ways):
            await self._ui.replay(await fetch_game(self.client))

    async def game_entries(self) -> list[Entry]:
        """List the ways in for a newcomer: a quick game, and each game's lesson."""
        games = await self.client.games(lang=language())
        easy = [game for game in games if "easy" in game.get("bots", [])]
        quick = Entry("easy", tr("Play against an easy bot"), partial(self._play_easy, easy))
        lessons = (
            Entry(
                f"learn {game['id']}",
                game_summary(game, tr("Learn to play {title}", title=game["title"])),
                partial(self.client.learn, game["id"]),
            )
            for game in games
            if game.get("lesson")
        )
        return [*[quick] * bool(easy), *lessons]

    async def _play_easy(self, games: list[Message]) -> None:
        game = await pick_game(self._ui, games)
        bots = min(max(game["min_seats"], 2), game["max_seats"]) - 1
        settings = replace(self._settings, game=game["id"], bots=bots, level="easy")
        await NewTable(self.client, self._ui, settings).create()

    async def _create(self) -> None:
        await NewTable(self.client, self._ui, self._settings).create()

    async def _switch_server(self) -> None:
        raise SwitchServer

    async def _any_code(self) -> None:
        code = await self._ui.ask(tr("The code, link or recovery key:"))
        if not code:
            raise UserCancelled
        lengths = (codes.LENGTH, codes.NIGHT_LENGTH, codes.SEAT_CODE_LENGTH)
        if not (is_identity_code(code) or len(codes.normal_code(code)) in lengths):
            raise mistake(
                tr(
                    "That is no code. A table's has 6 characters, a night's 9, a device's 12, "
                    "a seat's 18, and a recovery key 24."
                )
            )
        await self._enter(code, watch=False)

    async def _claim(self, code: str) -> None:
        if self._identity and is_identity_code(code):
            await self._identity.use_code(code)
        await self.client.request("claim", code=code)

    async def _wants_to_watch(self) -> bool:
        """Someone who has lost their device finds their own table full."""
        if not (self._ui.interactive and "proposals" in self.client.features):
            return False
        ways = [tr("Watch, and perhaps ask for an absent player's seat"), tr("Back")]
        return not await self._ui.pick(tr("Every seat at this table is taken."), ways)

    async def _enter(self, code: str | None, watch: bool, seat: int | None = None) -> None:
        """Use a code of any kind. Each kind has a length of its own."""
        code = code or await self._ui.ask(tr("The table's code:"))
        if is_identity_code(code) or len(codes.normal_code(code)) == codes.SEAT_CODE_LENGTH:
            return await self._claim(code)
        if len(codes.normal_code(code)) == codes.NIGHT_LENGTH and "nights" in self.client.features:
            await self.client.attend(codes.normal_code(code))
            return None
        password = self._settings.table_password
        while True:
            try:
                if watch:
                    return await self.client.watch(code, password=password)
                await self.client.join(code, password=password, entropy=entropy(), seat=seat)
                return None
            except Refused as refusal:
                if refusal.code == "table_full" and await self._wants_to_watch():
                    watch = True
                    continue
                if refusal.code != "wrong_password" or not self._ui.interactive:
                    raise
                question = (
                    tr("That is not the password. Try again:")
                    if password
                    else tr("This table's password:")
                )
                password = await self._ui.ask(question, secret=True)
                if not password:
                    raise
