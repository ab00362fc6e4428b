"""The SDK's client: a method for each common request."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, overload

from tableside_client.connection import LONGEST_RETRY_SECONDS, given
from tableside_client.errors import SignedOut
from tableside_client.manners import MannersRequests
from tableside_client.nights import NightRequests
from tableside_protocol import Refused
from tableside_protocol.bots import Bot
from tableside_protocol.codes import normal_code
from tableside_protocol.values import Message, Scalar


class Client(MannersRequests, NightRequests):
    """Use it as `async with Client(url, name) as client`."""

    async def follow_lobby(self, follow: bool = True) -> None:
        await self.request("lobby", follow=follow)
        self._follows["lobby"] = follow

    async def follow_mine(self, follow: bool = True) -> None:
        await self.request("follow_mine", follow=follow)
        self._follows["follow_mine"] = follow

    async def games(self, *, lang: str = "en") -> list[Message]:
        return list((await self.request("games", lang=lang))["games"])

    async def describe(
        self, game: str, *, lang: str = "en", table: str | None = None, password: str | None = None
    ) -> Message:
        # Left out unless it is given, since an older server would refuse the field.
        secret = {} if password is None else {"password": password}
        return await self.request("describe", game=game, lang=lang, table=table, **secret)

    async def tables(self, *, mine: bool = False, finished: bool = False) -> AsyncIterator[Message]:
        """Yield the listed tables, your unfinished ones or your finished ones, a page at a time."""
        after, which = None, given(mine=mine or finished, finished=finished or None)
        while True:
            page = await self.request("tables", after=after, **which)
            for table in page["tables"]:
                yield table
            if (after := page["next"]) is None:
                return

    async def create(
        self,
        game: str,
        seats: int,
        *,
        options: Mapping[str, Scalar] | None = None,
        listed: bool = True,
        password: str | None = None,
        clock: int | None = None,
        hints: bool = False,
        slow: bool = False,
        auto_start: bool = False,
        take_backs: bool = False,
        spectators: bool = True,
        night: str | None = None,
    ) -> str:
        fields = {"game": game, "seats": seats, "options": dict(options or {}), "listed": listed}
        fields |= given(slow=slow or None, auto_start=auto_start or None, night=night)
        fields |= given(take_backs=take_backs or None, spectators=None if spectators else False)
        reply = await self.request("create", **fields, password=password, clock=clock, hints=hints)
        return str(reply["table"])

    async def learn(self, game: str) -> str:
        """Go to a new table that follows the game's lesson, and return its code."""
        return str((await self.request("learn", game=game))["table"])

    async def end_lesson(self) -> None:
        await self.request("end_lesson")

    async def standing(self) -> list[Message]:
        """List everyone's points with what earned them, as far as this viewer may know."""
        return list((await self.request("standing"))["earnings"])

    @overload
    async def join(
        self,
        table: str,
        *,
        password: str | None = None,
        entropy: str | None = None,
        seat: int | None = None,
    ) -> int: ...

    @overload
    async def join(
        self,
        table: str,
        *,
        password: str | None = None,
        entropy: str | None = None,
        seat: int | None = None,
        take_back: bool,
    ) -> int | None: ...

    async def join(
        self,
        table: str,
        *,
        password: str | None = None,
        entropy: str | None = None,
        seat: int | None = None,
        take_back: bool = True,
    ) -> int | None:
        """Sit down. Without `take_back`, a seat that another is playing is only `held`."""
        extras = given(seat=seat, take_back=None if take_back else False)
        reply = await self.request(
            "join", table=table, password=password, entropy=entropy, **extras
        )
        self.held, self._chosen_seats[normal_code(table)] = reply.get("held"), seat
        return None if reply["seat"] is None else int(reply["seat"])

    async def take_back(self) -> None:
        """Take the `held` seat back, if there is one."""
        if self.view and self.held is not None:
            code = self.view["table"]["code"]
            await self.join(code, seat=self._chosen_seats.get(code))

    async def watch(self, table: str, *, password: str | None = None) -> None:
        await self.request("watch", table=table, password=password)
        self.held, self._passwords[normal_code(table)] = None, password

    async def add_bot(self, level: str | None = None) -> int:
        return int((await self.request("add_bot", level=level))["seat"])

    async def start(self) -> None:
        await self.request("start")

    async def move(self, prompt: Message | int, move: Message, *, if_undoable: bool = False) -> int:
        """Make a move, and return once it is stored, however many reconnects that takes."""
        # Left out unless it is wanted, since an older server would refuse the field.
        care = {"if_undoable": True} if if_undoable else {}
        number = prompt if isinstance(prompt, int) else prompt["id"]
        try:
            return int((await self.request("move", prompt=number, move=move, **care))["seq"])
        except Refused as refusal:
            if refusal.code == "not_allowed" and self.held is not None:
                # Programs expect this code when the table has moved on during a break.
                raise Refused("stale_prompt", "Another is playing your seat now.") from None
            raise

    @property
    def can_wave_on(self) -> bool:
        """Say whether a bot may be holding back in case this player wants to undo."""
        if not self.view or "careful" not in self.features:
            return False
        table, you = self.view["table"], self.view["you"]
        bot_is_next = any(table["seats"][seat]["bot"] for seat in table["waiting"])
        return you is not None and table["undo"] == you and bot_is_next

    async def wave_on(self) -> None:
        if self.can_wave_on:
            await self.request("wave_on")

    async def play(self, choose: Bot, *, optional: bool = False) -> Message:
        """Whenever the game waits for you, make the move `choose(view)`. Return the result.

        With `optional`, it is asked about each optional prompt too, and may answer None.
        """
        updates, passed = self.updates(), None
        while view := self.view:
            if result := view["table"]["result"]:
                return dict(result)
            prompt = view["prompt"]
            if prompt and prompt["id"] != passed and (optional or not prompt["optional"]):
                if (move := choose(view)) is None and prompt["optional"]:
                    passed = prompt["id"]
                else:
                    await self._move_unless_stale(prompt, move or {})
            await anext(updates)
        raise Refused("not_allowed", "You are not at a table.")

    async def _move_unless_stale(self, prompt: Message, move: Message) -> None:
        while True:
            try:
                await self.move(prompt, move)
                await self.wave_on()
                return
            except Refused as refusal:
                if refusal.code == "stale_prompt":
                    return
                if refusal.code != "unavailable":
                    raise
            await asyncio.sleep(LONGEST_RETRY_SECONDS)

    async def leave(self) -> None:
        await self.request("leave")

    async def say(self, text: str, *, team: bool = False) -> None:
        await self.request("chat", text=text, **given(team=team or None))

    async def undo(self) -> None:
        await self.request("undo")

    async def hint(self) -> Message:
        """Return the move that a bot would make for you."""
        return dict((await self.request("hint"))["move"])

    async def offer_bot(
        self, *, games: Sequence[str] | None = None, note: str | None = None
    ) -> Message:
        """Offer this player as a program, after a reconnect too, and return the terms."""
        offer = given(games=list(games) if games else None, note=note)
        terms, self._offer = await self.request("offer_bot", **offer), offer
        return _content(terms)

    async def propose(
        self, kind: Literal["seat", "bot", "end", "take_back"], seat: int | None = None
    ) -> int | None:
        """Ask the people at the table to agree to something, and return the proposal's id."""
        proposal: int | None = (await self.request("propose", kind=kind, seat=seat)).get("proposal")
        return proposal

    async def vote(self, proposal: int, agree: bool) -> None:
        await self.request("vote", proposal=proposal, agree=agree)

    async def seen(self, seq: int | None = None) -> int | None:
        """Note how far the player has been shown this table, and return how far they had got."""
        reply = await self.request("seen", seq=self.seq if seq is None else seq)
        since: int | None = reply.get("since")
        return since

    async def link_device(self) -> Message:
        """Return the `code` that makes another device this player, and when it `expires`."""
        return _content(await self.request("link_device"))

    async def devices(self) -> Message:
        """Return this player's `devices`, and `has_recovery_key`."""
        return _content(await self.request("devices"))

    async def sign_out(self, device: str) -> None:
        await self.request("sign_out", device=device)

    async def make_recovery_key(self) -> str:
        return str((await self.request("make_recovery_key"))["key"])

    async def delete_identity(self) -> None:
        if self._ended:
            raise self._ended
        with suppress(SignedOut):  # The close that it causes may overtake the reply.
            await self.request("delete_identity")

    async def notifications(self) -> Message:
        """Return the allowed `hosts`, the host of the `webhook`, `push_key` and `push`."""
        return _content(await self.request("notifications"))

    async def notify(self, webhook: str | None, *, lang: str = "en") -> None:
        """Set this player's webhook, or remove it with None."""
        await self.request("notify", webhook=webhook, lang=lang)

    async def notify_device(self, subscription: Message | None, *, lang: str = "en") -> None:
        """Set this device's Web Push subscription, or remove it with None."""
        await self.request("notify_device", subscription=subscription, lang=lang)


def _content(reply: Message) -> Message:
    return {name: value for name, value in reply.items() if name not in ("type", "id")}
