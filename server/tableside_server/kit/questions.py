"""Questions and what answers them, from which a game's `prompt` and `apply` follow.

Each is a method of the state, or a function of it in one of the game's `rules` modules.
"""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, get_args, overload

import msgspec

from tableside_protocol.values import Scalar
from tableside_server.kit.layout import hint_of
from tableside_server.kit.prompts import Move, Prompt

F = TypeVar("F", bound=Callable[..., object])
Fields = ParamSpec("Fields")

_Ask = Callable[[Any, int], Prompt | None]
_Apply = Callable[[Any, int, Any], object]


@dataclass(frozen=True)
class _Role:
    asks: bool
    steps: tuple[str, ...]
    function: Callable[..., Any]


class MoveMaker(Protocol[Fields]):
    def __call__(self, *args: Fields.args, **kwargs: Fields.kwargs) -> Move: ...


def _marking(asks: bool, given: tuple[Any, ...]) -> Any:
    def mark(function: Any, steps: tuple[str, ...] = given) -> Any:
        function.role_in_game = _Role(asks, steps, function)
        return function

    return mark(given[0], ()) if given and callable(given[0]) else mark


@overload
def question(function: F, /) -> F: ...
@overload
def question(*steps: str) -> Callable[[F], F]: ...
def question(*given: Any) -> Any:
    """Mark `ask(state, seat)`, which says what a seat is asked. `ask(state)` asks `state.active`.

    It returns a `Prompt`, or returns or yields just the moves, whose text is then `prompt.<the
    function's name>`. With None or no moves, the next question is tried, in the order written.
    `@question` is tried until the game has a result, and `@question("bid", "raise")` is tried
    before those, while `state.step` is one of its steps.
    """
    return _marking(True, given)


@overload
def answer(function: F, /) -> F: ...
@overload
def answer(*steps: str) -> Callable[[F], F]: ...
def answer(*given: Any) -> Any:
    """Mark `apply(state, seat, move: Bid | Pass)`, which carries out the moves that it names.

    Use it for `Move` classes of your own, and leave out `seat` or `move` if you don't need it.
    `@answer("bid")` applies only while `state.step` is "bid", and comes before a plain `@answer`.
    `move: Move`, or no `move`, takes whatever no other answer names.
    """
    return _marking(False, given)


def action(function: Callable[Concatenate[Any, int, Fields], object]) -> MoveMaker[Fields]:
    """Turn `def bid(state, seat, amount: int)` into a `Move` class, which that function answers.

    `bid(5)`, or `self.bid(5)` for a method, then makes the move `{action: "bid", amount: 5}` for
    a question to list. It does not carry it out. `pass_` travels as "pass".
    """
    parameters = list(inspect.signature(function).parameters.values())[2:]
    names = [it.name for it in parameters]
    fields = [
        (
            it.name,
            hint_of(function, it.name) or Scalar,
            msgspec.NODEFAULT if it.default is it.empty else it.default,
        )
        for it in parameters
    ]

    def apply(state: Any, seat: int, move: Move) -> None:
        carry_out: Callable[..., object] = function
        carry_out(state, seat, **{name: getattr(move, name) for name in names})

    tag = function.__name__.rstrip("_")
    kind: Any = msgspec.defstruct(
        tag.title().replace("_", ""), fields, bases=(Move,), module=function.__module__, tag=tag
    )
    # With the function's own name, pickle finds the class.
    kind.__qualname__ = function.__qualname__
    apply.__annotations__["move"] = kind
    kind.role_in_game = _Role(False, (), apply)
    maker: MoveMaker[Fields] = kind
    return maker


def _roles(members: Iterable[object], asks: bool) -> list[_Role]:
    found = (vars(it).get("role_in_game") for it in members if hasattr(it, "role_in_game"))
    return [role for role in dict.fromkeys(found) if role and role.asks == asks]


def prompt_from(members: Iterable[object], result: Callable[[Any], object]) -> _Ask:
    roles = _roles(members, asks=True)
    if not roles:
        raise TypeError("The game asks nothing. Mark a method with `@question`, or give `prompt`.")
    by_step: dict[str | None, list[tuple[Callable[..., Any], bool]]] = {}
    for role in roles:
        takes_seat = len(inspect.signature(role.function).parameters) > 1
        for step in role.steps or [None]:
            by_step.setdefault(step, []).append((role.function, takes_seat))
    always = by_step.pop(None, [])
    by_step = {step: asked + always for step, asked in by_step.items()}

    def prompt(state: Any, seat: int) -> Prompt | None:
        if always and result(state) is not None:
            return None
        for ask, takes_seat in by_step.get(state.step, always) if by_step else always:
            if takes_seat:
                asked = ask(state, seat)
            elif seat == state.active:
                asked = ask(state)
            else:
                continue
            if isinstance(asked, Prompt):
                return asked
            if asked and (moves := list(asked)):
                return Prompt(ask.__name__, moves)
        return None

    return prompt


def apply_from(
    members: Iterable[object], carry_on: Callable[[Any], object] | None
) -> Callable[[Any, int, Any], None]:
    answers: dict[tuple[str | None, type], _Apply] = {}
    for role in _roles(members, asks=False):
        for step in role.steps or [None]:
            for kind in _moves_of(role.function):
                if (step, kind) in answers:
                    raise TypeError(f"{role.function.__name__} is a second answer to {kind}.")
                answers[step, kind] = _with_all_three(role.function)
    step_of = attrgetter("step") if any(step for step, _ in answers) else None

    def find(step: str | None, kind: type) -> _Apply:
        for key in ((at, base) for base in kind.__mro__ for at in (step, None)):
            if key in answers:
                return answers[key]
        raise TypeError(f"Nothing answers {kind.__name__}. Mark a function with `@answer`.")

    found: dict[object, _Apply] = {}

    def apply(state: Any, seat: int, move: Any) -> None:
        key = step_of(state) if step_of else None, type(move)
        if (carry_out := found.get(key)) is None:
            carry_out = found[key] = find(*key)
        carry_out(state, seat, move)
        if carry_on:
            carry_on(state)

    return apply


def _moves_of(function: Callable[..., object]) -> tuple[type, ...]:
    hint = hint_of(function, "move")
    return (Move,) if hint in (None, Any) else get_args(hint) or (hint,)


def _with_all_three(function: Callable[..., object]) -> _Apply:
    match list(inspect.signature(function).parameters)[1:]:
        case ["seat", "move"]:
            return function
        case ["move"]:
            return lambda state, seat, move: function(state, move)
        case ["seat"]:
            return lambda state, seat, move: function(state, seat)
        case []:
            return lambda state, seat, move: function(state)
    raise TypeError(f"After the state, {function.__name__} may take only `seat` and `move`.")
