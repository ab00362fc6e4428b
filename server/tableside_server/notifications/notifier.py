"""The parts of notifying put together, as the server and its handlers use them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.requests import PushSubscription
from tableside_server.kit import Game
from tableside_server.notifications import web_push, wording
from tableside_server.notifications.hosts import AllowedHosts
from tableside_server.notifications.posting import Answer, Poster
from tableside_server.notifications.sender import Sender
from tableside_server.notifications.webhooks import webhook_post
from tableside_server.storage import outbox, subscriptions
from tableside_server.storage.outbox import Claimed
from tableside_server.storage.store import Store
from tableside_server.storage.subscriptions import Target
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock


class Notifier:
    def __init__(
        self,
        hosts: Iterable[str],
        games: Mapping[str, Game[Any]],
        store: Store,
        clock: Clock,
        tasks: Tasks,
        own_address: Callable[[], str],
    ) -> None:
        self.hosts = AllowedHosts(hosts)
        self._games, self._store, self._clock = games, store, clock
        self._own_address = own_address
        self._sender = Sender(store, clock, tasks, self._send)
        self._poster: Poster | None = None
        self._web_push: web_push.WebPush | None = None
        store.keeps_notices = True

    async def start(self, *, alone: bool) -> None:
        if alone:
            await self._store.write(outbox.end_leases)
        self._sender.start()

    async def close(self) -> None:
        self._sender.stop()
        if self._poster:
            await self._poster.close()

    def webhook(self, typed: str, lang: str | None) -> subscriptions.New:
        url, host = self.hosts.check(typed)
        return subscriptions.New(host, Target(str(url), wording.language(lang)))

    def push_subscription(self, given: PushSubscription, lang: str | None) -> subscriptions.New:
        url, host = self.hosts.check(given.endpoint)
        keys = web_push.browser_keys(given.keys)
        return subscriptions.New(host, Target(str(url), wording.language(lang), *keys))

    async def pusher(self) -> web_push.WebPush:
        """The key is made when it is first needed, so that an unused store stays empty."""
        if not self._web_push:
            key = await self._store.write(subscriptions.server_key, "vapid", web_push.new_key())
            self._web_push = web_push.WebPush(key)
        return self._web_push

    async def _send(self, claimed: Claimed) -> Answer:
        target, notice, now = claimed.target, claimed.notice, self._clock.unix_ms()
        try:
            url, _ = self.hosts.check(target.url)
        except Refused:
            return Answer("refused", "its host is no longer allowed")
        words = wording.worded(notice, target.lang, self._games, self._own_address(), now)
        if target.auth:
            post = (await self.pusher()).post(url, claimed, words, now)
        else:
            post = webhook_post(url, notice, words)
        self._poster = self._poster or Poster(self._clock)
        return await self._poster.send(post)
