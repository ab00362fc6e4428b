"""What a game is: a declaration that names a handful of pure functions."""

import hashlib
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from random import Random
from typing import Any, Generic, Literal, TypeVar

import msgspec

from tableside_protocol import Refused, TablesideError, Texts
from tableside_protocol.messages import Chapter
from tableside_protocol.values import Scalar, same_scalar
from tableside_protocol.view import Result
from tableside_server.kit.chance import Chance
from tableside_server.kit.earnings import Earning
from tableside_server.kit.lesson import Lesson
from tableside_server.kit.packs import BadPack, NoPack, read_pack, read_texts
from tableside_server.kit.prompts import Move, Prompt
from tableside_server.kit.rulebook import Component, catalogue, chapters
from tableside_server.kit.state import GameState

P = TypeVar("P")
S = TypeVar("S", bound=GameState[Any])


@dataclass(frozen=True)
class Option:
    default: Scalar
    choices: tuple[Scalar, ...]

    def __post_init__(self) -> None:
        if not any(same_scalar(self.default, choice) for choice in self.choices):
            raise ValueError(f"An option's default, {self.default!r}, must be among its choices.")


@dataclass(frozen=True)
class Teams:
    names: tuple[str, ...]
    """The text of each is `term.<name>`."""
    smallest: int = 1

    def in_turn(self, seats: int) -> list[str]:
        return [self.names[seat % len(self.names)] for seat in range(seats)]

    def are_big_enough(self, chosen: Sequence[str]) -> bool:
        return all(chosen.count(name) >= self.smallest for name in self.names)


@dataclass(frozen=True)
class Setup(Generic[P]):
    pack: P
    seats: int
    options: Mapping[str, Any]
    chance: Chance
    teams: Sequence[str] = ()
    """This has each seat's team, in a game that has teams."""


@dataclass(frozen=True)
class Lookahead(Generic[S]):
    """Lets the `hard` bot judge a move without playing the game out to its end."""

    far_enough: Callable[[S, S, int], bool]
    """Given the state that a seat is choosing in and a later one, it says if that can be judged."""
    worth: Callable[[S, int], float]
    """It says how well the seat stands there, or in a game that is over."""


@dataclass(frozen=True)
class Easy:
    """What makes a game easy for a beginner."""

    attention: float = 0.75
    """The `easy` bot notices each move with this chance, and plays the best that it notices."""
    options: Mapping[str, Scalar] = field(default_factory=dict)
    """Clients choose these table options along with that bot."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S]):
    id: str
    title: str
    min_seats: int
    max_seats: int
    options: Mapping[str, Option] = field(default_factory=dict)
    files: Traversable
    """This folder holds `pack.toml` and `texts/en.toml`, if the game needs them."""
    inline_texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """These texts, by language and then by key, stand in for the folder `texts`."""
    home: str = ""
    """This module or package holds the game's classes. `make_game` fills it in."""
    only_file: Path | None = None
    """The game is this one file, so other code in `files` is none of its business."""

    pack_type: type
    state_type: type[S]
    public_type: type
    private_type: type
    prompt_args: Mapping[str, Mapping[str, Any]] | None = None
    """It gives the type of each argument, for each prompt that has any. With None, any will do."""

    set_up: Callable[[Setup[Any]], S]
    prompt: Callable[[S, int], Prompt | None]
    apply: Callable[[S, int, Any], None]
    """It changes the state in place. The move is always one from that seat's prompt."""
    result: Callable[[S], Result | None]

    public: Callable[[S], object]
    private: Callable[[S, int], object]
    redeal: Callable[[S, int | None, Random], None]
    """It deals anew all that a seat (None: a spectator) can't know, whatever lay there before."""
    hidden: Callable[[S, int | None], Mapping[str, object]]
    """It lists those secrets by name, so that the contract suite can see each of them change."""
    components: Callable[[S], Counter[Any]]
    """It counts everything in the box, wherever it now lies. The count never changes."""

    strategy: Callable[[S, int, Prompt, Random], Move] | None = None
    """It chooses the `normal` bot's move. It may change its redealt copy of the state."""

    takes_offer: Callable[[S, int], bool] | None = None
    """It says if that bot should answer its optional prompt now. It too gets a redealt copy."""

    lookahead: Lookahead[S] | None = None

    easy: Easy = field(default_factory=Easy)

    earnings: Callable[[S, int | None], Iterable[Earning]] | None = None
    """It lists everyone's points as a viewer may know them. At the end they sum to the scores."""

    catalogue: Callable[[Any, Texts], Iterable[Component]] | None = None
    """It lists the named things in a pack, for the rulebook."""

    stage: Callable[[Any], tuple[int, int | None]] | None = None
    """Given the public view, it gives the round, and how many there will be if that is known."""
    teams: Teams | None = None
    cooperative: bool = False
    """Everyone wins or loses together."""

    minutes: tuple[int, int] | None = None
    """A game takes at least and at most this many minutes."""
    weight: Literal[1, 2, 3] | None = None
    """This says how much there is to learn and to think about: light, medium or heavy."""

    upgrades: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()
    """Append one whenever the saved state changes shape: it turns the old map into the new."""

    chosen_pack: Any = None
    """A host may choose this pack in place of `pack.toml`. A game leaves this out."""

    @cached_property
    def pack(self) -> Any:
        return self.chosen_pack or self.own_pack

    @cached_property
    def own_pack(self) -> Any:
        file = self.files / "pack.toml"
        if self.has_pack_file:
            return read_pack(file, self.pack_type)
        try:
            return msgspec.convert({}, self.pack_type)
        except msgspec.ValidationError:
            raise BadPack(f"{self.title} needs its pack, but there is no {file}.") from None

    @property
    def has_pack_file(self) -> bool:
        return self.pack_type is not NoPack and (self.files / "pack.toml").is_file()

    @cached_property
    def lesson(self) -> Lesson | None:
        file = self.files / "lesson.toml"
        return read_pack(file, Lesson) if file.is_file() else None

    @cached_property
    def _texts(self) -> list[dict[str, dict[str, str]]]:
        own = {lang: dict(texts) for lang, texts in self.inline_texts.items()}
        if not own and (self.files / "texts").is_dir():
            own = read_texts(self.files / "texts")
        if "en" not in own:
            missing = '"en" in `texts`' if self.inline_texts else self.files / "texts" / "en.toml"
            raise TablesideError(f"{self.title} needs English texts, but there is no {missing}.")
        return [read_texts(files(__package__) / "texts"), own]

    def texts(self, lang: str = "en") -> dict[str, str]:
        """English fills in for a language, or a single text, that is missing."""
        (kit, own), lang = self._texts, _language(lang)
        return kit["en"] | own["en"] | kit.get(lang, {}) | own.get(lang, {})

    @cached_property
    def _rules(self) -> dict[str, dict[str, str]]:
        folder = self.files / "rulebook"
        return read_texts(folder) if folder.is_dir() else {}

    def rulebook(self, pack: Any, lang: str = "en") -> list[Chapter]:
        rules = self._rules.get("en", {}) | self._rules.get(_language(lang), {})
        texts = Texts(self.texts(lang))
        components = self.catalogue(pack, texts) if self.catalogue else ()
        return chapters(rules, texts) + catalogue(components, texts)

    @cached_property
    def own_events(self) -> set[str]:
        """Name the game's own events, as opposed to the table's."""
        texts = self._texts[1]["en"]
        return {key.removeprefix("event.") for key in texts if key.startswith("event.")}

    @cached_property
    def digest(self) -> str:
        """Two games with one digest play alike. Two that play alike may have two digests."""
        parts = self.set_up, self.prompt, self.apply, self.result, self.public, self.private
        elsewhere = {inspect.getfile(part) for part in parts if inspect.isfunction(part)}
        loose = [Path(name) for name in sorted(elsewhere) if Path(name).is_file()]
        sources = [*_sources(files(__package__)), *self._own_sources(), *loose]
        # By lines, so that a checkout with Windows's line ends has the same rules.
        lines = [source.read_bytes().splitlines() for source in sources]
        return hashlib.sha256(repr(lines).encode()).hexdigest()[:16]

    def _own_sources(self) -> Iterator[Traversable]:
        if self.only_file is None:
            yield from _sources(self.files)
            return
        if self.only_file.is_file():
            yield self.only_file
        if self.has_pack_file:
            yield self.files / "pack.toml"
        if not self.inline_texts and (self.files / "texts").is_dir():
            yield from _sources(self.files / "texts")

    def check_seats(self, seats: int) -> None:
        if not self.min_seats <= seats <= self.max_seats:
            span = f"{self.min_seats} to {self.max_seats}"
            raise Refused("bad_request", f"{self.title} takes {span} seats, not {seats}.")

    def settle_options(self, chosen: Mapping[str, Scalar]) -> dict[str, Scalar]:
        """Return a value for every option: the one chosen, or the default."""
        settled = {name: option.default for name, option in self.options.items()}
        for name, value in chosen.items():
            if name not in self.options:
                known = ", ".join(self.options) or "none"
                raise Refused("bad_request", f"There is no option {name!r}. Options: {known}.")
            if value is None:
                continue
            choices = self.options[name].choices
            if not any(same_scalar(value, choice) for choice in choices):
                listed = ", ".join(map(repr, choices))
                raise Refused("bad_request", f"Option {name!r} is one of {listed}, not {value!r}.")
            settled[name] = value
        return settled


def _language(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


def _sources(folder: Traversable) -> Iterator[Traversable]:
    """List a package's code and data, with those of its sub-packages."""
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".toml")):
            yield entry
        elif entry.name == "texts" or (entry / "__init__.py").is_file():
            yield from _sources(entry)
