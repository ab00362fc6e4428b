"""One game in progress. Tables, bots and simulations all play through this."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

import msgspec

from tableside_protocol import Refused, TablesideError, Texts
from tableside_protocol.values import Scalar
from tableside_protocol.view import Result
from tableside_server.kit.chance import SEED_BYTES, Chance
from tableside_server.kit.earnings import Earning
from tableside_server.kit.game import Game, Setup
from tableside_server.kit.open_answers import Objection
from tableside_server.kit.prompts import Move, Prompt, find_move, find_open_move
from tableside_server.kit.state import GameState, Trace


class Match:
    def __init__(self, game: Game[Any], seats: int, state: GameState[Any]) -> None:
        self.game = game
        self.seats = seats
        self.state = state
        self._prompts: list[Prompt | None] | None = None
        self._waiting: list[int] | None = None

    @classmethod
    def start(
        cls,
        game: Game[Any],
        pack: Any,
        seats: int,
        options: Mapping[str, Scalar],
        seed: bytes,
        teams: Sequence[str] = (),
    ) -> Self:
        teams = list(teams or (game.teams.in_turn(seats) if game.teams else ()))
        setup = Setup(pack, seats, game.settle_options(options), Chance(seed), teams)
        return cls(game, seats, game.set_up(setup))

    @classmethod
    def load(cls, game: Game[Any], pack: Any, seats: int, saved: bytes) -> Self:
        version, body = saved[0], saved[1:]
        if version > len(game.upgrades):
            raise TablesideError(f"This game was saved by a newer version of {game.title}.")
        for upgrade in game.upgrades[version:]:
            body = msgspec.msgpack.encode(upgrade(msgspec.msgpack.decode(body)))
        state = msgspec.msgpack.decode(body, type=game.state_type)
        state.pack = pack
        return cls(game, seats, state)

    def save(self) -> bytes:
        """Encode one byte for the state's version, then the state without its pack."""
        return bytes([len(self.game.upgrades)]) + self.state.encoded()

    def copy(self) -> Self:
        return type(self)(self.game, self.seats, self.state.copy())

    def redealt(self, viewer: int | None, rng: Random) -> Self:
        """Return a match that `viewer` can't tell from this one, with no other secret in it."""
        twin = self.copy()
        twin.state.chance = Chance(rng.randbytes(SEED_BYTES))
        self.game.redeal(twin.state, viewer, rng)
        return twin

    @property
    def prompts(self) -> list[Prompt | None]:
        if self._prompts is None:
            self._prompts = [self.game.prompt(self.state, seat) for seat in range(self.seats)]
        return self._prompts

    @property
    def waiting(self) -> list[int]:
        if self._waiting is None:
            prompts = enumerate(self.prompts)
            self._waiting = [seat for seat, prompt in prompts if prompt and not prompt.optional]
        return self._waiting

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    @property
    def stage(self) -> tuple[int, int | None] | None:
        return self.game.stage(self.game.public(self.state)) if self.game.stage else None

    def resumed_from(self, earlier: "Match") -> "Match":
        """Go back to an earlier match with the luck still to come, so that dice fall anew."""
        earlier.state.chance = msgspec.structs.replace(self.state.chance)
        return earlier

    def legal_move(self, seat: int, wanted: Mapping[str, Scalar]) -> Move:
        """Give the prompt's own copy of a move that came as a map, or raise `Refused`."""
        prompt = self.prompts[seat]
        if prompt and (move := find_move(prompt, wanted)) is not None:
            return move
        if not (prompt and prompt.open) or (move := find_open_move(prompt, wanted)) is None:
            raise Refused("illegal_move", "That move is not one of the prompt's moves.")
        if objection := self.objection_to(seat, move):
            key, fields = f"objection.{objection.reason}", msgspec.to_builtins(objection.fields)
            en, ja = (Texts(self.game.texts(it)).say(key, fields) or key for it in ("en", "ja"))
            raise Refused("illegal_move", en, translations={"ja": ja})
        return move

    def objection_to(self, seat: int, move: Move) -> Objection | None:
        try:
            self.copy().play(seat, move)
        except Objection as objection:
            return objection
        return None

    def play(self, seat: int, move: Move) -> Trace:
        self._prompts = self._waiting = None
        self.game.apply(self.state, seat, move)
        return self.take_trace()

    def take_trace(self) -> Trace:
        """Return what has happened since the last call, or since the set-up."""
        trace, self.state.trace = self.state.trace, Trace()
        return trace

    def public(self) -> Any:
        return msgspec.to_builtins(self.game.public(self.state), str_keys=True)

    def private(self, seat: int) -> Any:
        return msgspec.to_builtins(self.game.private(self.state, seat), str_keys=True)

    def earnings(self, viewer: int | None) -> list[Earning]:
        """For a game that does not explain its points, they are the lines of its result."""
        if self.game.earnings:
            return list(self.game.earnings(self.state, viewer))
        lines = result.breakdown if (result := self.result) else []
        seats = range(self.seats)
        return [Earning(seat, line.source, line.points[seat]) for line in lines for seat in seats]

    def views(self) -> tuple[object, list[object]]:
        """Return the public view and each seat's, in the game's types. They may share state."""
        game, state = self.game, self.state
        return game.public(state), [game.private(state, seat) for seat in range(self.seats)]
