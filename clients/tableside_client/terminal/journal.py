"""All that has been done and said at a table, in order, with the seats as they were then."""

from contextlib import suppress
from dataclasses import dataclass

from tableside_client import Client, TablesideError, Update
from tableside_protocol import patched
from tableside_protocol.values import Message

STOPS = ("abandoned", "ended_by_operator", "ended_by_organiser", "game_failed", "too_long")


@dataclass(frozen=True)
class Entry:
    seq: int
    view: Message
    event: Message | None = None
    chat: Message | None = None
    presence: tuple[list[int], list[bool]] | None = None
    """This says who was absent before, and who is connected now."""
    is_bookmark: bool = False
    """What follows happened since the player last looked."""


async def history(client: Client, everything: bool = False) -> tuple[list[Message], str | None]:
    """Fetch every page of the table's history, and give its steps and its `rules`."""
    steps: list[Message] = []
    after = None
    while True:
        page = await client.request("history", after=after, everything=everything)
        steps += page["steps"]
        if (after := page["next"]) is None:
            return steps, page["rules"]


class Journal:
    def __init__(self) -> None:
        self._events: list[Entry] = []
        self._talk: list[Entry] = []
        self._bookmark: list[Entry] = []

    @property
    def entries(self) -> list[Entry]:
        # The sort is stable, so what is said comes after the events of its `seq`.
        return sorted([*self._events, *self._bookmark, *self._talk], key=lambda entry: entry.seq)

    async def recall(self, client: Client, up_to: int) -> None:
        """Fetch what happened before a snapshot. The log can do without it, if that fails."""
        view: Message = {}
        recalled: list[Entry] = []
        with suppress(TablesideError):
            steps, _ = await history(client)
            for step in steps:
                view = patched(view, step["ops"])
                if step["seq"] <= up_to:
                    recalled += (Entry(step["seq"], view, event) for event in step["events"])
            self._events = recalled

    def mark_looked(self, seq: int, view: Message) -> None:
        self._bookmark = [Entry(seq, view, is_bookmark=True)]

    def hear(self, update: Update, view: Message) -> None:
        if update.forgets:
            self._events = []
        else:
            self._events += (Entry(update.seq, view, event) for event in update.events)
        self.hear_chat(update.lines, view)

    def hear_chat(self, lines: list[Message], view: Message) -> None:
        for line in lines:
            # An older server does not say where a line belongs.
            self._talk.append(Entry(line.get("after_seq", self._last_seq), view, chat=line))

    def hear_presence(self, absent: list[int], connected: list[bool], view: Message) -> None:
        self._talk.append(Entry(self._last_seq, view, presence=(absent, connected)))

    @property
    def _last_seq(self) -> int:
        return self._events[-1].seq if self._events else 0
