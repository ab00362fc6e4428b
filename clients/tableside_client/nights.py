"""The SDK's requests about a game night. Most act on the night that the client follows."""

from collections.abc import Sequence
from typing import Literal

from tableside_client.connection import Connection, given
from tableside_client.language import tr
from tableside_protocol import Refused
from tableside_protocol.night_view import GuestStatus
from tableside_protocol.values import Message


class NightRequests(Connection):
    async def create_night(self, name: str) -> str:
        """Make a night, attend it as its organiser, and return its code."""
        code = str((await self.request("create_night", name=name))["night"])
        await self.attend(code)
        return code

    async def nights(self) -> list[Message]:
        return list((await self.request("nights"))["nights"])

    async def attend(self, night: str, *, screen: bool = False) -> str:
        """Follow that night from now on, and return your id as its guest."""
        return str((await self.request("attend", night=night, screen=screen))["guest"])

    async def unfollow_night(self) -> None:
        await self.request("unfollow_night")

    async def set_night(
        self,
        *,
        name: str | None = None,
        open: bool | None = None,
        announcement: str | None = None,
        tv: str | None = None,
    ) -> None:
        await self._of_night("set_night", name=name, open=open, announcement=announcement, tv=tv)

    async def set_guest(
        self,
        guest: str | None = None,
        *,
        name: str | None = None,
        status: GuestStatus | None = None,
        wishes: Sequence[str] | None = None,
        shares: str | None = None,
        muted: bool | None = None,
        organiser: bool | None = None,
        claims: str | None = None,
        same_as: str | None = None,
    ) -> None:
        """Change what is given, of that guest or else of your own."""
        await self._of_night(
            "set_guest",
            guest=guest,
            name=name,
            status=status,
            wishes=None if wishes is None else list(wishes),
            shares=shares,
            muted=muted,
            organiser=organiser,
            claims=claims,
            same_as=same_as,
        )

    async def plan_tables(self, games: Sequence[str] | None = None) -> list[Message]:
        reply = await self._of_night("plan_tables", games=None if games is None else list(games))
        return list(reply["tables"])

    async def set_tables(self, tables: Sequence[Message]) -> list[str]:
        return list((await self._of_night("set_tables", tables=list(tables)))["codes"])

    async def seat_guest(self, guest: str, table: str | None) -> None:
        """Seat a guest at that table, or with None only free their seat."""
        await self._of_night("seat_guest", guest=guest, table=table)

    async def run_table(self, table: str, action: Literal["start", "end"]) -> None:
        await self._of_night("run_table", table=table, action=action)

    async def export_night(
        self, format: Literal["json", "results.csv", "standings.csv"] = "json"
    ) -> Message:
        """Return a file's `text`, and a `filename` for it."""
        reply = await self._of_night("export_night", format=format)
        return {"filename": reply["filename"], "text": reply["text"]}

    async def _of_night(self, kind: str, /, **fields: object) -> Message:
        if self.night is None:
            raise Refused("not_allowed", tr("You are not at a game night."))
        return await self.request(kind, night=self.night["code"], **given(**fields))
