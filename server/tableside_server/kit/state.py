"""What every game's state has: its pack, its luck, and a way to say what happened."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar, overload

import msgspec
from msgspec import Struct, to_builtins

from tableside_protocol.game_file import Luck
from tableside_server.kit.chance import Chance
from tableside_server.kit.events import Event as Declared
from tableside_server.kit.events import Whisper
from tableside_server.kit.table_events import Reshuffled

P = TypeVar("P")
T = TypeVar("T")

# A field with this value is left out when the state is saved.
UNSAVED: Any = msgspec.UNSET


class Event(Struct, frozen=True, array_like=True):
    """An event once it is told, as it is sent and stored."""

    body: dict[str, Any]
    only_for: int | None = None
    """Only this seat gets it. With None, every viewer does."""

    def reaches(self, viewer: int | None) -> bool:
        return self.only_for is None or self.only_for == viewer


class Trace(Struct):
    """What one move did besides changing the state."""

    events: list[Event] = []
    barrier: bool = False
    """It used luck or showed someone a secret, so taking it back would be cheating."""
    revealed: bool = False
    """It showed a secret to everyone."""
    named: list[Any] = []
    """These are the things that it named to `reveal`."""
    revealing: bool = False
    """Since a bare `reveal()`, nothing new has been drawn."""
    openly: list[int] = []
    """These are the indexes of the events that were told meanwhile, and so may name a secret."""
    forgets: bool = False
    luck: list[Luck] = []


class GameState(Struct, Generic[P], kw_only=True):
    chance: Chance
    pack: P = UNSAVED
    trace: Trace = msgspec.field(default_factory=Trace)

    def encoded(self) -> bytes:
        return msgspec.msgpack.encode(msgspec.structs.replace(self, pack=UNSAVED, trace=UNSAVED))

    def copy(self) -> Self:
        """Copy the state but share the pack. This is many times faster than `deepcopy`."""
        twin = msgspec.msgpack.decode(self.encoded(), type=type(self))
        twin.pack = self.pack
        return twin

    @overload
    def tell(self, event: Declared, /) -> None: ...
    @overload
    def tell(self, event: str, /, **fields: Any) -> None: ...
    def tell(self, event: Declared | str, /, **fields: Any) -> None:
        """Say what happened, to every viewer."""
        if self.trace.revealing:
            self.trace.openly.append(len(self.trace.events))
        body = _by_name(event, fields) if fields or isinstance(event, str) else to_builtins(event)
        self.trace.events.append(Event(body))

    @overload
    def whisper(self, listener: int | Iterable[int], event: Whisper, /) -> None: ...
    @overload
    def whisper(self, listener: int | Iterable[int], event: str, /, **fields: Any) -> None: ...
    def whisper(
        self, listener: int | Iterable[int], event: Whisper | str, /, **fields: Any
    ) -> None:
        """Say what happened, to one seat or a few alone."""
        body = _by_name(event, fields) if fields or isinstance(event, str) else to_builtins(event)
        for seat in [listener] if isinstance(listener, int) else listener:
            self.trace.events.append(Event(body, seat))

    def shuffle(self, items: list[Any]) -> None:
        self.trace.barrier = True
        before = to_builtins(items)
        self.chance.shuffle(items)
        self.trace.luck.append(Luck("shuffle", before, to_builtins(items)))

    def roll(self, faces: Sequence[T]) -> T:
        """Return one of `faces`, at random."""
        self.trace.barrier = True
        face = faces[self.chance.below(len(faces))]
        self.trace.luck.append(Luck("roll", *to_builtins((list(faces), [face]))))
        return face

    def draw(self, pile: list[T], count: int, discards: list[T] | None = None) -> list[T]:
        """Take from the top (the end) of a face-down pile, as many of `count` as there are.

        A pile that runs out is rebuilt from the shuffled `discards`.
        """
        self.trace.barrier, self.trace.revealing = True, False
        drawn: list[T] = []
        while len(drawn) < count and (pile or discards):
            if not pile and discards:
                pile += discards
                discards.clear()
                self.shuffle(pile)
                self.tell(Reshuffled())
            drawn.append(pile.pop())
        return drawn

    def hand_over(self, cards: list[T]) -> list[T]:
        """Note that hidden things pass to a seat which has not seen them, and return them."""
        self.trace.barrier = True
        return cards

    def reveal(self, *things: object) -> None:
        """Note that these hidden things are being shown to everyone. It also stops undo.

        The move's events may tell them, and whatever the public view now has, but no other secret.
        With nothing named, the events up to the next `draw` are mostly taken on trust.
        """
        trace = self.trace
        trace.barrier = trace.revealed = True
        if things:
            trace.named.append(to_builtins(things))
        else:
            trace.revealing = True

    def forget(self) -> None:
        """Keep all that has happened so far out of the table's history, until the game is over."""
        self.trace.barrier = self.trace.forgets = True


def _by_name(event: Declared | str, fields: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(event, str):
        raise TypeError(f"Give {', '.join(fields)} to {type(event).__name__} itself.")
    return {"event": event, **to_builtins(fields)}
