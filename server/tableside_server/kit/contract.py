"""What every game must do, checked over seeded random games.

In a game's own tests: `check_game(GAME)`.
"""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, product
from random import Random
from typing import Any

import msgspec

from tableside_protocol import MSGPACK, Refused, TablesideError, diff, patched
from tableside_protocol.texts import PLACEHOLDER
from tableside_protocol.values import Message, Scalar, portable
from tableside_protocol.view import MAX_MOVES, Result, ScoreLine
from tableside_server.kit import declarations, reveals
from tableside_server.kit.chance import SEED_BYTES, mixed
from tableside_server.kit.earnings import Earning
from tableside_server.kit.game import Game
from tableside_server.kit.match import Match
from tableside_server.kit.prompts import Move, Prompt
from tableside_server.kit.secrets import Secrets
from tableside_server.kit.state import Trace

__all__ = ["BrokenContract", "check_game", "check_table", "every_table"]

MAX_STEPS = 5000
EARNINGS_EVERY = 7
"""Earnings are checked once in this many steps. They seldom change, and are costly to check."""
NEAR_TWINS = 6
"""A move that reveals something is tried again with this many small changes to the secrets."""
ROLLED = "If it is rolled or chosen, and not dealt, give its mark `anew`."
OWN_LUCK = "Take all luck from the state, and keep nothing outside it."


class BrokenContract(TablesideError, AssertionError):
    pass


def every_table(game: Game[Any]) -> Iterator[tuple[int, dict[str, Scalar]]]:
    """Yield each seat count with each combination of options."""
    for seats in range(game.min_seats, game.max_seats + 1):
        for values in product(*(option.choices for option in game.options.values())):
            yield seats, dict(zip(game.options, values, strict=True))


def pairwise_tables(game: Game[Any]) -> Iterator[tuple[int, dict[str, Scalar]]]:
    """Yield a few tables in which any two settings still meet. The seat count is a setting too."""
    tables = list(every_table(game))
    pairs = [
        set(combinations_with_replacement(map(repr, [seats, *options.items()]), 2))
        for seats, options in tables
    ]
    unmet = set().union(*pairs)
    while unmet:
        gains = [len(each & unmet) for each in pairs]
        best = gains.index(max(gains))
        unmet -= pairs[best]
        yield tables[best]


def check_game(game: Game[Any], games: int = 2, *, every_combination: bool = False) -> None:
    if game.lesson:
        check_lesson(game)
    for seats, options in (every_table if every_combination else pairwise_tables)(game):
        check_table(game, seats, options, games)


def check_table(game: Game[Any], seats: int, options: Mapping[str, Scalar], games: int) -> None:
    for number in range(games):
        check = _Check(game, seats, options, Random(f"{game.id} {seats} {options} {number}"))
        try:
            check.play_through()
        except Exception as error:
            error.add_note(f"{game.id}, {seats} seats, {options}, game {number}, step {check.step}")
            secrets = getattr(game.redeal, "__self__", None)
            if isinstance(secrets, Secrets) and secrets.unmarked:
                error.add_note(
                    f"These have no mark, so they are redealt: {', '.join(secrets.unmarked)}. "
                    "Mark any that is no secret `Everyone` or `Known`."
                )
            raise


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise BrokenContract(fault)


def _sight(match: Match, viewer: int | None) -> Message:
    """Return all that a viewer is told of a match's present state."""
    return {
        "public": match.public(),
        "private": None if viewer is None else match.private(viewer),
        "prompt": None if viewer is None else msgspec.to_builtins(match.prompts[viewer]),
        "waiting": match.waiting,
        "seconds": [
            it and [it.seconds, it.period] for it in map(match.prompts.__getitem__, match.waiting)
        ],
        "result": msgspec.to_builtins(match.result),
    }


def _seen(match: Match, viewer: int | None) -> bytes:
    return MSGPACK.encode(_sight(match, viewer))


def _heard(trace: Trace, viewer: int | None) -> list[Message]:
    """List the events that reach a viewer, except those told openly as part of a reveal."""
    numbered = enumerate(trace.events)
    return [event.body for n, event in numbered if event.reaches(viewer) and n not in trace.openly]


def _who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def _check_final_earnings(earnings: list[Earning], result: Result) -> None:
    _require(not any(it.pending for it in earnings), "The game is over, but points are pending.")
    for line in [ScoreLine("", result.scores), *result.breakdown]:
        own = [it for it in earnings if line.source in ("", it.source)]
        seats = range(len(line.points))
        sums = [sum(it.points or 0 for it in own if it.seat == seat) for seat in seats]
        _require(
            sums == line.points, f"The earnings do not add up to the {line.source or 'scores'}."
        )


def check_lesson(game: Game[Any]) -> Match:
    """Play the lesson's script through, and return the match as the learner takes it over."""
    lesson, texts = game.lesson, game.texts()
    assert lesson is not None
    match = Match.start(
        game, game.own_pack, lesson.seats, lesson.options, mixed(lesson.seed, [None] * lesson.seats)
    )
    for number, step in enumerate(lesson.steps, 1):
        where = f"Step {number} of the lesson"
        _require(step.seat in match.waiting, f"{where} is seat {step.seat}'s, who is not asked.")
        for name in step.say:
            _require(f"lesson.{name}" in texts, f"{where} says lesson.{name}, which has no text.")
        if step.move:
            moves = step.moves_in(match.prompts[step.seat])
            _require(moves, f"{where} asks for {step.move}, which is not legal there.")
            _require(len(moves) == 1, f"{where} fits {len(moves)} moves. Give it more fields.")
            match.play(step.seat, moves[0])
    return match


class _Check:
    """One game, with every check at every step."""

    def __init__(
        self, game: Game[Any], seats: int, options: Mapping[str, Scalar], rng: Random
    ) -> None:
        self.game = game
        self.rng = rng
        self.step = 0
        seed = rng.randbytes(SEED_BYTES)
        self.teams = rng.sample(game.teams.in_turn(seats), seats) if game.teams else []
        self.match, self.rerun = (
            Match.start(game, game.pack, seats, options, seed, self.teams) for _ in "12"
        )
        self.texts = game.texts()
        self.shapes = declarations.binding(game)
        self.box = game.components(self.match.state)
        self.viewers: list[int | None] = [None, *range(seats)]
        self.views: dict[int | None, Message] = {viewer: {} for viewer in self.viewers}
        self.secret_varied: dict[str, bool] = {}

    def play_through(self) -> None:
        _require(self.rerun.state == self.match.state, f"One seed set up two games. {OWN_LUCK}")
        self.check_events(self.match.take_trace())
        self.check_state()
        while self.match.result is None:
            self.step += 1
            _require(self.step <= MAX_STEPS, f"The game has not ended after {MAX_STEPS} moves.")
            _require(self.match.waiting, "The game is not over, but waits for nobody.")
            asked = [(seat, prompt) for seat, prompt in enumerate(self.match.prompts) if prompt]
            seat, prompt = self.rng.choice(asked)
            moves = [*prompt.moves, *self.open_answers(seat, prompt)]
            self.check_prompt(seat, prompt, moves)
            self.check_move(seat, self.pick(moves))
            self.check_state()
        self.check_end()

    def pick(self, moves: list[Move]) -> Move:
        # By action first, or actions with many arguments would crowd out the rest.
        action = self.rng.choice(list(dict.fromkeys(map(type, moves))))
        return self.rng.choice([move for move in moves if type(move) is action])

    def open_answers(self, seat: int, prompt: Prompt) -> Iterator[Move]:
        """Try some values in each open field, and yield the moves that the game takes."""
        for name, wanted in prompt.open.items():
            listed = [move for move in prompt.moves if hasattr(move, name)]
            _require(
                listed, f"{prompt.key!r} leaves {name!r} open, but none of its moves has that."
            )
            for value in wanted.samples(self.rng):
                move = msgspec.structs.replace(self.rng.choice(listed), **{name: value})
                try:
                    twin = self.match.redealt(seat, self.rng)
                    objection, other = (it.objection_to(seat, move) for it in (self.match, twin))
                except Exception as error:
                    raise BrokenContract(f"The open answer {move} does not apply.") from error
                said = [it and (it.reason, it.fields) for it in (objection, other)]
                _require(said[0] == said[1], f"Leak: the objection to {move} tells a secret.")
                if objection:
                    self.check_text(f"objection.{objection.reason}", objection.fields)
                else:
                    yield move

    def check_state(self) -> None:
        _require(self.game.components(self.match.state) == self.box, "Components were not kept.")
        loaded = Match.load(self.game, self.game.pack, self.match.seats, self.match.save())
        _require(loaded.state == self.match.state, "Saving and loading changed the state.")
        for viewer in self.viewers:
            sight = _sight(self.match, viewer)
            self.check_patch(viewer, sight)
            self.check_redeal(viewer, MSGPACK.encode(sight))

    def check_patch(self, viewer: int | None, sight: Message) -> None:
        ops = self.over_the_wire({"ops": diff(self.views[viewer], sight)})["ops"]
        self.views[viewer] = patched(self.views[viewer], ops)
        fresh = MSGPACK.decode(MSGPACK.encode(sight))
        _require(self.views[viewer] == fresh, "A snapshot plus its patches is not a fresh view.")

    def check_redeal(self, viewer: int | None, seen: bytes) -> None:
        seed = self.rng.getrandbits(64)
        twin = self.match.redealt(viewer, Random(seed))
        if _seen(twin, viewer) != seen:
            ops = diff(_sight(self.match, viewer), _sight(twin, viewer))
            where = ".".join(map(str, ops[0][0])) if ops else "the order of a map"
            raise BrokenContract(f"Leak: {_who(viewer)} can tell a redeal apart, by {where}.")
        if self.step % EARNINGS_EVERY == 0:
            self.check_earnings(twin, viewer)
        _require(self.game.components(twin.state) == self.box, "A redeal changed the components.")
        again = twin.redealt(viewer, self.rng).redealt(viewer, Random(seed))
        _require(
            again.state == twin.state,
            "A redeal's outcome depends on the secrets before it. `pool_and_deal` avoids that.",
        )
        dealt = self.game.hidden(twin.state, viewer)
        for name, secret in self.game.hidden(self.match.state, viewer).items():
            self.secret_varied[name] = self.secret_varied.get(name, False) or secret != dealt[name]

    def check_earnings(self, twin: Match, viewer: int | None) -> None:
        earnings = self.match.earnings(viewer)
        _require(
            earnings == twin.earnings(viewer), f"Leak: `earnings` tells {_who(viewer)} a secret."
        )
        for earning in earnings:
            self.check_text(f"term.{earning.source}", {})
            if earning.reason:
                self.check_text(f"earned.{earning.reason}", earning.args)

    def check_prompt(self, seat: int, prompt: Prompt, moves: list[Move]) -> None:
        _require(prompt.default in (None, *prompt.moves), "A default is not one of the moves.")
        is_timed_well = prompt.seconds is None or (prompt.seconds >= 1 and not prompt.optional)
        _require(is_timed_well, "Only a prompt that is waited for has `seconds`, and 1 at least.")
        _require(1 <= len(prompt.moves) <= MAX_MOVES, f"A prompt has {len(prompt.moves)} moves.")
        _require(len(set(prompt.moves)) == len(prompt.moves), "A prompt lists a move twice.")
        self.check_text(f"prompt.{prompt.key}", prompt.args)
        self.check_shape(f"prompt.{prompt.key}", msgspec.to_builtins(prompt.args))
        appearances = set()
        for move in moves:
            fields = msgspec.to_builtins(move)
            flat = all(isinstance(value, Scalar) for value in fields.values())
            _require(flat, f"{move} has an argument that is not a scalar.")
            self.check_text(f"move.{fields['action']}", fields)
            self.check_shape(f"move.{fields.pop('action')}", fields)
            trial = self.match.copy()
            try:
                trace = trial.play(seat, move)
            except Exception as error:
                raise BrokenContract(f"The listed move {move} does not apply.") from error
            self.check_events(trace)
            if prompt.secret and not trace.revealed:
                appearances.add((_seen(trial, None), repr(_heard(trace, None))))
        _require(
            len(appearances) <= 1,
            f"Leak: the answer to the secret {prompt.key!r} shows. If it should, call `reveal`.",
        )

    def check_move(self, seat: int, move: Move) -> None:
        before = self.match.copy()
        trace = self.match.play(seat, move)
        reloaded = before.copy()
        reloaded.play(seat, move)
        _require(
            reloaded.state == self.match.state, f"A saved game played on differently. {OWN_LUCK}"
        )
        for viewer in self.viewers:
            self.check_events_keep_secrets(before, seat, move, trace, viewer)
        if trace.named:
            self.check_reveal(before, seat, move, trace)
        _require(
            not reveals.tells_a_whole_pile(self.match, trace),
            f"Leak: the events of {move} tell a whole pile that stays hidden. "
            "If they should, name it: `reveal(pile)`.",
        )

    def check_reveal(self, before: Match, seat: int, move: Move, trace: Trace) -> None:
        """While all that is named or shown stays the same, other secrets must not be heard."""
        seen_before, seen, heard = _seen(before, None), _seen(self.match, None), _heard(trace, None)
        for twin in reveals.near_twins(before, self.rng, NEAR_TWINS):
            try:
                if self.game.components(twin.state) != self.box or _seen(twin, None) != seen_before:
                    continue
                other = twin.play(seat, twin.legal_move(seat, msgspec.to_builtins(move)))
                looks_alike = other.named == trace.named and _seen(twin, None) == seen
            except Exception:
                # No real game need ever reach this twin, so the rules may fail on it.
                continue
            _require(
                not looks_alike or _heard(other, None) == heard,
                f"Leak: the events of {move} tell more than `reveal` named.",
            )

    def check_events_keep_secrets(
        self, before: Match, seat: int, move: Move, trace: Trace, viewer: int | None
    ) -> None:
        """With other secrets and the same luck, a move that looks the same must sound the same."""
        twin = before.redealt(viewer, self.rng)
        twin.state.chance = msgspec.structs.replace(before.state.chance)
        try:
            twin.legal_move(seat, msgspec.to_builtins(move))
        except Refused:
            return
        twin_trace = twin.play(seat, move)
        if _seen(twin, viewer) != _seen(self.match, viewer):
            _require(trace.barrier, f"{move} showed {_who(viewer)} a secret without a barrier.")
            return
        if twin_trace.named != trace.named:
            return
        heard_alike = _heard(twin_trace, viewer) == _heard(trace, viewer)
        _require(heard_alike, f"Leak: the events of {move} tell {_who(viewer)} a secret.")

    def check_events(self, trace: Trace) -> None:
        for event in trace.events:
            fields = self.over_the_wire(event.body)
            self.check_text(f"event.{fields['event']}", fields)
            key = f"event.{fields.pop('event')}"
            self.check_shape(key, fields)
            if event.only_for is not None and (shapes := self.shapes.get(key)):
                fits = any(shape.is_open or "only_for" in shape.fields for shape in shapes)
                _require(fits, f"{key} is whispered, so declare it as a `Whisper`.")

    def check_shape(self, key: str, fields: Mapping[str, Any]) -> None:
        misfits = [shape.misfit(fields) for shape in self.shapes.get(key, ())]
        if misfits and all(misfits):
            raise BrokenContract(f"{key} is not as it is declared. {misfits[0]}.")

    def check_text(self, key: str, fields: Mapping[str, Any]) -> None:
        _require(key in self.texts, f"There is no text for {key}.")
        for name in PLACEHOLDER.findall(self.texts[key]):
            _require(name in fields, f"The text for {key} uses {{{name}}}, which is not there.")

    def check_end(self) -> None:
        result, seats = self.match.result, range(self.match.seats)
        assert result is not None
        _require(not any(self.match.prompts), "The game is over, but a seat has a prompt.")
        _require(len(result.scores) == len(seats), "The result lacks a score for each seat.")
        _require(set(result.winners) <= set(seats), "A winner is not a seat.")
        won = {self.teams[seat] for seat in result.winners if self.teams}
        members = {seat for seat, team in enumerate(self.teams) if team in won}
        _require(members <= set(result.winners), "Only part of a team is among the winners.")
        for team in self.teams:
            self.check_text(f"term.{team}", {})
        if result.breakdown:
            sums = [sum(line.points[seat] for line in result.breakdown) for seat in seats]
            _require(sums == result.scores, "The breakdown does not add up to the scores.")
        for line in result.breakdown:
            self.check_text(f"term.{line.source}", {})
        if self.game.earnings:
            _check_final_earnings(self.match.earnings(None), result)
        for name, varied in self.secret_varied.items():
            _require(varied, f"No redeal ever changed the secret {name!r}. {ROLLED}")

    @staticmethod
    def over_the_wire(message: Message) -> Message:
        frame = MSGPACK.encode(message)
        try:
            received: Message = portable(MSGPACK.decode(frame))
        except Refused as error:
            raise BrokenContract(f"A view or event can't be sent: {error}") from None
        _require(MSGPACK.encode(received) == frame, "A view or event holds a float.")
        return received
