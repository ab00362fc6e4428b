"""A request for a table that another node owns is carried out there."""

from collections.abc import Awaitable, Callable
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.rooms.ownership import Elsewhere
from tableside_server.rooms.viewer import Viewer

Handler = Callable[[Services, Viewer, Any], Awaitable[Message]]

# This is long enough for a dead owner's lease to run out.
OWNER_SECONDS = 8


async def wherever(
    handler: Handler, services: Services, viewer: Viewer, request: Request
) -> Message:
    give_up_at = None
    while True:
        try:
            return await handler(services, viewer, request)
        except Elsewhere as owner:
            elsewhere = owner
        now = services.clock.seconds()
        give_up_at = give_up_at or now + OWNER_SECONDS
        if now > give_up_at:
            raise Refused("unavailable", "The node that has this table can't be reached.")
        if (answer := await elsewhere.relay(viewer, request)) is not None:
            return answer
