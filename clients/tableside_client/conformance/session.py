"""The connections, players and tables of one check of a server."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Subprotocol

from tableside_client.address import Address
from tableside_client.conformance.probe import TIMEOUT_SECONDS, Probe, caught_up
from tableside_client.conformance.results import CheckFailed, require
from tableside_protocol import JSON, MSGPACK, BadPatch, Codec, Refused
from tableside_protocol.values import Message


@dataclass(frozen=True)
class Played:
    """A game that was played to its end."""

    token: str
    """This is the host's."""
    table: Message
    prompts: list[Message]
    events: list[Message]


@dataclass(frozen=True)
class Target:
    """The server that is being checked."""

    address: Address
    password: str | None
    played: dict[str, Played] = field(default_factory=dict)
    """Several checks need a finished game of each kind, and they share one."""


class CheckSession:
    """One check's connections to the server, which are closed after it."""

    def __init__(self, target: Target, stack: AsyncExitStack) -> None:
        self.address = target.address
        self.password = {"password": target.password} if target.password else {}
        self.played = target.played
        self._stack = stack
        self._tokens: list[str] = []

    async def connect(self, offers: Sequence[str] = (MSGPACK.subprotocol,)) -> Probe:
        opening = connect(
            self.address.websocket,
            subprotocols=[Subprotocol(offer) for offer in offers] or None,
            proxy=None,
            max_queue=None,
            close_timeout=1,
        )
        return Probe(await self._stack.enter_async_context(opening))

    async def player(self, codec: Codec = MSGPACK, name: str = "Conform", **fields: Any) -> Probe:
        probe = await self.connect([codec.subprotocol])
        probe.greeting = await probe.ok("hello", name=name, **self.password, **fields)
        if probe.greeting["token"] not in self._tokens:
            self._tokens.append(probe.greeting["token"])
        return probe

    async def open_table(self, game: Message | None = None, **fields: Any) -> list[Probe]:
        """Open a table, unlisted by default. List its players by seat, in alternate encodings."""
        host = await self.player()
        game = game or await self.game_for_two(host)
        seats = min(max(2, game["min_seats"]), game["max_seats"])
        await host.ok("create", game=game["id"], seats=seats, **{"listed": False} | fields)
        players, lock = [host], {"password": fields["password"]} if "password" in fields else {}
        for seat in range(1, seats):
            players.append(await self.player([MSGPACK, JSON][seat % 2]))
            joined = await players[-1].ok("join", table=host.code, **lock)
            require(joined["seat"] == seat, "`join` did not give the first free seat.")
        return await caught_up(players)

    async def started_table(self, game: Message | None = None, **fields: Any) -> list[Probe]:
        players = await self.open_table(game, **fields)
        await players[0].ok("start")
        return await caught_up(players)

    async def spectator(self, code: str) -> Probe:
        probe = await self.player(name="Watcher")
        await probe.ok("watch", table=code)
        return probe

    @staticmethod
    async def game_for_two(probe: Probe) -> Message:
        games: list[Message] = (await probe.ok("games"))["games"]
        suitable = [game for game in games if game["min_seats"] <= 2 <= game["max_seats"]]
        require(suitable, "This check needs a game that two can play.")
        return suitable[0]

    async def games(self) -> list[Message]:
        return list((await (await self.player()).ok("games"))["games"])

    async def clean_up(self) -> None:
        """End every table, if the server has a way to. A game in progress would stay for ever."""
        # The check's own verdict says more than any trouble here would.
        with suppress(CheckFailed), _as_failures():
            for token in self._tokens:
                probe = await self.connect()
                hello = await probe.ask("hello", name="Conform", token=token, **self.password)
                for code in hello.get("seated", []):
                    await probe.ask("join", table=code)
                    ended = "hosting" in hello["features"] and await probe.ask("end")
                    if "resign" in hello["features"] and not (ended and ended["type"] == "ok"):
                        await probe.ask("resign")


@asynccontextmanager
async def open_session(target: Target) -> AsyncIterator[CheckSession]:
    with _as_failures():
        async with AsyncExitStack() as stack:
            session = CheckSession(target, stack)
            try:
                yield session
            finally:
                await session.clean_up()


@contextmanager
def _as_failures() -> Iterator[None]:
    """Turn any error that the server causes into a `CheckFailed`."""
    try:
        yield
    except TimeoutError:
        raise CheckFailed(f"An expected message had not come after {TIMEOUT_SECONDS} s.") from None
    except ConnectionClosed as closed:
        raise CheckFailed(f"The connection was closed: {closed}") from None
    except (OSError, EOFError, WebSocketException) as error:
        raise CheckFailed(f"Connecting failed: {error}") from None
    except (Refused, BadPatch) as error:
        raise CheckFailed(f"The server sent something unreadable. {error}") from None
    except KeyError as error:
        raise CheckFailed(f"A message lacks the field {error}.") from None
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise CheckFailed(f"A message has the wrong shape: {error}") from None
