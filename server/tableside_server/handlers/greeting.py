"""`hello`: becoming a new player, or a known one by a token, a device code or a recovery key."""

from contextlib import suppress

from tableside_protocol import Refused, TablesideError, codes, requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.players import identities
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import MAX_FRAME
from tableside_server.storage import people
from tableside_server.storage.people import Details
from tableside_server.tables import passwords
from tableside_server.tables.clocks import A_DAY_MS

FEATURES = [
    "breakdown",
    "careful",
    "chat",
    "clock",
    "detach",
    "devices",
    "fairness",
    "hints",
    "history",
    "home",
    "hosting",
    "lessons",
    "lobby",
    "moderation",
    "nights",
    "once",
    "open_answers",
    "passwords",
    "proposals",
    "rematch",
    "resign",
    "seating",
    "slow",
    "standing",
    "take_backs",
    "teams",
    "transfer",
    "undo",
]


async def hello(services: Services, viewer: Viewer, request: requests.Hello) -> Message:
    settings = services.settings
    if viewer.player:
        raise Refused("not_allowed", "This connection has already said `hello`.")
    if settings.password and not passwords.same(request.password or "", settings.password):
        raise Refused("unauthorized", "This server needs its password.")
    token = identities.new_token() if request.token is None else request.token
    device = identities.hashed(token)
    known = await _sign_in(services, viewer, request, device)
    viewer.player, viewer.name, viewer.device = known.player, request.name, device
    services.online.viewers.add(viewer)
    optional = {"notify": services.notifier, "programs": settings.outside_bots != "off"}
    limits = {
        "max_frame": MAX_FRAME,
        "requests_per_second": int(settings.limits.requests.per_second),
        "burst": settings.limits.requests.burst,
    }
    return {
        "token": token,
        "seated": known.seated,
        "features": FEATURES + [name for name, is_on in optional.items() if is_on],
        "limits": limits,
        "address": settings.public_url or services.lan_address,
        **({"public_url": settings.public_url} if settings.public_url else {}),
    }


async def _sign_in(
    services: Services, viewer: Viewer, request: requests.Hello, device: bytes
) -> people.SignedIn:
    store, now, secret = services.store, services.clock.unix_ms(), secret_of(request)
    details = Details(request.name, request.device or "", now, now)
    if secret is None and request.token is None:
        services.quotas.new_players.spend(viewer.address)
        return people.SignedIn(await store.write(people.add_player, device, details), details, [])
    known = await store.read(people.sign_in, device)
    if secret is not None and (known or request.token is None):
        await _link(services, identities.hashed(codes.normal_code(secret)), device, details, now)
        known = await store.read(people.sign_in, device)
    if known is None:
        raise Refused("unauthorized", "This server does not know that token.")
    was = known.details
    details = Details(request.name, request.device or was.device, was.added_at, now)
    if now - (was.seen_at or 0) >= A_DAY_MS or details.device != was.device:
        services.tasks.spawn(_describe(services, device, details))
    return known


def secret_of(request: requests.Hello) -> str | None:
    if request.device_code is not None and request.recovery_key is not None:
        raise Refused("bad_request", "Give a device code or a recovery key, but not both.")
    return request.recovery_key if request.device_code is None else request.device_code


async def _link(
    services: Services, secret_hash: bytes, device: bytes, details: Details, now: int
) -> None:
    store = services.store
    surplus = await store.write(people.add_device, store.owner, secret_hash, device, details, now)
    if surplus == "wrong":
        raise Refused("unauthorized", "That code is wrong, has been used, or has expired.")
    if surplus == "too many":
        raise Refused("not_allowed", "Too many players have been linked into this one.")
    if surplus:
        services.online.sign_out(surplus)


async def _describe(services: Services, device: bytes, details: Details) -> None:
    with suppress(TablesideError):  # Nobody is kept from their game for the sake of this.
        await services.store.write(people.describe_device, device, details)
