"""The SDK's requests for what people at one table settle among themselves."""

from collections.abc import Mapping

from tableside_client.connection import Connection, given
from tableside_protocol.values import Message, Scalar


class MannersRequests(Connection):
    async def swap_seats(self, seat: int, to: int) -> None:
        await self.request("swap_seats", seat=seat, to=to)

    async def shuffle_seats(self) -> None:
        await self.request("shuffle_seats")

    async def set_team(self, team: str, *, seat: int | None = None) -> None:
        await self.request("set_team", team=team, **given(seat=seat))

    async def free_seat(self, seat: int, *, ban: bool = False) -> None:
        await self.request("free_seat", seat=seat, **given(ban=ban or None))

    async def rematch(
        self,
        game: str | None = None,
        *,
        options: Mapping[str, Scalar] | None = None,
        entropy: str | None = None,
    ) -> str:
        """Go to a new table with the same people, and return its code."""
        fields = given(game=game, options=dict(options) if options else None, entropy=entropy)
        return str((await self.request("rematch", **fields))["table"])

    async def decline(self, table: str) -> None:
        await self.request("decline", table=table)

    async def resign(self) -> None:
        await self.request("resign")

    async def set_table(
        self,
        *,
        spectators: bool | None = None,
        take_backs: bool | None = None,
        lift_bans: bool = False,
    ) -> None:
        fields = given(spectators=spectators, take_backs=take_backs, lift_bans=lift_bans or None)
        await self.request("set_table", **fields)

    async def spectators(self) -> list[Message]:
        return list((await self.request("spectators"))["spectators"])

    async def remove_spectator(self, who: str, *, ban: bool = False) -> None:
        await self.request("remove_spectator", who=who, ban=ban)
