"""A night's news, wherever the guest is: calls to a table, announcements and claims."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from tableside_client import Client, Refused, TablesideError
from tableside_client.following import code_of
from tableside_client.language import explain, tr
from tableside_client.terminal.menus import confirm
from tableside_client.terminal.new_table import entropy
from tableside_client.terminal.night import pictures
from tableside_client.terminal.night.facts import Night, games_by_id
from tableside_client.terminal.ui import UI, UserCancelled, mistake


async def go_to_seat(client: Client, code: str) -> None:
    # A seat may be moved while its guest reads a menu, and to join would be to take another.
    night = Night.of(client, {})
    if code not in (night.places.get(night.you), *night.calls):
        raise mistake(tr("You no longer have a seat there."))
    await client.join(code, entropy=entropy())


async def decline_seat(client: Client, ui: UI, code: str) -> None:
    await confirm(ui, tr("Give up your seat there?"), tr("Yes, give it up"))
    await client.decline(code)


class Calls:
    def __init__(self, client: Client, ui: UI, declined: set[str]) -> None:
        self._client = client
        self._declined = declined
        self._ui = ui
        self._answered: set[str] = set()
        self._asking: str | None = None
        self._activity: asyncio.Timeout | None = None

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._listen())
        try:
            yield
        finally:
            task.cancel()

    @asynccontextmanager
    async def interruptible(self) -> AsyncIterator[None]:
        """End the block early, and quietly, when a call comes or is withdrawn."""
        activity = asyncio.timeout(None)
        try:
            async with activity:
                self._activity = activity
                yield
        except TimeoutError:
            if not activity.expired():
                raise
        finally:
            self._activity = None

    async def answer(self) -> bool:
        """Put any call to the guest, and say whether there was one."""
        if not (code := self._pending()):
            return False
        client, self._asking = self._client, code
        try:
            night = Night.of(client, await games_by_id(client))
            question = tr("You are called to {table}", table=night.table_label(code))
            can_decline = night.view["tables"][code]["status"] == "open"
            ways = [tr("Go there now"), tr("Not now"), *[tr("Decline the seat")] * can_decline]
            self._ui.ring()
            way = 1
            with suppress(UserCancelled):
                way = await self._ui.pick(question, ways)
            self._answered.add(code)
        finally:
            self._asking = None
        try:
            if way == 0:
                await go_to_seat(client, code)
            elif way == 2:
                await decline_seat(client, self._ui, code)
                self._declined.add(code)
        except Refused as refusal:
            self._ui.say(explain(refusal), "yellow")
        except UserCancelled:
            self._answered.discard(code)
        return True

    def _pending(self) -> str | None:
        calls = Night.of(self._client, {}).calls if self._client.night else []
        self._answered &= set(calls)
        here = code_of(self._client.view)
        return next((it for it in calls if it not in self._answered and it != here), None)

    async def _listen(self) -> None:
        client, before = self._client, None
        with suppress(TablesideError):  # Whatever is on the screen hears of it too.
            async for update in client.updates():
                if update.kind == "address":
                    self._ui.alert(
                        tr("The server's address is now {address}", address=client.guest_url)
                    )
                if update.kind != "night":
                    continue
                night = Night.of(client, {}) if client.night else None
                if before and not night:
                    self._ui.alert(tr("You are no longer a guest of that night."))
                    self._drop_menu()
                elif before and night and before.view["code"] == night.view["code"]:
                    self._tell_news(before, night)
                before = night
                if self._pending() != self._asking:
                    await self._ui.make_way()
                if self._pending() != self._asking:
                    self._interrupt()

    def _tell_news(self, before: Night, night: Night) -> None:
        if night.view["announcement"] not in (None, before.view["announcement"]):
            self._ui.alert(pictures.announcement(night.view))
        if night.you != before.you:
            self._ui.alert(tr("You are {name} again.", name=night.name(night.you)))
            self._drop_menu()
        else:
            for news in pictures.news_about_you(before.me, night.me):
                self._ui.say(news)
        for guest, _ in night.claims.items() - before.claims.items():
            if night.me["organiser"]:
                self._ui.alert(pictures.claim(night, guest))

    def _drop_menu(self) -> None:
        if self._client.view is None:
            self._interrupt()

    def _interrupt(self) -> None:
        if self._activity and not self._activity.expired():
            self._activity.reschedule(0)
