"""A table: its record, its match, and the step from one `seq` to the next."""

import hashlib
from collections.abc import Container
from random import Random
from typing import Any

import msgspec

from tableside_protocol import Refused
from tableside_protocol.codec import Packed
from tableside_protocol.values import Message, Scalar, same_move
from tableside_protocol.view import PromptView
from tableside_server.kit import Game, Move, Prompt
from tableside_server.kit.lesson import Step
from tableside_server.kit.match import Match
from tableside_server.kit.prompts import find_move
from tableside_server.kit.state import Event, Trace
from tableside_server.tables import clocks, outline, teaching
from tableside_server.tables.record import (
    Earlier,
    Entry,
    Index,
    LastMove,
    Record,
    Save,
    Seat,
)
from tableside_server.tables.shown import NOTHING_SHOWN, Change, Shown

_encode = msgspec.msgpack.Encoder().encode


def announcement(event: str, **fields: Any) -> Event:
    return Event({"event": event, **fields})


class Table:
    """Methods refuse before they touch anything. After any other exception, reload the table."""

    def __init__(self, game: Game[Any], pack: Any, record: Record, now: int) -> None:
        self.game = game
        self.pack = pack
        self.record = record
        self.now = now
        """Unix milliseconds. A table reads no clock: its caller keeps this up to date."""
        self.match: Match | None = None
        self.has_bots = False
        self._shown = NOTHING_SHOWN
        self._index: Index | None = None
        self._saved_state: bytes | None = None

    def resume(self, last_shown: Shown) -> Change | None:
        """After loading: a change, if viewers must now be shown something else."""
        self._shown = last_shown
        change = self.change(Trace())
        if change.entry.shared_ops or any(change.entry.private_ops) or change.new_prompts:
            return change
        self.record.seq -= 1
        return None

    def snapshot(self, seat: int | None) -> Message:
        view = self._shown.view(seat, None if seat is None else self._prompt_view(seat))
        return {"type": "snapshot", "seq": self.record.seq, "view": view}

    def seat(self, number: int) -> Seat:
        seat = self.record.seats[number]
        assert seat is not None
        return seat

    @property
    def undoer(self) -> int | None:
        return outline.who_can_undo(self.record)

    @property
    def lesson_step(self) -> Step | None:
        return teaching.current_step(self.game, self.record, self.match)

    def bot_to_move(self) -> int | None:
        if not self.has_bots:
            return None
        if step := self.lesson_step:
            return None if step.say else step.seat
        return next((seat for seat in self._waiting() if self.seat(seat).bot), None)

    def bots_with_offers(self) -> dict[int, str]:
        """Their levels, by seat."""
        if self.lesson_step:
            return {}
        return {
            number: seat.bot
            for number, seat in enumerate(self.record.seats)
            if seat and seat.bot and (prompt := self._prompt(number)) and prompt.optional
        }

    def people_going_first(self) -> set[tuple[int, int]]:
        """The people whom bots should hold back for, each with their prompt's id."""
        if self.lesson_step:
            return set()
        return {
            (seat, self.seat(seat).prompt_id)
            for seat in self._waiting()
            if not self.seat(seat).bot and (prompt := self._prompt(seat)) and prompt.people_first
        }

    def already_applied(self, seat: int, prompt_id: int, move: dict[str, Scalar]) -> int | None:
        """The `seq` that applied this move, if it is a repeat of the seat's last."""
        last = self.seat(seat).last_move
        repeated = last and last.prompt == prompt_id and same_move(last.move, move)
        return last.seq if last and repeated else None

    def answer(
        self, seat: int, prompt_id: int, move: dict[str, Scalar], if_undoable: bool = False
    ) -> Change:
        """A client's move. The game gets the prompt's own copy of it, never the client's."""
        if self.record.status == "open":
            raise Refused("not_allowed", "The game has not started.")
        prompt, sitter = self._prompt(seat), self.seat(seat)
        if prompt is None:
            over = self.record.status == "finished"
            raise Refused("stale_prompt", "The game is over." if over else "It is not your turn.")
        if prompt_id != sitter.prompt_id:
            raise Refused("stale_prompt", f"Your prompt is {sitter.prompt_id}, not {prompt_id}.")
        own = find_move(prompt, move)
        if own is None:
            raise Refused("illegal_move", "That move is not one of the prompt's moves.")
        if if_undoable and self._would_be_final(seat, own):
            raise Refused("final_move", "That move could not be taken back.")
        sitter.last_move = LastMove(prompt_id, move, self.record.seq + 1)
        return self.play(seat, own, undoable=True)

    def play(self, seat: int, move: Move, *first: Event, undoable: bool = False) -> Change:
        assert self.match is not None
        assert self._saved_state is not None
        record = self.record
        before = Earlier(self._saved_state, self.seat(seat).deadline)
        if record.lesson_step is not None:
            teaching.note_move(record, self.match, seat, move)
            undoable = False
        trace = self.match.play(seat, move)
        trace.events[:0] = first
        if record.rules != self.game.digest:
            record.rules = None
        earlier = record.undo_states if record.undo_seat == seat else []
        record.undo_seat = seat
        record.undo_states = [*earlier, before] if undoable and not trace.barrier else []
        return self.change(trace, seat, move)

    def undo(self, seat: int) -> Change:
        """A new, forward step that happens to restore an earlier state."""
        record = self.record
        if self.undoer != seat:
            why = "luck, something revealed, or another player's move"
            raise Refused("not_allowed", f"You have no move to take back: undo stops at {why}.")
        if clocks.has_passed(record, record.undo_states[-1].deadline, self.now):
            raise Refused("not_allowed", "The time for that decision has run out.")
        earlier = record.undo_states.pop()
        self.match = Match.load(self.game, self.pack, len(record.seats), earlier.state)
        self.seat(seat).deadline = earlier.deadline
        return self.change(Trace([announcement("undone", seat=seat)]), seat, undone=True)

    def announce(self, *events: Event) -> Change:
        return self.change(Trace(list(events)))

    def change(
        self, trace: Trace, mover: int | None = None, move: Move | None = None, undone: bool = False
    ) -> Change:
        """Take whatever has happened to the record and the match as the next `seq`."""
        record, match = self.record, self.match
        record.seq += 1
        if match and record.status == "playing" and (result := match.result):
            record.status, record.result = "finished", result
            trace.events.append(announcement("finished"))

        # Most changes are moves in mid-game, which leave nearly all of the record as it was.
        plain = move is not None and record.status == "playing" and not record.lesson
        if record.clock or not plain:
            clocks.wind(record, self._waiting(), None if undone else mover, self.now)
        before, self._shown = self._shown, self.look(only_moved=plain)
        shared_ops, private_ops = before.ops_to(self._shown)
        record.shown = self._shown.digest()
        if not plain:
            self.has_bots = any(seat and seat.bot for seat in record.seats)
        new_prompts = self._renumber_prompts(range(len(record.seats)) if undone else (mover,))
        entry = Entry(
            shared_ops,
            private_ops,
            trace.events,
            seat=mover,
            move=msgspec.to_builtins(move),
            barrier=trace.barrier,
            undone=undone,
            forgets=trace.forgets,
            luck=trace.luck,
        )
        self._saved_state = match.save() if match else None
        save = Save(
            code=record.code,
            seq=record.seq,
            entry=_encode(entry),
            record=_encode(record),
            state=self._saved_state,
            time=self.now,
            awake=self.bot_to_move() is not None or bool(clocks.running(record)),
            index=None if plain else self._changed_index(),
        )
        return Change(save, entry, new_prompts)

    def look(self, only_moved: bool = False) -> Shown:
        record, match, waiting = self.record, self.match, self._waiting()
        public, privates = match.views() if match else (None, [None] * len(record.seats))
        if only_moved:
            return self._shown.moved(outline.moving_part(record, waiting), public, privates)
        lesson = teaching.lesson_view(self.game, record, match) if record.lesson else msgspec.UNSET
        return Shown.of(outline.table_view(record, waiting, lesson), public, privates)

    def _would_be_final(self, seat: int, move: Move) -> bool:
        """Try the move on a redeal, so that the answer gives no secret away."""
        assert self.match is not None
        trial = self.match.redealt(seat, Random())
        return trial.play(seat, move).barrier or trial.result is not None

    def _prompt(self, seat: int) -> Prompt | None:
        playing = self.record.status == "playing"
        return self.match.prompts[seat] if self.match and playing else None

    def _waiting(self) -> list[int]:
        return self.match.waiting if self.match and self.record.status == "playing" else []

    def _renumber_prompts(self, answered: Container[int | None]) -> dict[int, PromptView | None]:
        """Ids are counted by seat, so they say nothing of other seats' prompts."""
        changed: dict[int, PromptView | None] = {}
        prompts = self.match.prompts if self.match and self.record.status == "playing" else None
        for number, seat in enumerate(self.record.seats):
            if seat is None:
                continue
            if prompt := prompts and prompts[number]:
                moves = Packed(prompt.moves)
                content = _encode((prompt.key, prompt.args, prompt.optional)) + moves.msgpack
                digest = hashlib.sha256(content).digest()[:16]
                if digest != seat.prompt_digest or number in answered:
                    seat.prompt_digest = digest
                    seat.prompt_id += 1
                    changed[number] = _numbered(prompt, seat.prompt_id, moves)
            elif seat.prompt_digest:
                seat.prompt_digest, changed[number] = b"", None
        return changed

    def _prompt_view(self, seat: int) -> PromptView | None:
        prompt = self._prompt(seat)
        return _numbered(prompt, self.seat(seat).prompt_id, prompt.moves) if prompt else None

    def _changed_index(self) -> Index | None:
        before, self._index = self._index, outline.index(self.record)
        return None if before == self._index else self._index


def _numbered(prompt: Prompt, number: int, moves: Any) -> PromptView:
    """`moves` need only encode as the list of maps that the protocol has."""
    return PromptView(number, prompt.key, prompt.args, prompt.optional, moves)
