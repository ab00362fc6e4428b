"""What any guest can do at a night."""

from dataclasses import dataclass
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client import Client
from tableside_client.address import Address
from tableside_client.boards import aligned
from tableside_client.language import tr
from tableside_client.names import isolated
from tableside_client.terminal.links import address_for_another_device, qr_code
from tableside_client.terminal.menus import Offers, ask_text, choose, confirm, offer, tick
from tableside_client.terminal.new_table import NewTable, TableSettings, entropy
from tableside_client.terminal.night.facts import PRESENT, Night
from tableside_client.terminal.ui import UI, mistake
from tableside_protocol.request_base import MAX_NAME
from tableside_protocol.values import Message


@dataclass
class Guest:
    client: Client
    address: Address
    ui: UI
    games: dict[str, Message]

    @property
    def night(self) -> Night:
        return Night.of(self.client, self.games)

    async def pick_table(self, codes: list[str]) -> str:
        labels = {code: self.night.table_label(code) for code in codes}
        return await choose(self.ui, tr("Which table?"), labels)

    async def pick_guest(self, question: str, guests: list[str]) -> str:
        if not guests:
            raise mistake(tr("There is nobody to choose."))
        night = self.night
        labels = {id: night.guest_label(id) for id in sorted(guests, key=night.name)}
        return await choose(self.ui, question, labels)

    async def tick_games(self, question: str, ticked: list[str]) -> list[str]:
        titles = {id: game["title"] for id, game in self.games.items()}
        return await tick(self.ui, question, titles, ticked)

    def joinable(self) -> list[str]:
        tables = self.night.unfinished.items()
        return [code for code, it in tables if it["status"] == "open" and None in it["seats"]]

    def watchable(self) -> list[str]:
        night = self.night
        return [
            code
            for code, table in night.unfinished.items()
            if night.me["organiser"] or not table["private"]
        ]

    async def join(self) -> None:
        await self.client.join(await self.pick_table(self.joinable()), entropy=entropy())

    async def watch(self) -> None:
        await self.client.watch(await self.pick_table(self.watchable()))

    async def make_table(self) -> None:
        settings = TableSettings(night=self.night.view["code"], listed=False)
        await NewTable(self.client, self.ui, settings).create()

    async def wish(self, guest: str) -> None:
        question = tr("Which games would {name} like?", name=self.night.name(guest))
        wishes = await self.tick_games(question, self.night.guests[guest]["wishes"])
        await self.client.set_guest(guest, wishes=wishes)

    async def set_status(self, guest: str) -> None:
        change = partial(self.client.set_guest, guest)
        offers: Offers = [
            (True, tr("Here, and ready to play"), partial(change, status="here")),
            (True, tr("Resting: left out of the next tables"), partial(change, status="resting")),
            (True, tr("Gone home"), partial(self._go_home, guest)),
        ]
        await offer(self.ui, self.night.guest_label(guest), offers)

    async def _go_home(self, guest: str) -> None:
        if guest in self.night.places:
            question = tr(
                "{name} has a seat, and would lose it. Go on?", name=self.night.name(guest)
            )
            await confirm(self.ui, question, tr("Yes"))
        await self.client.set_guest(guest, status="gone")

    async def rename(self, guest: str) -> None:
        name = await ask_text(self.ui, tr("The new name:"), MAX_NAME)
        await self.client.set_guest(guest, name=name)

    async def share(self, guest: str) -> None:
        others = [id for id in self.night.with_status(*PRESENT) if id != guest]
        await self.client.set_guest(
            guest, shares=await self.pick_guest(tr("Whose device?"), others)
        )

    async def about_you(self) -> None:
        night, change = self.night, self.client.set_guest
        offers: Offers = [
            (True, tr("Change your name tonight"), partial(self.rename, night.you)),
            (not night.me["claims"], tr("I was here earlier, on another device"), self._claim),
            (night.me["claims"], tr("Withdraw your claim"), partial(change, claims="")),
        ]
        await offer(self.ui, night.guest_label(night.you), offers)

    async def _claim(self) -> None:
        others = [id for id in self.night.with_status(*PRESENT, "gone") if id != self.night.you]
        await self.client.set_guest(claims=await self.pick_guest(tr("Who were you?"), others))

    async def show_link(self) -> None:
        view = self.night.view
        link = f"{address_for_another_device(self.client, self.address)}/#{view['code']}"
        words: RenderableType = Text.assemble(
            (f"{isolated(view['name'])}\n\n", "bold"),
            tr(
                "Its code is {code}. Guests open the link, or give it to tableside play.\n\n"
                "On a TV, open:\n{link}/tv",
                code=view["code"],
                link=link,
            ),
        )
        if self.ui.interactive and (picture := qr_code(link)):
            words = aligned([(picture, words)])
        await self.ui.show(Group(Text(link, "bold"), words))
