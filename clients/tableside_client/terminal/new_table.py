"""Making a table: from the flags, and by asking whatever they leave open."""

import secrets
from dataclasses import dataclass, field, replace

from tableside_client import Client, TablesideError, Texts
from tableside_client.language import language, tr
from tableside_client.names import bot_choices
from tableside_client.terminal.durations import DAY, HOUR, WEEK, in_words
from tableside_client.terminal.ui import UI
from tableside_protocol.values import Message, Scalar


@dataclass(frozen=True)
class TableSettings:
    """What the command line asked for."""

    table: str | None = None
    watch: bool = False
    rematch: bool = False
    claim: str | None = None
    identity_code: str | None = None
    """This is a device code or a recovery key."""
    game: str | None = None
    seats: int | None = None
    bots: int | None = None
    level: str | None = None
    options: dict[str, Scalar] = field(default_factory=dict)
    clock: int | None = None
    slow: bool = False
    auto_start: bool = False
    listed: bool = True
    hints: bool = False
    take_backs: bool = True
    spectators: bool = True
    table_password: str | None = None
    night: str | None = None


async def ask_clock(ui: UI, slow: bool, by_game: bool = False) -> int | None:
    clocks: dict[int | None, str] = {None: tr("No clock")}
    if slow:
        clocks |= {it: in_words(it) for it in (12 * HOUR, DAY, 2 * DAY, 3 * DAY, WEEK)}
    else:
        clocks |= {30: tr("30 seconds"), 60: tr("1 minute"), 180: tr("3 minutes"), DAY: tr("A day")}
    question = tr("How long for each decision, before a bot makes it?")
    if by_game:
        question = tr("The game times some decisions itself. How long for each of the others?")
    return list(clocks)[await ui.pick(question, list(clocks.values()))]


def entropy() -> str:
    return secrets.token_hex(16)


async def add_entropy(client: Client) -> None:
    """Now that the server has committed to its seed, have a say in the shuffle."""
    if client.view:
        await client.join(client.view["table"]["code"], entropy=entropy())


async def ask_for_rematch(
    client: Client, game: str | None = None, options: dict[str, Scalar] | None = None
) -> None:
    # At once, since the last to arrive sets the game off; and again, in case we were the first.
    await client.rematch(game, options=options, entropy=entropy())
    await add_entropy(client)


def game_summary(game: Message, title: str) -> str:
    """Follow a title with the game's players, minutes and weight, and then its sentence."""
    facts = [tr("{least}-{most} players", least=game["min_seats"], most=game["max_seats"])]
    if minutes := game.get("minutes"):
        facts.append(tr("{minutes} min", minutes="-".join(map(str, dict.fromkeys(minutes)))))
    if weight := {1: tr("light"), 2: tr("medium"), 3: tr("heavy")}.get(game.get("weight", 0)):
        facts.append(weight)
    heading = tr("{title} ({facts})", title=title, facts=tr(", ").join(facts))
    return f"{heading}\n{game.get('blurb', '')}".rstrip()


async def pick_game(ui: UI, games: list[Message]) -> Message:
    labels = [game_summary(game, game["title"]) for game in games]
    return games[await ui.pick(tr("Which game?"), labels)]


async def ask_options(
    client: Client, ui: UI, game: Message, settled: dict[str, Scalar]
) -> dict[str, Scalar]:
    texts = Texts((await client.describe(game["id"], lang=language()))["texts"])
    if advice := texts.say("game.advice", {}):
        ui.say(advice)
    chosen = {}
    for name, option in game["options"].items():
        if name not in settled:
            values = sorted(option["choices"], key=lambda value: value != option["default"])
            labels = [texts.term(value) for value in values]
            labels[0] = tr("{value} (the usual)", value=labels[0])
            question = texts.say(f"option.{name}", {}) or f"{name}?"
            chosen[name] = values[await ui.pick(question, labels)]
    return chosen


class NewTable:
    def __init__(self, client: Client, ui: UI, settings: TableSettings) -> None:
        self._client = client
        self._ui = ui
        self._settings = settings

    async def create(self) -> None:
        client, settings = self._client, self._settings
        if (settings.slow or settings.auto_start) and "slow" not in client.features:
            flag = "--slow" if settings.slow else "--auto-start"
            raise TablesideError(tr("This server is too old for {flag}.", flag=flag))
        if not settings.spectators and "moderation" not in client.features:
            raise TablesideError(tr("This server is too old for {flag}.", flag="--no-spectators"))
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
        bots, options = settings.bots, settings.options
        if settings.level == "easy":
            options = game.get("easy_options", {}) | options
        if settings.game is None:
            options = await ask_options(client, self._ui, game, options) | options
            if bots is None:
                bots = await self._bots(seats, bool(game.get("teams")))
            if bots < seats - 1:
                settings = await self._ask_multiplayer_settings(bool(game.get("teams")))
        if bots and bots >= seats:
            raise TablesideError(
                tr(
                    "{seats} seats leave room for {room} bots, not {bots}.",
                    seats=seats,
                    room=seats - 1,
                    bots=bots,
                )
            )
        levels = bot_choices(game)
        if settings.level and levels and settings.level not in levels:
            raise TablesideError(
                tr(
                    "{title} has these bots: {levels}.",
                    title=game["title"],
                    levels=", ".join(levels),
                )
            )
        await client.create(
            game["id"],
            seats,
            options=options,
            listed=settings.listed,
            password=settings.table_password,
            clock=settings.clock,
            hints=settings.hints or (bots or 0) == seats - 1,
            slow=settings.slow,
            auto_start=settings.auto_start,
            take_backs=settings.take_backs and "take_backs" in client.features,
            spectators=settings.spectators,
            night=settings.night,
        )
        await add_entropy(client)
        for _ in range(bots or 0):
            await client.add_bot(settings.level)

    async def _ask_multiplayer_settings(self, has_teams: bool) -> TableSettings:
        """Ask the questions that matter only when other people are coming."""
        settings = self._settings
        # A script has no answer for a question that it was not written for, so it uses the flags.
        if self._ui.interactive and "slow" in self._client.features and not settings.night:
            settings = await self._ask_pace(settings, has_teams)
        if settings.listed and not settings.table_password:
            ways = [
                tr("Anyone in the lobby"),
                tr("Only those with its link"),
                tr("Only those with a password"),
            ]
            way = await self._ui.pick(tr("Who may join or watch?"), ways)
            password = await self._ui.ask(tr("Its password:"), secret=True) if way == 2 else None
            settings = replace(settings, listed=way != 1, table_password=password)
        return replace(settings, clock=settings.clock or await ask_clock(self._ui, settings.slow))

    async def _ask_pace(self, settings: TableSettings, has_teams: bool) -> TableSettings:
        paces = [tr("Now, in one sitting"), tr("Over days, a turn at a time")]
        if not (settings.slow or await self._ui.pick(tr("Play now, or over days?"), paces)):
            return settings
        if has_teams:  # If it started by itself, the last to come could not choose a side.
            return replace(settings, slow=True)
        starts = [tr("By itself, once every seat is taken"), tr("When all are here, or I say so")]
        by_itself = settings.auto_start or not await self._ui.pick(
            tr("When does it start?"), starts
        )
        return replace(settings, slow=True, auto_start=by_itself)

    async def _game(self) -> Message:
        games = await self._client.games(lang=language())
        if self._settings.game is None:
            return await pick_game(self._ui, games)
        for game in games:
            if game["id"] == self._settings.game:
                return game
        known = ", ".join(game["id"] for game in games)
        raise TablesideError(
            tr(
                "There is no game {game}. Games: {known}.",
                game=repr(self._settings.game),
                known=known,
            )
        )

    async def _seats(self, game: Message) -> int:
        settings = self._settings
        if settings.seats is not None:
            return settings.seats
        if settings.bots is not None:
            return int(max(game["min_seats"], settings.bots + 1))
        counts = range(game["min_seats"], game["max_seats"] + 1)
        labels = [
            tr("1 player") if count == 1 else tr("{count} players", count=count) for count in counts
        ]
        return counts[await self._ui.pick(tr("How many players, bots included?"), labels)]

    async def _bots(self, seats: int, has_teams: bool) -> int:
        counts = range(seats - 1, -1, -1)
        labels = [_bots_label(bots, seats - 1 - bots, has_teams) for bots in counts]
        return counts[await self._ui.pick(tr("Who takes the other seats?"), labels)]


def _bots_label(count: int, friends: int, has_teams: bool) -> str:
    bots = {0: tr("No bots"), 1: tr("1 bot")}.get(count, tr("{count} bots", count=count))
    return {
        0: bots if has_teams else tr("{bots}, and start now", bots=bots),
        1: tr("{bots}, and wait for 1 friend", bots=bots),
    }.get(friends, tr("{bots}, and wait for {count} friends", bots=bots, count=friends))
