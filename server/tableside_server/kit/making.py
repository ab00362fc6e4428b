"""Making a `Game` from its state's class, with all that can be inferred left unsaid."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, get_args, get_origin

from tableside_server.kit import layout
from tableside_server.kit.game import Game, Setup
from tableside_server.kit.packs import NoPack
from tableside_server.kit.questions import apply_from, prompt_from
from tableside_server.kit.secrets import secrets_of
from tableside_server.kit.state import GameState
from tableside_server.kit.views import private_view, public_view

S = TypeVar("S", bound=GameState[Any])

_METHODS = ("result", "public", "private", "hidden", "redeal", "components", "strategy", "carry_on")


def make_game(
    state: type[S],
    title: str,
    *,
    seats: int | tuple[int, int],
    texts: Mapping[str, Mapping[str, str]] | None = None,
    rules: Iterable[ModuleType] = (),
    **given: Any,
) -> Game[S]:
    """Make a game from its state's class. Call it in the game's one file, or in its package.

    `seats` is a number, or the least and the most. The id is the title in lower case, with
    hyphens. `texts` is `{"en": {"move.bid": "Bid {amount}"}}`, in place of `texts/en.toml`.
    `rules` lists modules that hold more `@question`s and answers than the class does.

    The class has `result(self)`, and may have these:

    - `set_up(self, setup)` fills in a state whose fields have their defaults.
    - `carry_on(self)` runs after the set-up and each move, to do what nobody has to decide.
    - `strategy(self, seat, prompt, rng)` is the `normal` bot.
    - `public`, `private`, `hidden`, `redeal` or `components` replaces what the marks give.
      A hand-written view's type is its return annotation.

    Any of those, and any other field of `Game`, may be given here by name instead. A `set_up`
    that is given here takes the `Setup` alone, and returns the state.

    `GameState[Pack]` names the pack's type, which is read from `pack.toml`. A pack whose fields
    all have defaults needs no file, and a plain `GameState` has no pack.
    """
    own = layout.members(state)
    parts = {name: own[name] for name in _METHODS if inspect.isfunction(own.get(name))} | given
    if "result" not in parts:
        raise TypeError(f"{state.__name__} needs a method `result`, which is None until the end.")
    members = [*own.values(), *(it for module in rules for it in vars(module).values())]
    carry_on = parts.pop("carry_on", None)
    parts["set_up"] = _set_up(state, parts.get("set_up"), carry_on)
    if "prompt" not in parts:
        parts["prompt"] = prompt_from(members, parts["result"])
    if "apply" not in parts:
        parts["apply"] = apply_from(members, carry_on)
    elif carry_on:
        raise TypeError("A game with its own `apply` calls `carry_on` itself.")
    _add_views(state, parts)
    for name in ("hidden", "redeal", "components"):
        if name not in parts:
            parts[name] = getattr(secrets_of(state), name)
    least, most = (seats, seats) if isinstance(seats, int) else seats
    inferred = {
        "id": parts.get("id") or _id_of(title),
        "pack_type": _pack_type(state),
        "inline_texts": texts or {},
        **_whereabouts(state, sys._getframe(1).f_globals),
    }
    return Game(title=title, min_seats=least, max_seats=most, state_type=state, **inferred | parts)


def _id_of(title: str) -> str:
    if not title.isascii() or not (words := re.findall("[a-z0-9]+", title.lower())):
        raise TypeError(f"Give {title} an `id`, in lower-case ASCII.")
    return "-".join(words)


def _pack_type(state: type) -> type:
    bases = (base for kind in state.__mro__ for base in vars(kind).get("__orig_bases__", ()))
    named = (get_args(base)[0] for base in bases if get_origin(base) is GameState)
    return next((it for it in named if it not in (type(None), Any)), NoPack)


def _whereabouts(state: type, caller: Mapping[str, Any]) -> dict[str, Any]:
    name, package = caller["__name__"], caller.get("__package__")
    if package and ("__path__" in caller or state.__module__ != name):
        return {"home": package, "files": files(package)}
    file = Path(caller.get("__file__", name)).absolute()
    return {"home": state.__module__, "files": file.parent, "only_file": file}


def _set_up(
    state_type: Any, given: Callable[[Setup[Any]], Any] | None, carry_on: Any
) -> Callable[[Setup[Any]], Any]:
    def set_up(setup: Setup[Any]) -> Any:
        state = given(setup) if given else state_type(pack=setup.pack, chance=setup.chance)
        if not given and hasattr(state, "set_up"):
            state.set_up(setup)
        if carry_on:
            carry_on(state)
        return state

    return set_up


def _add_views(state: type[GameState[Any]], parts: dict[str, Any]) -> None:
    for name, derive in ("public", public_view), ("private", private_view):
        if name not in parts:
            view = derive(state)
            parts[name], parts[f"{name}_type"] = view.build, view.type
        elif f"{name}_type" not in parts:
            parts[f"{name}_type"] = layout.hint_of(parts[name], "return")
            if parts[f"{name}_type"] is None:
                raise TypeError(f"Annotate what `{name}` returns, or give `{name}_type`.")
