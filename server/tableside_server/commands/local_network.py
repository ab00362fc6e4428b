"""`serve --lan`: inviting the room, and inviting it again when this machine's address changes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import structlog

from tableside_protocol import TablesideError
from tableside_server.commands import invitation
from tableside_server.handlers.services import Services
from tableside_server.storage import queries
from tableside_server.tasks import start_soon
from tableside_server.transport import lan

log = structlog.get_logger()

LOOK_SECONDS = 2


@asynccontextmanager
async def inviting_the_room(services: Services, scheme: str, port: int) -> AsyncIterator[None]:
    async def invite(addresses: list[str]) -> None:
        if addresses:
            await set_lan_address(services, f"{scheme}://{addresses[0]}:{port}/")
            await announcement.aclose()
            await announcement.enter_async_context(lan.announced(addresses, port))
        invitation.invite(scheme, addresses, port, with_qr_code=not services.settings.public_url)

    async def follow(shown: list[str]) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            # While the Wi-Fi is down there is none, and the old one may yet come back.
            addresses = await asyncio.to_thread(lan.guest_addresses)
            if addresses and not (shown and shown[0] in addresses):
                log.info("the address has changed", address=addresses[0])
                print("\nThis machine has a new address, so guests need the new code.")
                await invite(shown := addresses)

    async with AsyncExitStack() as announcement:
        await invite(first := lan.guest_addresses())
        following = start_soon(follow(first))
        try:
            yield
        finally:
            following.cancel()
            await asyncio.wait([following])


async def set_lan_address(services: Services, address: str) -> None:
    services.lan_address = address
    if services.settings.public_url:  # Guests come by that, and it stays as it was.
        return
    with suppress(TablesideError):
        now = services.clock.unix_ms()
        services.moved_at = await services.store.write(queries.note_lan_address, address, now)
    for viewer in services.online.viewers:
        viewer.send({"type": "address", "address": address})
