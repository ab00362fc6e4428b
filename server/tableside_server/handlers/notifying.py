"""Choosing where to be told of one's turn."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from tableside_protocol import Refused, requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import subscriptions

if TYPE_CHECKING:
    from tableside_server.notifications.notifier import Notifier


async def notifications(services: Services, viewer: Viewer, _: requests.Notifications) -> Message:
    notifier = _notifier(services)
    own = await services.store.read(subscriptions.of_person, viewer.player)
    webhook = next((urlsplit(it.target.url).netloc for it in own if not it.device), None)
    return {
        "hosts": notifier.hosts.names,
        "webhook": webhook,
        "push_key": (await notifier.pusher()).public_key,
        "push": any(it.device == viewer.device for it in own),
    }


async def notify(services: Services, viewer: Viewer, request: requests.Notify) -> Message:
    notifier, typed, player = _notifier(services), request.webhook, viewer.player
    new = None if typed is None else notifier.webhook(typed, request.lang)
    return await services.commit(
        viewer, request, lambda db: subscriptions.set_webhook(db, player, new), {}
    )


async def notify_device(
    services: Services, viewer: Viewer, request: requests.NotifyDevice
) -> Message:
    notifier, given = _notifier(services), request.subscription
    new = None if given is None else notifier.push_subscription(given, request.lang)
    player, device = viewer.player, viewer.device
    return await services.commit(
        viewer, request, lambda db: subscriptions.set_push(db, player, device, new), {}
    )


def _notifier(services: Services) -> "Notifier":
    if services.notifier is None:
        raise Refused("not_allowed", "This server's host has not turned notifications on.")
    return services.notifier
