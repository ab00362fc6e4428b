"""A table: its record, its match, and the step from one `seq` to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from tableside_protocol import Refused
from tableside_protocol.values import Message, Scalar
from tableside_server.kit import Game, Move, Prompt
from tableside_server.kit.lesson import Step
from tableside_server.kit.match import Match
from tableside_server.kit.state import Event, Trace
from tableside_server.tables import (
    clocks,
    glances,
    notices,
    outline,
    prompts,
    results,
    teaching,
    teams,
    turn_starts,
)
from tableside_server.tables.change import Change
from tableside_server.tables.record import (
    Entry,
    Index,
    LastMove,
    Notice,
    NoticeKind,
    Progress,
    Record,
    Save,
    Seat,
    Turn,
)
from tableside_server.tables.views import Views

MAX_STEPS = 20_000
"""Past this, changes that a game does not need are refused. At twice this, the game is ended."""

_encode = msgspec.msgpack.Encoder().encode


def announcement(event: str, **fields: Any) -> Event:
    return Event({"event": event, **fields})


class Table:
    """Methods refuse before they touch anything. After any other exception, reload the table."""

    def __init__(
        self,
        game: Game[Any],
        pack: Any,
        record: Record,
        now: int,
        progress: Progress | None = None,
        undo_states: Sequence[bytes] = (),
        turn_states: Mapping[int, bytes] = {},
    ) -> None:
        self.game = game
        self.pack = pack
        self.record = record
        self.progress = progress or Progress()
        self.now = now
        """These are Unix milliseconds. A table reads no clock: its caller keeps this up to date."""
        self.present: frozenset[int] = frozenset()
        """These seats have a connection. The caller keeps this up to date too."""
        self.changed_at = now
        self.match: Match | None = None
        self.has_stand_ins = False
        """A bot plays some seat, or is about to."""
        self._views = Views(None, None, [])
        self._notices: list[Notice] = []
        self._saved_state: bytes | None = None
        self._undo_states = list(undo_states)
        self._stored_undo_states = 0
        self._turn_starts = turn_starts.TurnStarts(turn_states) if turn_states else None
        self._stored_record = self._stored_glance = b""
        self._stored_index: Index | None = None

    def note_all_is_stored(self) -> None:
        self._stored_undo_states = len(self._undo_states)
        self._stored_record, self._stored_index = _encode(self.record), outline.index(self.record)

    def look(self) -> Views:
        """Build the views afresh, with today's code."""
        return Views(self._table_view(), *self._game_views())

    def resume(self, last_sent: Views, lost_ms: int) -> Change | None:
        """Carry on after loading. That is a change if viewers must now be shown something else."""
        self._views = last_sent
        if change := self.give_back(lost_ms):
            return change
        was = self.changed_at, self._stored_undo_states, self._stored_record, self._stored_index
        change = self.announce()
        assert change.entry
        if change.entry.shared_ops or any(change.entry.private_ops) or change.new_prompts:
            return change
        self.progress.seq -= 1
        self.changed_at, self._stored_undo_states, self._stored_record, self._stored_index = was
        self._stored_glance = b""
        return None

    def give_back(self, lost_ms: int) -> Change | None:
        """Put the deadlines back, so that nobody loses time to an outage."""
        if lost_ms <= 0 or not clocks.are_running(self.record):
            return None
        clocks.extend(self.progress, lost_ms)
        return self.announce()

    def snapshot(self, seat: int | None) -> Message:
        view, prompt = self._views.seen_from(seat), None
        if seat is not None and (asked := self.prompt(seat)) and not self.seat(seat).resigned:
            prompt = prompts.numbered(asked, self.prompt_id(seat), asked.moves)
        return {"type": "snapshot", "seq": self.progress.seq, "view": view | {"prompt": prompt}}

    def seat(self, number: int) -> Seat:
        seat = self.record.seats[number]
        assert seat is not None
        return seat

    def prompt(self, seat: int) -> Prompt | None:
        return self.match.prompts[seat] if self.match and self.record.status == "playing" else None

    def prompt_id(self, seat: int) -> int:
        return self.progress.turns[seat].prompt_id

    @property
    def waiting(self) -> list[int]:
        return self.match.waiting if self.match and self.record.status == "playing" else []

    @property
    def undoer(self) -> int | None:
        return outline.who_can_undo(self.record, self.progress)

    @property
    def lesson_step(self) -> Step | None:
        return teaching.current_step(self.game, self.record, self.match)

    def bot_to_move(self) -> int | None:
        if step := self.lesson_step:
            return None if step.say else step.seat
        if self.is_asked_to_go_back:
            return None
        return next((seat for seat in self.waiting if self.seat(seat).bot), None)

    @property
    def is_asked_to_go_back(self) -> bool:
        return self.record.proposal is not None and self.record.proposal.kind == "take_back"

    def leavers(self) -> list[int]:
        seats = enumerate(self.record.seats if self.record.status == "playing" else ())
        return [number for number, seat in seats if seat and seat.leaving]

    @property
    def starts_by_itself(self) -> bool:
        record = self.record
        is_full = record.auto_start and record.status == "open" and None not in record.seats
        return is_full and teams.can_start(self.game, record)

    def notify(self, seat: int, kind: NoticeKind) -> None:
        """Tell that seat's player, once the change that is being made is stored."""
        self._notices += notices.notice(self.record, self.progress, seat, kind)

    def check_room_for_steps(self) -> None:
        """Refuse a change that the game can do without, once the journal is full."""
        if self.progress.seq >= MAX_STEPS:
            raise Refused(
                "not_allowed",
                f"This table has had {MAX_STEPS} changes, which is the limit."
                " Its game can still be played to the end.",
            )

    def answer(
        self, seat: int, prompt_id: int, move: dict[str, Scalar], if_undoable: bool = False
    ) -> Change:
        """Make a client's move. The game gets the prompt's own copy of it, never the client's."""
        if self.record.status == "open":
            raise Refused("not_allowed", "The game has not started.")
        prompt, turn = self.prompt(seat), self.progress.turns[seat]
        if prompt is None:
            over = self.record.status == "finished"
            raise Refused("stale_prompt", "The game is over." if over else "It is not your turn.")
        if self.has_stand_ins and self.seat(seat).resigned:
            raise Refused("not_allowed", "You have resigned.")
        if prompt_id != turn.prompt_id:
            raise Refused("stale_prompt", f"Your prompt is {turn.prompt_id}, not {prompt_id}.")
        assert self.match
        own = self.match.legal_move(seat, move)
        if if_undoable and prompts.would_be_final(self.match, seat, own):
            raise Refused("final_move", "That move could not be taken back.")
        turn.last_move = LastMove(prompt_id, move, self.progress.seq + 1)
        self.seat(seat).missed = False
        return self.play(seat, own, undoable=not self.seat(seat).program)

    def play(self, seat: int, move: Move, *first: Event, undoable: bool = False) -> Change:
        assert self.match is not None
        assert self._saved_state is not None
        record, progress = self.record, self.progress
        if record.lesson_step is not None:
            teaching.note_move(record, self.match, seat, move)
            undoable = False
        if record.take_backs and self.seat(seat).player is not None:
            starts = self._turn_starts = self._turn_starts or turn_starts.TurnStarts({})
            turn, (game_round, _) = progress.turns[seat], self.match.stage or (None, None)
            starts.before_move(turn, seat, progress.seq + 1, game_round, self._saved_state)
        trace = self.match.play(seat, move)
        trace.events[:0] = first
        if record.take_backs:
            turn_starts.after_move(progress.turns, trace, self.match.waiting)
        undoable = undoable and not trace.barrier and progress.seq < MAX_STEPS - 1
        if self._undo_states and not (undoable and progress.undo_seat == seat):
            self._forget_undo_states()
        if undoable:
            progress.undo_seat = seat
            progress.undo_deadlines.append(progress.turns[seat].deadline)
            self._undo_states.append(self._saved_state)
        return self.change(trace, seat, move)

    def undo(self, seat: int) -> Change:
        """Take a new, forward step that happens to restore an earlier state."""
        self.check_room_for_steps()
        record, progress = self.record, self.progress
        if self.undoer != seat:
            why = "luck, something revealed, or another player's move"
            raise Refused("not_allowed", f"You have no move to take back: undo stops at {why}.")
        if clocks.has_passed(record, progress.undo_deadlines[-1], self.now):
            raise Refused("not_allowed", "The time for that decision has run out.")
        self.match = Match.load(self.game, self.pack, len(record.seats), self._undo_states.pop())
        progress.turns[seat].deadline = progress.undo_deadlines.pop()
        progress.turns[seat].allowed = clocks.allowed(record, self.prompt(seat))
        turn_starts.after_going_back(progress.turns, 1, seat)
        return self.change(Trace([announcement("undone", seat=seat)]), seat, undone=True)

    def take_back(self, seat: int, *first: Event) -> Change:
        """Step forward to the state in which that seat's last turn began."""
        record, progress, start = self.record, self.progress, self.progress.turns[seat].start
        assert self.match
        assert self._turn_starts
        assert start
        state = self._turn_starts.states[seat]
        self.match = self.match.resumed_from(
            Match.load(self.game, self.pack, len(record.seats), state)
        )
        turn_starts.after_going_back(progress.turns, start.moves, seat)
        self._forget_undo_states()
        clocks.reset(record, progress, self.now)
        for turn in progress.turns:
            turn.prompt_digest = turn.prompt_digest and b"stale"  # So each gets a new id.
        event = "taken_back_revealed" if start.revealed else "taken_back"
        return self.announce(*first, announcement(event, seat=seat, to=start.seq))

    def abandon(self, *why: Event) -> Change:
        record = self.record
        record.status = "finished"
        record.result = results.abandoned(len(record.seats), outline.resigned(record))
        return self.announce(*why)

    def announce(self, *events: Event) -> Change:
        return self.change(Trace(list(events)))

    def unseen_change(self) -> Change:
        """Store a change to the record that shows in no view."""
        return Change(self._save(None, whole=True))

    def change(
        self, trace: Trace, mover: int | None = None, move: Move | None = None, undone: bool = False
    ) -> Change:
        """Take whatever has happened to the record and the match as the next `seq`."""
        record, progress = self.record, self.progress
        progress.seq += 1
        if record.status == "open":
            teams.fill_in(self.game, record)
        if self.match and record.status == "playing":
            self._finish_if_over(self.match, trace)
        if record.status == "finished":
            self._forget_undo_states()
            record.proposal = None
            if record.night and record.night.ended_at is None:
                record.night.ended_at = self.now
        # Most changes are moves in mid-game, which leave the record as it was.
        is_plain = move is not None and record.status == "playing"
        is_plain = is_plain and not (record.lesson or record.slow)
        if record.proposal and self.is_asked_to_go_back and mover is not None:
            record.proposal, is_plain = None, False
            trace.events.insert(0, announcement("withdrawn"))
        if move is not None and record.rules not in (None, self.game.digest):
            record.rules, is_plain = None, False
        if len(progress.turns) != len(record.seats):
            progress.turns = [Turn() for _ in record.seats]
        waiting = self.waiting
        if not record.is_timed and any(clocks.allowed(record, self.prompt(it)) for it in waiting):
            record.is_timed, is_plain = True, False
        if record.has_clock or not is_plain:
            self._pass_the_turn(waiting, None if undone else mover)
        progress.waiting = waiting

        if is_plain:
            moving = outline.moving_part(record, progress, waiting)
            ops = self._views.update_after_move(moving, *self._game_views())
        else:
            ops = self._views.update(self._table_view(), *self._game_views())
        progress.views_checksum = self._views.checksum
        if trace.forgets:
            record.forgot_at, is_plain = self._views.checkpoint(progress.seq), False

        is_on = self.match and record.status == "playing"
        asked = self.match.prompts if self.match and is_on else [None] * len(record.seats)
        answered = range(len(asked)) if undone else (mover,)
        new_prompts = prompts.renumber(progress.turns, asked, answered)
        if self.has_stand_ins:
            new_prompts |= dict.fromkeys(new_prompts.keys() & outline.resigned(record))
        played = msgspec.to_builtins(move)
        entry = Entry(
            *ops, trace.events, mover, played, trace.barrier, undone, trace.forgets, trace.luck
        )
        self._saved_state = self.match.save() if self.match else None
        save = self._save(_encode(entry), whole=not (is_plain and self._stored_record))
        return Change(save, entry, new_prompts)

    def _pass_the_turn(self, waiting: list[int], mover: int | None) -> None:
        """Set the deadlines, and at a slow table tell those who are away."""
        record, progress = self.record, self.progress
        # Or a turn of five decisions would keep the others waiting for five deadlines.
        stays_late = waiting == [mover] and self.seat(waiting[0]).missed and len(record.seats) > 1
        allowed = {seat: clocks.allowed(record, self.prompt(seat)) for seat in waiting}
        clocks.wind(record, progress, allowed, None if stays_late else mover, self.now)
        if record.slow and self._stored_index:
            turns = notices.new_turns(record, progress, waiting, mover, self.now)
            was = self._stored_index.listing.status
            self._notices += notices.after_change(
                record, progress, was, turns, self.present, self.now
            )

    def _forget_undo_states(self) -> None:
        self._undo_states, self._stored_undo_states, self.progress.undo_deadlines = [], 0, []

    def _finish_if_over(self, match: Match, trace: Trace) -> None:
        record = self.record
        if result := match.result:
            record.status = "finished"
            record.result = results.played_out(
                self.game, result, outline.resigned(record), teams.chosen(self.game, record)
            )
            trace.events.append(announcement("finished"))
        elif self.progress.seq >= 2 * MAX_STEPS:
            record.status = "finished"
            record.result = results.abandoned(len(record.seats), outline.resigned(record))
            trace.events.append(announcement("too_long"))

    def _save(self, entry: bytes | None, whole: bool) -> Save:
        """Leave out what is stored already. Only with `whole` may the record have changed."""
        record, progress, body, index = self.record, self.progress, None, None
        if whole:
            self.has_stand_ins = any(seat and (seat.bot or seat.leaving) for seat in record.seats)
            if (encoded := _encode(record)) != self._stored_record:
                body = self._stored_record = encoded
                if (listed := outline.index(record)) != self._stored_index:
                    index = self._stored_index = listed
        stored, depth = self._stored_undo_states, len(self._undo_states)
        undo_states = list(enumerate(self._undo_states))[stored:] if depth > stored else []
        self._stored_undo_states, self.changed_at = depth, self.now
        awake = (
            (clocks.are_running(record) and not record.slow)
            or (self.has_stand_ins and (self.bot_to_move() is not None or bool(self.leavers())))
            or (whole and self.starts_by_itself)
        )
        told, self._notices = self._notices, []
        return Save(
            record.code,
            progress.seq,
            entry,
            _encode(progress),
            self._saved_state,
            self.now,
            awake,
            undo_states,
            body,
            index,
            told,
            clocks.next_due(record, progress) if record.slow else None,
            self._turn_starts.take_unstored() if self._turn_starts else [],
            self._new_glance(record.night.code) if record.night else None,
        )

    def _new_glance(self, night: str) -> tuple[str, bytes] | None:
        glance = _encode(glances.glance(self.game, self.record, self.match))
        was, self._stored_glance = self._stored_glance, glance
        return None if glance == was else (night, glance)

    def _table_view(self) -> Message:
        record = self.record
        lesson = teaching.lesson_view(self.game, record, self.match) if record.lesson else None
        return outline.table_view(record, self.progress, self.waiting, lesson)

    def _game_views(self) -> tuple[object, list[Any]]:
        return self.match.views() if self.match else (None, [None] * len(self.record.seats))
