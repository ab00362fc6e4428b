"""What a request costs its address or its player, beyond the connection's own rate."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from tableside_protocol import Refused, codes, night_requests, requests
from tableside_protocol.request_base import Request
from tableside_server.handlers.greeting import secret_of
from tableside_server.handlers.services import Services
from tableside_server.players import identities
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import people

_WRONG_GUESS = ("unauthorized", "not_found", "wrong_password")
_COSTLY = (
    *(requests.History, requests.Hint, requests.Standing, requests.Transfer),
    *(requests.LinkDevice, requests.Devices, requests.SignOut, requests.MakeRecoveryKey),
    *(requests.Notifications, requests.Notify, requests.NotifyDevice),
    *(requests.Spectators, requests.OfferBot, night_requests.Nights),
)

METERED = frozenset([*_COSTLY, requests.Chat])
"""Among the requests at a table, only these have a cost."""


@asynccontextmanager
async def paid(services: Services, viewer: Viewer, request: Request) -> AsyncIterator[None]:
    """Refuse the request if it is past a quota. A guess that proves right is refunded."""
    quotas, address = services.quotas, viewer.address
    async with AsyncExitStack() as stack:
        # Any refusal tells whether a night has that code.
        is_guess = getattr(request, "night", None) is not None
        match request:
            case requests.Hello() if secret_of(request) is not None:
                is_guess = True
            case requests.Hello() if services.settings.password and not viewer.player:
                # A neighbour's wrong guesses must not keep out those who have been let in before.
                device = request.token and identities.hashed(request.token)
                known = await services.store.read(people.sign_in, device) if device else None
                guesser = known.player if known else address
                await stack.enter_async_context(quotas.guesses.making(guesser, _WRONG_GUESS))
            case requests.Create() | requests.Rematch() | requests.Learn():
                await stack.enter_async_context(_seating(services, viewer, request))
                quotas.new_tables.spend(address)
            case (
                night_requests.CreateNight()
                | night_requests.PlanTables()
                | night_requests.SetTables()
            ):
                quotas.new_tables.spend(address)
            case requests.Join() | requests.Claim():
                is_guess = not await stack.enter_async_context(_seating(services, viewer, request))
            case requests.Watch() | requests.Decline():
                is_guess = True
            case requests.Describe(table=code):
                is_guess = code is not None and not _holds(await _held(services, viewer), code)
                if not is_guess:
                    quotas.costly.spend(address)
            case requests.Chat():
                quotas.chat.spend(viewer.player)
            case requests.Propose(kind=kind):  # Anyone can become a new player to ask for a seat.
                quotas.proposals.spend(address if kind == "seat" else viewer.player)
            case _ if isinstance(request, _COSTLY):
                quotas.costly.spend(address)
        if is_guess:
            quotas.costly.spend(address)
            await stack.enter_async_context(quotas.guesses.making(address, _WRONG_GUESS))
        yield


async def _held(services: Services, viewer: Viewer) -> list[str]:
    return await services.store.read(people.seated_at, viewer.player)


def _holds(held: list[str], typed_code: str) -> bool:
    return codes.normal_code(typed_code) in held


@asynccontextmanager
async def _seating(services: Services, viewer: Viewer, request: Request) -> AsyncIterator[bool]:
    """Refuse a player who has too many seats, and say whether this one is theirs already."""
    seatings, player = services.quotas.seatings, viewer.player
    under_way = seatings[player]
    seatings[player] += 1
    try:
        held, most = await _held(services, viewer), services.settings.limits.tables
        returning = isinstance(request, requests.Join) and _holds(held, request.table)
        # Whoever asked for a rematch first has given this player its seat already.
        count = len(held) + under_way - isinstance(request, requests.Rematch)
        if count >= most and not returning:
            raise Refused("not_allowed", f"You may have seats at {most} tables. Finish one first.")
        yield returning
    finally:
        seatings[player] -= 1
        if not seatings[player]:
            del seatings[player]
