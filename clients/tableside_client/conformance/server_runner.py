"""Choosing the checks for a server, from what it says that it has."""

from collections.abc import Collection, Iterator
from functools import partial

from tableside_client.address import Address
from tableside_client.conformance.results import Check, CheckFailed, run_checks, title_of
from tableside_client.conformance.server_checks import CHECKS
from tableside_client.conformance.server_features import BY_FEATURE, UNNAMED, ServerCheck
from tableside_client.conformance.session import CheckSession, Target, open_session
from tableside_client.conformance.whole_games import plays_to_its_end
from tableside_client.terminal.screen import printable
from tableside_protocol.values import Message


async def check_server(
    address: Address,
    password: str | None,
    only: str = "",
    *,
    core: bool = False,
    features: Collection[str] = (),
) -> bool:
    """Check the `core` and those `features`, or with neither, all that the server has."""
    target, everything = Target(address, password), not (core or features)
    games: list[Message] = []
    listed: list[str] = []

    async def run(check: ServerCheck) -> None:
        async with open_session(target) as session:
            await check(session)

    async def look(session: CheckSession) -> None:
        probe = await session.player()
        games.extend((await probe.ok("games"))["games"])
        listed.extend(map(str, probe.greeting["features"]))

    def chosen() -> Iterator[tuple[str, ServerCheck]]:
        if core or everything:
            yield from ((title_of(check), check) for check in CHECKS)
            for game in games:
                yield f"{game['id']} plays to its end", partial(plays_to_its_end, game=game)
        has = {*listed, *UNNAMED} if games else set()
        for name in sorted(has & BY_FEATURE.keys() if everything else set(features)):
            if name in has:
                yield from ((f"{name}: {title_of(check)}", check) for check in BY_FEATURE[name])
            else:
                yield f"{name}: the server has it", _is_missing

    def checks() -> Iterator[Check]:
        # This one has run by the time that the next is chosen.
        yield "it answers, and lists its games", partial(run, look)
        yield from ((title, partial(run, check)) for title, check in chosen() if only in title)
        if everything and games:
            _name_skipped("that the server does not list", BY_FEATURE.keys() - {*listed, *UNNAMED})
            _name_skipped("that have no checks here", set(listed) - BY_FEATURE.keys())
        elif games:
            _name_skipped("that were not chosen", set(listed) - set(features))

    return await run_checks(checks())


async def _is_missing(_: CheckSession) -> None:
    raise CheckFailed("It was asked for, but `hello` does not list it.")


def _name_skipped(why: str, names: set[str]) -> None:
    if names:
        print(printable(f"skip  features {why}: {', '.join(sorted(names))}"))
