"""A match, and the little that a table adds to it: prompt ids, `undo` and the table's events."""

import copy
import hashlib
import random
import time
from collections.abc import Mapping
from functools import cache
from typing import Any, Self

import msgspec

from tableside_protocol import Refused
from tableside_protocol.values import Message, Scalar
from tableside_server.bots.choosing import choose, take_offer
from tableside_server.bots.levels import settle_level
from tableside_server.bots.search import Budget
from tableside_server.kit import Game, Move, Prompt, Result
from tableside_server.kit.chance import SEED_BYTES, mixed
from tableside_server.kit.match import Match
from tableside_server.kit.registry import find_game, installed_games
from tableside_server.tables import outline, prompts, results, teams
from tableside_server.tables.record import Progress, Record, Seat
from tableside_server.tables.table import announcement

Seed = int | str | bytes

CODE = "FFFFFF"

_games = cache(installed_games)
_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


def table_seed(seed: Seed) -> bytes:
    """Give the seed that a real table would need for this deal, if nobody added entropy."""
    return seed if isinstance(seed, bytes) else hashlib.sha256(str(seed).encode()).digest()


def shuffle_key(seed: Seed, seats: int) -> bytes:
    return mixed(table_seed(seed), [None] * seats)


def blank_record(game: Game[Any], seats: int, options: Mapping[str, Scalar]) -> Record:
    """Its seed is a decoy. Views show that seed's hash, from which a small one could be found."""
    players: list[Seat | None] = [Seat(f"Player {seat + 1}") for seat in range(seats)]
    record = Record(game.id, game.settle_options(options), False, players, CODE, bytes(SEED_BYTES))
    teams.fill_in(game, record)
    return record


class OfflineGame:
    """One game in progress. `start` makes one."""

    def __init__(
        self, rules: Game[Any], seed: Seed, seats: int, options: Mapping[str, Scalar]
    ) -> None:
        rules.check_seats(seats)
        self._record = blank_record(rules, seats, options)
        self._record.status = "playing"
        self._match = Match.start(rules, rules.pack, seats, options, shuffle_key(seed, seats))
        self._table = self._table_view()
        """Copies share this and the record, so both are replaced and never changed."""
        self._undoer: int | None = None
        self._prompt_ids = [int(prompt is not None) for prompt in self._match.prompts]
        self._events = [announcement("started"), *self._match.take_trace().events]
        self._finish_if_over()

    @property
    def seats(self) -> int:
        return self._match.seats

    @property
    def waiting(self) -> list[int]:
        """These seats must move. There are none once the game is over."""
        return [] if self._record.result else list(self._match.waiting)

    @property
    def result(self) -> Message | None:
        """This is the view's `table.result`: None until the game is over."""
        result: Message | None = _decode(_encode(self._record.result))
        return result

    def view(self, seat: int | None) -> Message:
        """Build what the protocol would give that seat, or with None a spectator."""
        game, state, private, asked = self._match.game, self._match.state, None, None
        if seat is not None:
            if prompt := self._prompt(seat):
                asked = prompts.numbered(prompt, self._prompt_ids[seat], prompt.moves)
            private = game.private(state, seat)
        table = self._table | {"waiting": self.waiting, "undo": self._undoer}
        parts = {"table": table, "you": seat, "public": game.public(state), "private": private}
        view: Message = _decode(_encode(parts | {"prompt": asked}))
        return view

    def moves(self, seat: int) -> list[Message]:
        """List the moves of that seat's prompt, if it has one, without building its view."""
        prompt = self._prompt(seat)
        moves: list[Message] = msgspec.to_builtins(list(prompt.moves)) if prompt else []
        return moves

    def events(self, seat: int | None) -> list[Message]:
        """List what that seat, or a spectator, was told of the last move or of the start."""
        if seat is not None:
            self._check_seat(seat)
        told: list[Message] = _decode(_encode([it.body for it in self._events if it.reaches(seat)]))
        return told

    def move(self, seat: int, move: Mapping[str, Scalar]) -> None:
        """Make one of that seat's moves. Any other raises `Refused`, and changes nothing."""
        self._asked(seat)
        self._play(
            seat, self._match.legal_move(seat, dict(move) if isinstance(move, Mapping) else {})
        )

    def choice(
        self,
        seat: int,
        level: str | None = None,
        *,
        seed: Seed | None = None,
        playouts: int | None = None,
    ) -> Message | None:
        """Say what a built-in bot would do. None means that it lets an optional prompt be."""
        match, prompt, rng = self._match, self._asked(seat), _random(seed)
        level = settle_level(match.game, level)
        if playouts is not None and playouts < 1:
            raise ValueError("A search needs at least one playout.")
        if prompt.optional:
            move = take_offer(level, match, seat, rng)
        else:
            move = choose(level, match, seat, rng, Budget(1, playouts, time.process_time))
        chosen: Message | None = msgspec.to_builtins(move)
        return chosen

    def copy(self) -> Self:
        """Make an independent game with the same secrets, and the same luck to come."""
        return self._with(self._match.copy(), list(self._prompt_ids))

    def redeal(self, seat: int | None, seed: Seed | None = None) -> Self:
        """Make a copy in which all that this seat can't know, future luck too, is dealt anew."""
        if seat is not None:
            self._check_seat(seat)
        # Another seat's count of prompts would tell of optional ones that it has held.
        ids = [number if each == seat else 1 for each, number in enumerate(self._prompt_ids)]
        twin = self._with(self._match.redealt(seat, _random(seed)), ids)
        twin._events = [event for event in self._events if event.reaches(seat)]
        return twin

    def _with(self, match: Match, prompt_ids: list[int]) -> Self:
        twin = copy.copy(self)
        twin._match, twin._prompt_ids = match, prompt_ids
        return twin

    def _check_seat(self, number: int) -> None:
        if not (isinstance(number, int) and 0 <= number < self._match.seats):
            raise Refused("bad_request", f"There is no seat {number}.")

    def _prompt(self, seat: int) -> Prompt | None:
        self._check_seat(seat)
        return None if self._record.result else self._match.prompts[seat]

    def _asked(self, seat: int) -> Prompt:
        if prompt := self._prompt(seat):
            return prompt
        over = self._record.result is not None
        raise Refused("stale_prompt", "The game is over." if over else "It is not your turn.")

    def _play(self, seat: int, move: Move) -> None:
        match = self._match
        # Only a prompt that outlasts another seat's move can keep its id, so only those are read.
        kept = {at: _content(it) for at, it in enumerate(match.prompts) if it and at != seat}
        trace = match.play(seat, move)
        self._events, self._undoer = trace.events, None if trace.barrier else seat
        if not self._finish_if_over():
            for at, prompt in enumerate(match.prompts):
                if prompt and (at not in kept or kept[at] != _content(prompt)):
                    self._prompt_ids[at] += 1

    def _finish_if_over(self) -> bool:
        if result := self._match.result:
            resigned = outline.resigned(self._record)
            self._finish(
                results.played_out(
                    self._match.game, result, resigned, teams.chosen(self._match.game, self._record)
                )
            )
        return result is not None

    def _finish(self, result: Result) -> None:
        self._record = msgspec.structs.replace(self._record, status="finished", result=result)
        self._table, self._undoer = self._table_view(), None
        self._events = [*self._events, announcement("finished")]

    def _table_view(self) -> Message:
        return outline.table_view(self._record, Progress(), [], None)


def start(
    game: str | Game[Any],
    seed: Seed | None = None,
    *,
    seats: int | None = None,
    options: Mapping[str, Scalar] | None = None,
) -> OfflineGame:
    """Deal an installed game, by default for its fewest seats. The same seed deals the same."""
    rules = find_game(_games(), game) if isinstance(game, str) else game
    seed = random.randbytes(SEED_BYTES) if seed is None else seed
    return OfflineGame(rules, seed, rules.min_seats if seats is None else seats, options or {})


def _random(seed: Seed | None) -> random.Random:
    """With no seed it draws on Python's own `random`, so that seeding that repeats everything."""
    return random.Random(random.getrandbits(64) if seed is None else seed)


def _content(prompt: Prompt) -> bytes:
    return _encode(prompt)
