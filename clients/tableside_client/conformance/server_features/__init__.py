"""What a server must do for each feature that it has.

A feature's checks ask only for what it has had from its first release, since `hello` names no
versions. They use another feature only after looking for it.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from tableside_client.conformance.server_features import (
    company,
    nights,
    party,
    playing,
    programs,
    records,
    remote,
    seats,
    unnamed,
)
from tableside_client.conformance.session import CheckSession

ServerCheck = Callable[[CheckSession], Awaitable[None]]

UNNAMED = frozenset(unnamed.CHECKS)
BY_FEATURE: Mapping[str, Sequence[ServerCheck]] = {
    **company.CHECKS,
    **nights.CHECKS,
    **party.CHECKS,
    **playing.CHECKS,
    **programs.CHECKS,
    **records.CHECKS,
    **remote.CHECKS,
    **seats.CHECKS,
    **unnamed.CHECKS,
}
