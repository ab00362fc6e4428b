"""Being at a night between games: its menu, until the guest goes to a table or to the lobby."""

from contextlib import suppress
from functools import partial

from rich.text import Text

from tableside_client import Client, Refused
from tableside_client.address import Address
from tableside_client.boards import Zone
from tableside_client.language import explain, language, switch_language, tr
from tableside_client.terminal.menus import Action
from tableside_client.terminal.night import pictures
from tableside_client.terminal.night.calls import decline_seat, go_to_seat
from tableside_client.terminal.night.facts import games_by_id
from tableside_client.terminal.night.guest import Guest
from tableside_client.terminal.night.organiser import Organiser
from tableside_client.terminal.night.planner import Planner
from tableside_client.terminal.ui import UI, Entry, UserCancelled


class _LobbyRequested(Exception):
    """The guest goes to the lobby, and is still called from there."""


class Hall:
    def __init__(self, client: Client, address: Address, ui: UI) -> None:
        self.client = client
        self._ui = ui
        self._guest = Guest(client, address, ui, {})
        self._organiser = Organiser(self._guest)
        self._planner = Planner(self._guest)
        self._prepared_for = ("", "")

    async def find_table(self) -> None:
        """Return at a table, or at none if the guest has left the night."""
        client = self.client
        with suppress(_LobbyRequested):
            while client.night and not client.view:
                await self._prepare(client.night["code"])
                try:
                    with suppress(UserCancelled):
                        await self._ui.attend(self)
                except Refused as refusal:
                    if client.ended:
                        raise
                    self._ui.say(explain(refusal), "yellow")

    async def _prepare(self, code: str) -> None:
        if code != self._prepared_for[0]:
            self._planner = Planner(self._guest)
        if (code, language()) != self._prepared_for:
            self._guest.games = await games_by_id(self.client)
        self._prepared_for = code, language()

    def heading(self) -> str:
        return pictures.heading(self._guest.night)

    def notices(self) -> Text:
        return pictures.notices(self._guest.night)

    def zones(self) -> list[Zone]:
        return pictures.zones(self._guest.night)

    def entries(self) -> list[Entry]:
        client, guest, organiser, planner = self.client, self._guest, self._organiser, self._planner
        night = guest.night
        leads, place = night.me["organiser"], night.places.get(night.you, "")
        may_decline = place in night.calls and place in night.unstarted
        by_hand = tr("Go on with the plan") if planner.draft else tr("Set up by hand")
        offers: list[tuple[object, str, str, Action]] = [
            (place, "go", tr("Go to your table"), partial(go_to_seat, client, place)),
            (
                may_decline,
                "decline",
                tr("Decline the seat"),
                partial(decline_seat, client, self._ui, place),
            ),
            (leads and night.claims, "claims", tr("Answer a claim"), organiser.answer_claims),
            (leads, "propose", tr("Propose tables"), planner.propose),
            (leads, "hand", by_hand, planner.by_hand),
            (leads and night.unfinished, "run", tr("Start, seat or end"), organiser.run_table),
            (leads and night.startable[1:], "start", tr("Start every table"), organiser.start_all),
            (leads, "announce", tr("Announce"), organiser.announce),
            (leads, "guests", tr("Manage a guest"), organiser.manage_guest),
            (leads, "night", tr("TV, settings, export"), organiser.settings),
            (True, "wish", tr("Wish for games"), partial(guest.wish, night.you)),
            (True, "status", tr("Play, rest or leave"), partial(guest.set_status, night.you)),
            (not place and guest.joinable(), "join", tr("Take a free seat"), guest.join),
            (guest.watchable(), "watch", tr("Watch a table"), guest.watch),
            (not place, "create", tr("Create a table"), guest.make_table),
            (True, "link", tr("Link and QR code"), guest.show_link),
            (True, "you", tr("Your name, or a claim"), guest.about_you),
            (True, "lang", tr("Japanese (日本語)"), _switch_language),
            (True, "lobby", tr("Go to the lobby"), _go_to_lobby),
        ]
        return [Entry(key, label, do) for holds, key, label, do in offers if holds]


async def _switch_language() -> None:
    switch_language()


async def _go_to_lobby() -> None:
    raise _LobbyRequested
