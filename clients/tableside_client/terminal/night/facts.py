"""What follows from a night's view, and the names of the things in it."""

from dataclasses import dataclass
from functools import cached_property

from tableside_client import Client
from tableside_client.language import language, tr
from tableside_client.names import isolated, seat_names
from tableside_client.terminal.ui import mistake
from tableside_protocol.values import Message

PRESENT = ("here", "resting")


def organises(client: Client, night: str | None) -> bool:
    view = client.night
    return bool(view and view["code"] == night and view["guests"][client.guest]["organiser"])


async def games_by_id(client: Client) -> dict[str, Message]:
    return {game["id"]: game for game in await client.games(lang=language())}


@dataclass(frozen=True)
class Night:
    """A night at one moment, as one guest sees it."""

    view: Message
    you: str
    games: dict[str, Message]

    @classmethod
    def of(cls, client: Client, games: dict[str, Message]) -> "Night":
        if client.night is None or client.guest is None:
            raise mistake(tr("You are not at a game night."))
        return cls(client.night, client.guest, games)

    @property
    def guests(self) -> dict[str, Message]:
        return dict(self.view["guests"])

    @property
    def me(self) -> Message:
        return dict(self.view["guests"][self.you])

    @cached_property
    def unfinished(self) -> dict[str, Message]:
        tables = sorted(self.view["tables"].items(), key=lambda it: it[1]["number"])
        return {code: table for code, table in tables if table["status"] != "finished"}

    @cached_property
    def places(self) -> dict[str, str]:
        """Map each guest who has a game still to play to its table."""
        return {
            seat["guest"]: code
            for code, table in self.unfinished.items()
            for seat in table["seats"]
            if seat and seat["guest"]
        }

    @property
    def unstarted(self) -> list[str]:
        return [code for code, table in self.unfinished.items() if table["status"] == "open"]

    @property
    def startable(self) -> list[str]:
        """An empty table can't start: it waits for guests."""
        return [code for code in self.unstarted if code in self.places.values()]

    @property
    def calls(self) -> list[str]:
        """List the tables that wait for this guest's answer."""
        return [code for code in self.unfinished if self.you in self.invited(code)]

    @property
    def claims(self) -> dict[str, str]:
        guests = self.guests
        return {id: it["claims"] for id, it in guests.items() if it["claims"] in guests}

    def invited(self, code: str) -> list[str]:
        table = self.view["tables"][code]
        return [seat["guest"] for at in table["invited"] if (seat := table["seats"][at])]

    def with_status(self, *statuses: str) -> list[str]:
        return [id for id, guest in self.guests.items() if guest["status"] in statuses]

    def unseated(self, *statuses: str) -> list[str]:
        return [id for id in self.with_status(*statuses) if id not in self.places]

    def name(self, guest: str) -> str:
        return isolated(self.view["guests"].get(guest, {}).get("label", "?"))

    def names(self, guests: list[str]) -> str:
        return ", ".join(map(self.name, guests))

    def title(self, game: str) -> str:
        return str(self.games.get(game, {}).get("title", game))

    def table_name(self, code: str) -> str:
        table = self.view["tables"][code]
        number = tr("Table {number}", number=table["number"])
        return f"{number} ({isolated(table['name'])})" if table["name"] else number

    def heading(self, code: str) -> str:
        return f"{self.table_name(code)}: {self.title(self.view['tables'][code]['game'])}"

    def players(self, code: str) -> list[str]:
        seats = self.view["tables"][code]["seats"]
        names = seat_names([seat and seat | {"name": seat["label"]} for seat in seats])
        return [name or tr("(free)") for name in names]

    def table_label(self, code: str) -> str:
        return f"{self.heading(code)}\n{', '.join(self.players(code))}"

    def guest_label(self, guest: str) -> str:
        """Give a guest's name, with where they are and what they would like."""
        it = self.view["guests"][guest]
        where = {
            "here": tr("free"),
            "resting": tr("resting"),
            "gone": tr("gone home"),
            "banned": tr("banned"),
            "screen": tr("a screen"),
        }[it["status"]]
        if guest in self.places and it["status"] in PRESENT:
            where = self.table_name(self.places[guest])
        notes = [
            where,
            tr("organiser") * it["organiser"],
            tr("muted") * it["muted"],
            *map(self.title, it["wishes"]),
        ]
        return f"{self.name(guest)} ({', '.join(filter(None, notes))})"
