"""A table's bots: when each one moves. No pause depends on what a bot holds."""

from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from tableside_server.bots.choosing import choose, interject
from tableside_server.bots.levels import searches
from tableside_server.bots.pool import job_for
from tableside_server.bots.thinker import Job
from tableside_server.net.alarm import Alarm
from tableside_server.net.settings import LATE_THOUGHT_SECONDS, PEOPLE_FIRST_SECONDS, UNDO_SECONDS
from tableside_server.tables.shown import Change
from tableside_server.tables.table import Table

if TYPE_CHECKING:
    from tableside_server.net.hall import Hall
    from tableside_server.net.room import Room

_rng = Random()


@dataclass
class Thought:
    """A bot's search, which goes on while the table is free for others."""

    about: tuple[int, int]
    """A seat and its prompt's id."""
    done: bool = False
    overdue: bool = False
    index: int | None = None


class BotSeats:
    def __init__(self, hall: "Hall", room: "Room") -> None:
        self._hall = hall
        self._room = room
        self._pause = Alarm(hall.clock, self._end_pause)
        # Apart from the pause, so that weighing an offer never shifts one that people can see.
        self._offer = Alarm(hall.clock, partial(room.do_soon, self._weigh_offers))
        self._weighed_at = -1
        self._giving_way = False
        self._waiting_for_undo = False
        self._waited_for_undo_at = -1
        self._given_way_to: set[tuple[int, int]] = set()
        self._thought: Thought | None = None

    @property
    def is_busy(self) -> bool:
        return self._pause.is_set or self._thought is not None

    def follow(self, table: Table) -> None:
        seat = table.bot_to_move()
        if seat is None:
            self._thought, self._waiting_for_undo = None, False
            self._pause.cancel()
        else:
            self._pause_for(seat, table)
        if table.has_bots and table.record.seq != self._weighed_at and table.bots_with_offers():
            self._weighed_at = table.record.seq
            # Half a pause early, to come before the move of another bot.
            half_a_pause = self._hall.settings.bot_delay_ms / 2000
            held = UNDO_SECONDS - half_a_pause if self._waiting_for_undo else 0
            self._offer.set(max(half_a_pause, held))

    def stop_waiting_for_undo(self) -> None:
        if self._waiting_for_undo and not (self._giving_way or self._thought):
            self._waiting_for_undo = False
            if self._offer.is_set:
                self._offer.set(0)
            self._pause.set(0)

    def dismiss(self) -> None:
        self._giving_way, self._waiting_for_undo, self._thought = False, False, None
        self._waited_for_undo_at = -1
        self._pause.cancel()
        self._offer.cancel()

    def _pause_for(self, seat: int, table: Table) -> None:
        settings, people = self._hall.settings, table.people_going_first()
        thinking = settings.bot_think_ms if searches(table.game, table.seat(seat).bot) else 0
        could_undo = settings.bot_delay_ms > 0 and table.undoer is not None
        just_moved = could_undo and self._waited_for_undo_at != table.record.seq
        if just_moved:
            self._waited_for_undo_at, self._waiting_for_undo = table.record.seq, True
        self._waiting_for_undo &= could_undo
        pause = max(settings.bot_delay_ms, 1000 * UNDO_SECONDS * self._waiting_for_undo)
        delay = max(0, pause - thinking) / 1000
        if not people <= self._given_way_to:
            # Once for each prompt, however many bots there are.
            self._given_way_to, self._giving_way, self._thought = people, True, None
            self._pause.set(max(delay, PEOPLE_FIRST_SECONDS))
        elif not self.is_busy or (not people if self._giving_way else just_moved):
            self._giving_way, self._thought = False, None
            self._pause.set(delay)

    def _end_pause(self) -> None:
        self._waiting_for_undo = False
        self._room.do_soon(self._move)

    def _weigh_offers(self, table: Table) -> Change | None:
        taken = interject(table.bots_with_offers(), table.match, _rng) if table.match else None
        return table.play(*taken) if taken else None

    def _move(self, table: Table) -> Change | None:
        seat, match, thought = table.bot_to_move(), table.match, self._thought
        put_off = self._pause.is_set and (self._giving_way or self._waiting_for_undo or thought)
        if seat is None or match is None or put_off:
            return None
        level, about = table.seat(seat).bot or "", (seat, table.seat(seat).prompt_id)
        self._pause.cancel()
        if step := table.lesson_step:
            return table.play(seat, step.moves_in(match.prompts[seat])[0])
        if searches(table.game, level) and (thought is None or thought.about != about):
            seconds = self._hall.settings.bot_think_ms / 1000
            self._giving_way, self._thought = False, Thought(about)
            # The search may end early. To move early too would show that the choice was easy.
            self._pause.set(seconds)
            job = job_for(match, seat, 0.95 * seconds, level)
            self._hall.spawn(self._think(self._thought, job))
            return None
        if thought and thought.about == about and not (thought.done or thought.overdue):
            thought.overdue = True
            self._pause.set(LATE_THOUGHT_SECONDS)
            return None
        self._thought, prompt = None, match.prompts[seat]
        if prompt and thought and thought.about == about and thought.index is not None:
            return table.play(seat, prompt.moves[thought.index])
        return table.play(seat, choose(level, match, seat, _rng))

    async def _think(self, thought: Thought, job: Job) -> None:
        thought.index, thought.done = await self._hall.thinkers.think(job), True
        if thought is self._thought and thought.overdue:
            self._pause.set(0)
