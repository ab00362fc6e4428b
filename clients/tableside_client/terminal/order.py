"""The commands for keeping order: spectators, bans, and muting someone for yourself."""

import asyncio
from functools import partial

from tableside_client.language import tr
from tableside_client.names import isolated, speaker_label
from tableside_client.terminal.at_table import AtTable, Offer
from tableside_client.terminal.menus import Offers, choose, offer
from tableside_client.terminal.notices import other_people


class OrderCommands(AtTable):
    def _order_offers(self) -> list[Offer]:
        can_moderate = "moderation" in self.client.features
        can_ban = can_moderate and self._is_host and self.scene.table["status"] == "open"
        return [
            (can_moderate, "watchers", tr("See who is watching"), self._watchers),
            (can_ban and other_people(self.scene), "ban", tr("Ban a player"), self._ban),
            (self._speakers(muted=False), "mute", tr("Mute someone"), self._mute),
            (self._speakers(muted=True), "unmute", tr("Unmute someone"), self._unmute),
        ]

    def _speakers(self, muted: bool) -> dict[str, str]:
        """Name the others who have spoken here, and who are muted or are not."""
        you, seats = self.scene.you, self.scene.table["seats"]
        return {
            line["who"]: speaker_label(line, seats)
            for line in self.client.chat
            if line.get("who") and (line["who"] in self.home.muted) == muted
            if muted or you is None or line["seat"] != you
        }

    async def _mute(self, _: str) -> None:
        speakers = self._speakers(muted=False)
        who = await choose(
            self.ui, tr("Whose chat do you want to hide? Only you will know."), speakers
        )
        self.home.muted.switch(who)
        self.ui.say(tr("You won't see what {name} says.", name=speakers[who]))

    async def _unmute(self, _: str) -> None:
        speakers = self._speakers(muted=True)
        who = await choose(self.ui, tr("Who?"), speakers)
        self.home.muted.switch(who)
        self.ui.say(tr("You will see what {name} says.", name=speakers[who]))

    async def _ban(self, _: str) -> None:
        seat = await self._pick_seat(
            tr("Whom? They lose their seat, and can't come back."), other_people(self.scene)
        )
        await asyncio.shield(self._ban_seat(seat))  # The news of it would cancel the last word.

    async def _ban_seat(self, seat: int) -> None:
        await self._send("free_seat", seat=seat, ban=True)
        self.ui.say(tr("{name} has been sent away.", name=self.scene.texts.names[seat]))

    async def _watchers(self, _: str) -> None:
        watchers = {it["who"]: isolated(it["name"]) for it in await self.client.spectators()}
        is_closed = bool(self.scene.table.get("private"))
        text = tr("This table is closed to spectators.") if is_closed else tr("Nobody is watching.")
        if watchers:
            text = tr("Watching: {names}", names=", ".join(watchers.values()))
        if not self._is_host:
            return await self.ui.tell(text)
        door = (
            tr("Open the table to spectators") if is_closed else tr("Close the table to spectators")
        )
        offers: Offers = [
            (watchers, tr("Send someone away"), partial(self._remove, watchers, False)),
            (watchers, tr("Ban someone"), partial(self._remove, watchers, True)),
            (True, door, partial(self._set_table, spectators=is_closed)),
            (True, tr("Lift every ban"), partial(self._set_table, lift_bans=True)),
        ]
        return await offer(self.ui, text, offers)

    async def _remove(self, watchers: dict[str, str], ban: bool) -> None:
        who = await choose(self.ui, tr("Who?"), watchers)
        await self._send("remove_spectator", who=who, ban=ban)
        self.ui.say(tr("{name} has been sent away.", name=watchers[who]))

    async def _set_table(self, **fields: bool) -> None:
        await self._send("set_table", **fields)
        self.ui.say(tr("That is done."))
