"""Running checks one by one, and saying how they went."""

from collections.abc import Awaitable, Callable, Iterable

from tableside_client.terminal.screen import printable

Check = tuple[str, Callable[[], Awaitable[None]]]


class CheckFailed(Exception):
    """Its message says what was done wrong, to the author of the program that did it."""


class DoesNotApply(Exception):
    """The program leaves out something optional, so a check has nothing to judge."""


def require(holds: object, failure: str) -> None:
    if not holds:
        raise CheckFailed(failure)


def title_of(check: Callable[..., object]) -> str:
    return check.__name__.replace("_", " ")


async def run_checks(checks: Iterable[Check]) -> bool:
    passed = failed = 0
    for title, check in checks:
        try:
            await check()
        except CheckFailed as failure:
            failed += 1
            print(f"FAIL  {printable(title)}")
            print(*(f"      {printable(line)}" for line in str(failure).splitlines()), sep="\n")
        except DoesNotApply as reason:
            print(f"skip  {printable(title)}\n      {printable(str(reason))}", flush=True)
        else:
            passed += 1
            print(f"pass  {printable(title)}", flush=True)
    print(f"{passed} passed, {failed} failed")
    return not failed
