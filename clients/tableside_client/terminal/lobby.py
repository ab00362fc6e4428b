"""Getting to a table: by flags, or by asking."""

from dataclasses import replace
from functools import partial

from tableside_client import Client, Refused
from tableside_client.language import explain, language, switch_language, tr
from tableside_client.terminal.new_table import (
    NewTable,
    TableSettings,
    ask_for_rematch,
    entropy,
    game_summary,
    pick_game,
)
from tableside_client.terminal.pictures import lesson_mark, seated
from tableside_client.terminal.ui import UI, Entry, UserCancelled
from tableside_protocol.values import Message

MOST_LISTED = 30


class SwitchServer(Exception):
    """The person wants to look for another server."""


def language_entry() -> Entry:
    """Make the language entry. Each UI puts it after the tables, so their numbers stay the same."""

    async def switch() -> None:
        switch_language()
        raise UserCancelled  # Back to the lobby, which is then drawn afresh.

    return Entry("lang", tr("Switch to Japanese (日本語)"), switch)


class Lobby:
    def __init__(self, client: Client, ui: UI, settings: TableSettings) -> None:
        self.client = client
        self._ui = ui
        self._settings = settings

    async def find_table(self) -> None:
        client, settings = self.client, self._settings
        if settings.claim:
            await self._claim(settings.claim)
        elif settings.table:
            await self._enter(settings.table, settings.watch)
            if settings.rematch:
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
                self._ui.say(explain(refusal), "yellow")
            except UserCancelled:
                pass

    async def entries(self) -> list[Entry]:
        client = self.client
        titles = {game["id"]: game["title"] for game in await client.games(lang=language())}
        mine = {table["code"]: table async for table in client.tables(mine=True)}
        others: list[Message] = []
        async for table in client.tables():
            others += [table] * (table["code"] not in mine)
            if len(others) == MOST_LISTED:
                break

        def entry(verb: str, table: Message) -> Entry:
            code, title = table["code"], titles.get(table["game"], table["game"])
            players = seated(table["seats"])
            label = {
                "back": tr(
                    "Go back to {code}: {title} with {players}",
                    code=code,
                    title=title,
                    players=players,
                ),
                "join": tr(
                    "Join {code}: {title} with {players}", code=code, title=title, players=players
                ),
                "watch": tr(
                    "Watch {code}: {title} with {players}", code=code, title=title, players=players
                ),
            }[verb]
            if table["locked"] and code not in mine:
                label = tr("{entry} (password)", entry=label)
            if table.get("lesson"):
                label += f" ({lesson_mark()})"
            return Entry(verb + code, label, partial(self._enter, code, watch=verb == "watch"))

        return [
            *(entry("back", table) for table in mine.values()),
            Entry("create", tr("Create a table"), self._create),
            *(entry("join", table) for table in others if None in table["seats"]),
            *(entry("watch", table) for table in others if None not in table["seats"]),
            Entry("join", tr("Join a table by its code"), partial(self._enter, None, watch=False)),
            Entry("watch", tr("Watch a table by its code"), partial(self._enter, None, watch=True)),
            Entry(
                "claim", tr("Take over your seat from another device"), partial(self._claim, None)
            ),
            Entry("server", tr("Look for another server on this network"), self._switch_server),
        ]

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

    async def _claim(self, code: str | None) -> None:
        code = code or await self._ui.ask(tr("The code that the other device shows:"))
        await self.client.request("claim", code=code)

    async def _enter(self, code: str | None, watch: bool) -> None:
        code = code or await self._ui.ask(tr("The table's code:"))
        password = self._settings.table_password
        while True:
            try:
                if watch:
                    return await self.client.watch(code, password=password)
                await self.client.join(code, password=password, entropy=entropy())
                return None
            except Refused as refusal:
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
