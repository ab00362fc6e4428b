"""Getting to a table: by flags, or by asking."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial

from tableside_client import Client, Refused, TablesideError, Texts
from tableside_client.language import explain, language, switch_language, tr
from tableside_client.terminal.face import Face, NeverMind
from tableside_client.terminal.pictures import seated
from tableside_protocol.values import Message, Scalar

MOST_LISTED = 30


@dataclass(frozen=True)
class Wishes:
    """What the command line asked for."""

    table: str | None = None
    watch: bool = False
    rematch: bool = False
    claim: str | None = None
    game: str | None = None
    seats: int | None = None
    bots: int | None = None
    level: str | None = None
    options: dict[str, Scalar] = field(default_factory=dict)
    clock: int | None = None
    listed: bool = True
    hints: bool = False
    table_password: str | None = None


@dataclass(frozen=True)
class Entry:
    key: str
    label: str
    do: Callable[[], Awaitable[object]]


class OtherServer(Exception):
    """The person wants to look for another server."""


def language_entry() -> Entry:
    """Each face puts it last, so that it shifts no other entry's number."""

    async def switch() -> None:
        switch_language()
        raise NeverMind  # Back to the lobby, which is then drawn afresh.

    return Entry("lang", tr("Switch to Japanese (日本語)"), switch)


async def ask_clock(face: Face) -> int | None:
    clocks = {
        None: tr("No clock"),
        30: tr("30 seconds"),
        60: tr("1 minute"),
        180: tr("3 minutes"),
        86400: tr("A day"),
    }
    question = tr("How long for each decision, before a bot makes it?")
    return list(clocks)[await face.pick(question, list(clocks.values()))]


def _entropy() -> str:
    return secrets.token_hex(16)


async def add_entropy(client: Client) -> None:
    """Now that the server has committed to its seed, have a say in the shuffle."""
    if client.view:
        await client.join(client.view["table"]["code"], entropy=_entropy())


async def ask_for_rematch(client: Client) -> None:
    # At once, since the last to arrive sets the game off; and again, in case we were the first.
    await client.request("rematch", entropy=_entropy())
    await add_entropy(client)


class Lobby:
    def __init__(self, client: Client, face: Face, wishes: Wishes) -> None:
        self.client = client
        self._face = face
        self._wishes = wishes

    async def find_table(self) -> None:
        client, wishes = self.client, self._wishes
        if wishes.claim:
            await self._claim(wishes.claim)
        elif wishes.table:
            await self._enter(wishes.table, wishes.watch)
            if wishes.rematch:
                await ask_for_rematch(client)
        elif wishes.game or wishes.seats is not None or wishes.bots is not None:
            await self._create()
        else:
            await self._browse()

    async def _browse(self) -> None:
        while True:
            try:
                return await self._face.browse(self)
            except Refused as refusal:
                self._face.say(explain(refusal), "yellow")
            except NeverMind:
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
            Entry("server", tr("Look for another server on this network"), self._other_server),
        ]

    async def _other_server(self) -> None:
        raise OtherServer

    async def _claim(self, code: str | None) -> None:
        code = code or await self._face.ask(tr("The code that the other device shows:"))
        await self.client.request("claim", code=code)

    async def _enter(self, code: str | None, watch: bool) -> None:
        code = code or await self._face.ask(tr("The table's code:"))
        password = self._wishes.table_password
        while True:
            try:
                if watch:
                    return await self.client.watch(code, password=password)
                await self.client.join(code, password=password, entropy=_entropy())
                return None
            except Refused as refusal:
                if refusal.code != "wrong_password" or not self._face.interactive:
                    raise
                question = (
                    tr("That is not the password. Try again:")
                    if password
                    else tr("This table's password:")
                )
                password = await self._face.ask(question, secret=True)
                if not password:
                    raise

    async def _create(self) -> None:
        client, wishes = self.client, self._wishes
        game = await self._game()
        seats = await self._seats(game)
        if not game["min_seats"] <= seats <= game["max_seats"]:
            raise TablesideError(
                tr(
                    "{title} is for {least} to {most} players, not {seats}.",
                    title=game["title"],
                    least=game["min_seats"],
                    most=game["max_seats"],
                    seats=seats,
                )
            )
        bots, options = wishes.bots, wishes.options
        if wishes.game is None:
            options = await self._options(game) | options
            if bots is None:
                bots = await self._bots(seats)
            if bots < seats - 1:
                wishes = await self._among_friends()
        if bots and bots >= seats:
            raise TablesideError(
                tr(
                    "{seats} seats leave room for {room} bots, not {bots}.",
                    seats=seats,
                    room=seats - 1,
                    bots=bots,
                )
            )
        if wishes.level and wishes.level not in game.get("bots", [wishes.level]):
            raise TablesideError(
                tr(
                    "{title} has these bots: {levels}.",
                    title=game["title"],
                    levels=", ".join(game["bots"]),
                )
            )
        await client.create(
            game["id"],
            seats,
            options=options,
            listed=wishes.listed,
            password=wishes.table_password,
            clock=wishes.clock,
            hints=wishes.hints or (bots or 0) == seats - 1,
        )
        await add_entropy(client)
        for _ in range(bots or 0):
            await client.add_bot(wishes.level)

    async def _among_friends(self) -> Wishes:
        """The questions that matter only when other people are coming."""
        wishes = self._wishes
        if wishes.listed and not wishes.table_password:
            ways = [
                tr("Anyone in the lobby"),
                tr("Only those with its link"),
                tr("Only those with a password"),
            ]
            way = await self._face.pick(tr("Who may join or watch?"), ways)
            password = await self._face.ask(tr("Its password:"), secret=True) if way == 2 else None
            wishes = replace(wishes, listed=way != 1, table_password=password)
        return replace(wishes, clock=wishes.clock or await ask_clock(self._face))

    async def _game(self) -> Message:
        games = await self.client.games(lang=language())
        if self._wishes.game is None:
            labels = [
                tr(
                    "{title} ({least}-{most} players)",
                    title=g["title"],
                    least=g["min_seats"],
                    most=g["max_seats"],
                )
                for g in games
            ]
            return games[await self._face.pick(tr("Which game?"), labels)]
        for game in games:
            if game["id"] == self._wishes.game:
                return game
        known = ", ".join(game["id"] for game in games)
        raise TablesideError(
            tr(
                "There is no game {game}. Games: {known}.",
                game=repr(self._wishes.game),
                known=known,
            )
        )

    async def _seats(self, game: Message) -> int:
        wishes = self._wishes
        if wishes.seats is not None:
            return wishes.seats
        if wishes.bots is not None:
            return int(max(game["min_seats"], wishes.bots + 1))
        counts = range(game["min_seats"], game["max_seats"] + 1)
        labels = [
            tr("1 player") if count == 1 else tr("{count} players", count=count) for count in counts
        ]
        return counts[await self._face.pick(tr("How many players, bots included?"), labels)]

    async def _bots(self, seats: int) -> int:
        counts = range(seats - 1, -1, -1)
        labels = [_company(bots, seats - 1 - bots) for bots in counts]
        return counts[await self._face.pick(tr("Who takes the other seats?"), labels)]

    async def _options(self, game: Message) -> dict[str, Scalar]:
        texts = Texts((await self.client.describe(game["id"], lang=language()))["texts"])
        chosen = {}
        for name, option in game["options"].items():
            if name not in self._wishes.options:
                values = sorted(option["choices"], key=lambda value: value != option["default"])
                labels = [texts.term(value) for value in values]
                labels[0] = tr("{value} (the usual)", value=labels[0])
                question = texts.say(f"option.{name}", {}) or f"{name}?"
                chosen[name] = values[await self._face.pick(question, labels)]
        return chosen


def _company(count: int, friends: int) -> str:
    bots = {0: tr("No bots"), 1: tr("1 bot")}.get(count, tr("{count} bots", count=count))
    return {
        0: tr("{bots}, and start now", bots=bots),
        1: tr("{bots}, and wait for 1 friend", bots=bots),
    }.get(friends, tr("{bots}, and wait for {count} friends", bots=bots, count=friends))
