"""A table's bots: when each one moves. No pause depends on what a bot holds."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from tableside_server.bots import thinker
from tableside_server.bots.choosing import choose, interject
from tableside_server.bots.levels import searches
from tableside_server.bots.pool import job_for
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Job, Outcome
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.program_waits import ProgramWaits
from tableside_server.settings import LATE_THOUGHT_SECONDS, PEOPLE_FIRST_SECONDS, UNDO_SECONDS
from tableside_server.tables.table import Table, announcement
from tableside_server.timers import Timer

_rng = Random()


class Wait(Enum):
    """Why the next bot has not moved yet."""

    PACE = auto()
    UNDO = auto()
    PEOPLE_FIRST = auto()
    PROGRAM = auto()


@dataclass
class Search:
    """A bot's search, which goes on while the table is free for others."""

    seat: int
    prompt_id: int
    is_done: bool = False
    is_overdue: bool = False
    index: int | None = None


class BotTurns:
    def __init__(self, parts: RoomParts, audience: Audience, submit: Callable[[Job], None]) -> None:
        self._parts = parts
        self._audience = audience
        self._submit = submit
        self._pause = Timer(parts.clock, self._end_pause)
        self._wait = Wait.PACE
        self._search: Search | None = None
        # Apart from the pause, so that weighing an offer never shifts one that people can see.
        self._offer = Timer(
            parts.clock, lambda: submit(Job(_weigh_offers, is_own=True, plays=True))
        )
        self._seq_followed = -1
        self._given_way_to: set[tuple[int, int]] = set()
        self._is_unattended = False
        self._programs = ProgramWaits()

    @property
    def is_busy(self) -> bool:
        in_line = self._take_turn in self._parts.unattended
        return self._pause.is_set or self._search is not None or in_line

    def follow(self, table: Table) -> None:
        is_news, self._seq_followed = table.progress.seq != self._seq_followed, table.progress.seq
        only_bots = all(seat and seat.bot for seat in table.record.seats)
        self._is_unattended = only_bots and not self._audience.viewers
        self._programs.follow(table, self._audience.present, self._parts.clock.unix_ms())
        seat = self._next_bot(table)
        if seat is None or not self._is_unattended:
            self._parts.unattended.leave(self._take_turn)
        if seat is None:
            self._search, self._wait = None, Wait.PACE
            self._pause.cancel()
        elif left := self._left_for(seat):
            self._wait_for(Wait.PROGRAM, left)
        else:
            if self._wait is Wait.PROGRAM and is_news:
                self._wait = Wait.PACE
                self._pause.cancel()
            self._pause_for(seat, table, is_news)
        if is_news and _bots_with_offers(table):
            # Half a pause early, to come before the move of another bot.
            half_a_pause = self._parts.settings.bot_delay_ms / 2000
            held = UNDO_SECONDS - half_a_pause if self._wait is Wait.UNDO else 0
            self._offer.set(max(half_a_pause, held))

    def stop_waiting_for_undo(self) -> None:
        if self._wait is Wait.UNDO:
            self._wait = Wait.PACE
            if self._offer.is_set:
                self._offer.set(0)
            self._pause.set(0)

    def cancel(self) -> None:
        self._wait, self._search, self._seq_followed = Wait.PACE, None, -1
        self._pause.cancel()
        self._offer.cancel()
        self._parts.unattended.leave(self._take_turn)

    def _next_bot(self, table: Table) -> int | None:
        """Of several bots that are waited for, those of the server's don't wait for a program."""
        seat = table.bot_to_move()
        if seat is None or not table.seat(seat).program:
            return seat
        return min((it for it in table.waiting if table.seat(it).bot), key=self._left_for)

    def _left_for(self, seat: int) -> float:
        return self._programs.seconds_left(seat, self._parts.clock.unix_ms())

    def _pause_for(self, seat: int, table: Table, is_news: bool) -> None:
        settings, people = self._parts.settings, _people_going_first(table)
        may_undo = is_news and settings.bot_delay_ms > 0 and table.undoer is not None
        pause = max(settings.bot_delay_ms / 1000, UNDO_SECONDS * may_undo)
        if self._searches(table, seat):
            pause = max(0, pause - settings.bot_think_ms / 1000)
        if not people <= self._given_way_to:
            # Once for each prompt, however many bots there are.
            self._given_way_to = people
            self._wait_for(Wait.PEOPLE_FIRST, max(pause, PEOPLE_FIRST_SECONDS))
        elif not self.is_busy or (not people if self._wait is Wait.PEOPLE_FIRST else may_undo):
            self._wait_for(Wait.UNDO if may_undo else Wait.PACE, pause)

    def _wait_for(self, reason: Wait, seconds: float) -> None:
        self._wait, self._search = reason, None
        self._pause.set(seconds)

    def _searches(self, table: Table, seat: int) -> bool:
        """Say whether that bot gets a worker. They are kept for tables where someone cares."""
        prompt = table.prompt(seat)
        is_for_strategy = prompt and prompt.open and table.game.strategy
        is_wanted = not (self._is_unattended or is_for_strategy)
        return is_wanted and searches(table.game, table.seat(seat).bot)

    def _end_pause(self) -> None:
        self._wait = Wait.PACE
        if self._is_unattended:
            self._parts.unattended.join(self._take_turn)
        else:
            self._take_turn(None)

    def _take_turn(self, done: Callable[[object], None] | None) -> None:
        self._submit(Job(self._move, done, is_own=True, plays=True))

    def _move(self, table: Table, _: Audience) -> Outcome:
        seat, match, search = self._next_bot(table), table.match, self._search
        # A job that was ahead of this one in the queue may have given a new reason to wait.
        is_put_off = self._pause.is_set and (self._wait is not Wait.PACE or search)
        if seat is None or match is None or is_put_off or self._left_for(seat):
            return Outcome()
        self._pause.cancel()
        level, prompt = table.seat(seat).bot or "", match.prompts[seat]
        if step := table.lesson_step:
            return Outcome(table.play(seat, step.moves_in(prompt)[0]))
        if search and (search.seat, search.prompt_id) != (seat, table.prompt_id(seat)):
            search = None
        if search is None and self._searches(table, seat):
            seconds = self._parts.settings.bot_think_ms / 1000
            # The search may end early. To move early too would show that the choice was easy.
            self._pause.set(seconds)
            self._search = Search(seat, table.prompt_id(seat))
            job = job_for(match, seat, 0.95 * seconds, level)
            self._parts.tasks.spawn(self._think(self._search, job))
            return Outcome()
        if search and not (search.is_done or search.is_overdue):
            search.is_overdue = True
            self._pause.set(LATE_THOUGHT_SECONDS)
            return Outcome()
        self._search = None
        if prompt and search and search.index is not None:
            return Outcome(table.play(seat, prompt.moves[search.index]))
        is_news = table.seat(seat).program and self._programs.note_miss(seat)
        told = [announcement("played_for", seat=seat)] if is_news else []
        return Outcome(table.play(seat, choose(level, match, seat, _rng), *told))

    async def _think(self, search: Search, job: thinker.Job) -> None:
        search.index, search.is_done = await self._parts.bot_workers.think(job), True
        if search is self._search and search.is_overdue:
            self._pause.set(0)


def _weigh_offers(table: Table, audience: Audience) -> Outcome:
    # A program that is connected answers for itself.
    bots = {
        seat: it
        for seat, it in _bots_with_offers(table).items()
        if seat not in audience.present or not table.seat(seat).program
    }
    taken = interject(bots, table.match, _rng) if table.match else None
    return Outcome(table.play(*taken) if taken else None)


def _bots_with_offers(table: Table) -> dict[int, str]:
    """Give the levels, by seat, of the bots that have an optional prompt."""
    must_wait = table.lesson_step or table.is_asked_to_go_back
    return {
        number: seat.bot
        for number, seat in enumerate([] if must_wait else table.record.seats)
        if seat and seat.bot and (prompt := table.prompt(number)) and prompt.optional
    }


def _people_going_first(table: Table) -> set[tuple[int, int]]:
    """List the people whom bots should hold back for, each with their prompt's id."""
    return {
        (seat, table.prompt_id(seat))
        for seat in ([] if table.lesson_step else table.waiting)
        if not table.seat(seat).bot and (prompt := table.prompt(seat)) and prompt.people_first
    }
