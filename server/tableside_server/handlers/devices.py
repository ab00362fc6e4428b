"""A player's devices, their recovery key, and the end of their identity."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tableside_protocol import Refused, codes, requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.players import identities
from tableside_server.rooms.viewer import IN_DOUBT, Viewer
from tableside_server.settings import CODE_MS
from tableside_server.storage import nights, people
from tableside_server.storage.database import Database, OutcomeUnknown
from tableside_server.storage.people import Details


async def link_device(services: Services, viewer: Viewer, request: requests.LinkDevice) -> Message:
    if len(await _devices(services, viewer)) >= people.MOST_DEVICES:
        most = people.MOST_DEVICES
        raise Refused("not_allowed", f"You may have {most} devices. Sign one out first.")
    code = identities.new_code(codes.DEVICE_CODE_LENGTH)
    expires = services.clock.unix_ms() + CODE_MS
    return await services.commit(
        viewer,
        request,
        lambda db: people.set_device_code(db, viewer.player, identities.hashed(code), expires),
        {"code": identities.in_groups(code), "expires": expires},
    )


async def devices(services: Services, viewer: Viewer, request: requests.Devices) -> Message:
    listed = [
        {
            "id": identities.device_id(key),
            "name": details.name,
            "device": details.device,
            "added_at": details.added_at,
            "seen_at": details.seen_at,
            "current": key == viewer.device,
        }
        for key, details in (await _devices(services, viewer)).items()
    ]
    has_key = await services.store.read(people.has_recovery_key, viewer.player)
    return {"devices": listed, "has_recovery_key": has_key}


async def sign_out(services: Services, viewer: Viewer, request: requests.SignOut) -> Message:
    own = await _devices(services, viewer)
    key = next((key for key in own if identities.device_id(key) == request.device), None)
    if key is None:
        raise Refused("not_found", "You have no such device.")
    owner = services.store.owner
    with _hanging_up(services, [key]):
        return await services.commit(
            viewer, request, lambda db: people.sign_out(db, owner, viewer.player, key), {}
        )


async def make_recovery_key(
    services: Services, viewer: Viewer, request: requests.MakeRecoveryKey
) -> Message:
    await _devices(services, viewer)
    key = identities.new_code(codes.RECOVERY_KEY_LENGTH)
    return await services.commit(
        viewer,
        request,
        lambda db: people.set_recovery_key(db, viewer.player, identities.hashed(key)),
        {"key": identities.in_groups(key)},
    )


async def delete_identity(
    services: Services, viewer: Viewer, request: requests.DeleteIdentity
) -> Message:
    own, store = await _devices(services, viewer), services.store

    def delete(db: Database) -> list[str]:
        attended = nights.forget(db, store.owner, viewer.player, services.clock.unix_ms())
        people.delete_person(db, store.owner, viewer.player)
        return attended

    # It needs no receipt: nobody is left who could send it again.
    with _hanging_up(services, list(own)):
        for night in await store.write(delete):
            services.nights.note_change(night)
    return {}


async def _devices(services: Services, viewer: Viewer) -> dict[bytes, Details]:
    """List them. A request that was sent just before its device was signed out stops here."""
    own = await services.store.read(people.devices, viewer.player)
    if viewer.device not in own:
        raise Refused("unauthorized", "This server does not know that token.")
    return own


@contextmanager
def _hanging_up(services: Services, keys: list[bytes]) -> Iterator[None]:
    """Close those devices' connections once the block has stored that, and the reply has gone."""
    try:
        yield
    except OutcomeUnknown:  # They reconnect, and so find out.
        services.online.sign_out(keys, IN_DOUBT)
        raise
    services.online.stop_serving(keys)
    services.clock.call_later(0, partial(services.online.sign_out, keys))
