"""What an organiser can do about a night's tables, its guests and the night itself."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from tableside_client import Refused
from tableside_client.language import system_cause, tr
from tableside_client.terminal.menus import Offers, ask_text, choose, confirm, offer
from tableside_client.terminal.night import pictures
from tableside_client.terminal.night.facts import PRESENT
from tableside_client.terminal.night.guest import Guest
from tableside_client.terminal.waiting_room import ask_to_start_without
from tableside_protocol.request_base import MAX_ANNOUNCEMENT, MAX_TITLE


class Organiser:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._client = guest.client
        self._ui = guest.ui

    async def run_table(self) -> None:
        code = await self._guest.pick_table(list(self._guest.night.unfinished))
        night = self._guest.night
        if not (table := night.unfinished.get(code)):
            return
        is_open = table["status"] == "open"
        seated = [id for id, place in night.places.items() if place == code]
        has_room = any(not seat or (seat["bot"] and not seat["guest"]) for seat in table["seats"])
        offers: Offers = [
            (
                is_open and seated,
                tr("Start it, with bots in any free seats"),
                partial(self._start, [code]),
            ),
            (has_room, tr("Seat a guest there"), partial(self._seat, code)),
            (is_open and seated, tr("Take a guest out"), partial(self._unseat, seated)),
            (True, tr("Watch it, with the host's commands"), partial(self._client.watch, code)),
            (True, tr("End the game for everyone"), partial(self._end, code)),
        ]
        await offer(self._ui, night.table_label(code), offers)

    async def start_all(self) -> None:
        await self._start(self._guest.night.startable)

    async def _start(self, codes: list[str]) -> None:
        night = self._guest.night
        if invited := [
            id for code in night.unstarted if code in codes for id in night.invited(code)
        ]:
            await ask_to_start_without(self._ui, night.names(invited))
        elif codes[1:]:
            await confirm(
                self._ui, tr("Start every table, with bots in any free seats?"), tr("Yes")
            )
        for code in codes:
            if code in self._guest.night.startable:  # Its host may have been quicker.
                await self._client.run_table(code, "start")
                await self._stand_in(code)

    async def _stand_in(self, code: str) -> None:
        if seats := self._guest.night.view["tables"][code]["invited"]:
            await self._client.watch(code)  # `seat_bot` is asked at the table.
            for seat in seats:
                with suppress(Refused):  # They have just come.
                    await self._client.request("seat_bot", seat=seat)
            await self._client.request("detach")

    async def _seat(self, code: str) -> None:
        night = self._guest.night
        busy = [it for it, table in night.unfinished.items() if table["status"] != "open"]
        movable = [
            id for id in night.with_status(*PRESENT) if night.places.get(id) not in (code, *busy)
        ]
        await self._client.seat_guest(await self._guest.pick_guest(tr("Who?"), movable), code)

    async def _unseat(self, seated: list[str]) -> None:
        guest = await self._guest.pick_guest(tr("Who leaves this table?"), seated)
        await self._client.seat_guest(guest, None)

    async def _end(self, code: str) -> None:
        await confirm(self._ui, tr("End the game for everyone?"), tr("Yes, end it"))
        await self._client.run_table(code, "end")

    async def manage_guest(self) -> None:
        guest, night = self._guest, self._guest.night
        id = await guest.pick_guest(tr("Who?"), night.with_status(*PRESENT, "gone", "banned"))
        it, change = night.guests[id], partial(self._client.set_guest, id)
        is_banned = it["status"] == "banned"
        mute = tr("Let them chat again") if it["muted"] else tr("Mute them at every table")
        role = (
            tr("Make them an ordinary guest") if it["organiser"] else tr("Make them an organiser")
        )
        offers: Offers = [
            (is_banned, tr("Lift the ban"), partial(change, status="gone")),
            (True, tr("Rename them"), partial(guest.rename, id)),
            (not is_banned, tr("Play, rest or leave"), partial(guest.set_status, id)),
            (not is_banned, tr("Wish for games"), partial(guest.wish, id)),
            (not it["shares"], tr("They share someone's device"), partial(guest.share, id)),
            (it["shares"], tr("They have their own device again"), partial(change, shares="")),
            (True, mute, partial(change, muted=not it["muted"])),
            (not is_banned, role, partial(change, organiser=not it["organiser"])),
            (not is_banned and id != night.you, tr("Ban them"), partial(self._ban, id)),
        ]
        await offer(self._ui, night.guest_label(id), offers)
        self._ui.say(tr("That is done."))

    async def _ban(self, guest: str) -> None:
        question = tr(
            "Ban {name} from the night and its tables?", name=self._guest.night.name(guest)
        )
        await confirm(self._ui, question, tr("Ban them"))
        await self._client.set_guest(guest, status="banned")

    async def answer_claims(self) -> None:
        night = self._guest.night
        for guest, earlier in night.claims.items():
            change = partial(self._client.set_guest, guest)
            offers: Offers = [
                (True, tr("No, refuse it"), partial(change, claims="")),
                (
                    True,
                    tr("Yes: give them that guest's seats and results"),
                    partial(change, same_as=earlier),
                ),
            ]
            question = f"{pictures.claim(night, guest)}\n{night.guest_label(earlier)}"
            await offer(self._ui, question, offers)

    async def announce(self) -> None:
        text = await ask_text(self._ui, tr("Announce to everyone:"), MAX_ANNOUNCEMENT)
        await self._client.set_night(announcement=text)

    async def settings(self) -> None:
        view, change = self._guest.night.view, self._client.set_night
        door = tr("Close it to newcomers") if view["open"] else tr("Open it to newcomers")
        offers: Offers = [
            (True, tr("Choose what the TV shows"), self._choose_tv),
            (True, door, partial(change, open=not view["open"])),
            (True, tr("Rename the night"), self._rename),
            (True, tr("Save the results to a file"), self._export),
            (view["announcement"], tr("Remove the announcement"), partial(change, announcement="")),
        ]
        await offer(self._ui, pictures.heading(self._guest.night), offers)

    async def _choose_tv(self) -> None:
        night = self._guest.night
        views = {"overview": tr("The overview"), "tour": tr("Each table in turn")}
        views |= {
            it: night.heading(it) for it, table in night.unfinished.items() if not table["private"]
        }
        labels = {
            it: label + tr(" (now)") * (it == night.view["tv"]) for it, label in views.items()
        }
        tv = await choose(self._ui, tr("Choose what the TV shows"), labels)
        await self._client.set_night(tv=tv)
        self._ui.say(tr("On the TV: {view}", view=views[tv]))

    async def _rename(self) -> None:
        await self._client.set_night(name=await ask_text(self._ui, tr("The new name:"), MAX_TITLE))

    async def _export(self) -> None:
        formats: dict[Literal["results.csv", "standings.csv", "json"], str] = {
            "results.csv": tr("Each game's results, as CSV"),
            "standings.csv": tr("The standings, as CSV"),
            "json": tr("Everything, as JSON"),
        }
        file = await self._client.export_night(await choose(self._ui, tr("Which file?"), formats))
        usual = Path(file["filename"]).name  # A server has no say in the folder.
        path = await self._ui.ask(tr("Save it as? (Enter for {usual})", usual=usual)) or usual
        while path:
            try:
                # "x", so that no file is ever written over.
                with Path(path).expanduser().open("xb") as saved:
                    saved.write(file["text"].encode())
                return await self._ui.tell(tr("Saved to {path}.", path=path))
            except (OSError, ValueError, RuntimeError) as error:
                question = tr(
                    "Can't save to {path}: {cause}. Another name?",
                    path=path,
                    cause=system_cause(error),
                )
            path = await self._ui.ask(question, draft=path)
        return None
