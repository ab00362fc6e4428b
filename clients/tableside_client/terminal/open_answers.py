"""Filling in a move's open fields: a whole number in a range, or a line of text."""

import re
from dataclasses import dataclass, field

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_protocol import Texts
from tableside_protocol.labels import legible
from tableside_protocol.typed import normalised, one_line
from tableside_protocol.values import Message, Scalar

# A separator counts only before three digits, so that "1.5" is never read as 15.
_NUMBER = re.compile(r"([-+]?) ?(\d{1,20}|[1-9]\d{0,2}(?:(?:[,、] ?|[.'\u2019_ ])\d{3}){1,6})")
_DASHES = str.maketrans("\u2212\u2010\u2013ー", "----")


def number_in(typed: str) -> int | None:
    if not (found := _NUMBER.fullmatch(one_line(normalised(typed)).translate(_DASHES))):
        return None
    return int(found[1] + re.sub(r"\D", "", found[2]))


def open_fields(prompt: Message, move: Message) -> dict[str, Message]:
    return {name: it for name, it in prompt.get("open", {}).items() if name in move}


def _settled(prompt: Message, move: Message) -> str:
    """Give what is the same in all moves that differ only in their open fields."""
    blanks = dict.fromkeys(open_fields(prompt, move))
    return repr(sorted((move | blanks).items()))


def distinct_moves(prompt: Message) -> list[Message]:
    """List the prompt's moves, with those that differ only in what is typed as one."""
    if "open" not in prompt:
        return list(prompt["moves"])
    firsts: dict[str, Message] = {}
    for move in prompt["moves"]:
        firsts.setdefault(_settled(prompt, move), move)
    return list(firsts.values())


@dataclass(frozen=True)
class _WithBlanks(Texts):
    blanks: tuple[str, ...] = ()

    def field(self, name: str, value: object) -> str:
        return "…" if name in self.blanks else super().field(name, value)


def with_blanks(texts: Texts, prompt: Message | None) -> Texts:
    """Give texts that word the prompt's moves with a gap for each open field."""
    return _WithBlanks(texts.templates, texts.names, tuple((prompt or {}).get("open", ())))


@dataclass
class Answer:
    """A listed move, while its open fields are filled in one by one."""

    prompt: Message
    listed: Message
    values: dict[str, Scalar] = field(default_factory=dict)
    complaint: str = ""
    refused: dict[str, Scalar] = field(default_factory=dict)
    """These are the values that the game last refused, though only one may have been at fault."""

    @property
    def asked(self) -> str | None:
        """This names the next field, or is None once the move is whole."""
        names = open_fields(self.prompt, self.listed)
        return next((name for name in names if name not in self.values), None)

    @property
    def bounds(self) -> Message:
        return dict(self.prompt["open"][self.asked])

    @property
    def move(self) -> Message:
        return self.listed | self.values

    def question(self, scene: Scene) -> str:
        bounds, names = self.bounds, open_fields(self.prompt, self.listed)
        blanks = tuple(name for name in names if name not in self.values)
        move = _WithBlanks(scene.templates, scene.texts.names, blanks).move(self.move)
        if len(names) > 1:
            move += f" ({scene.texts.term(self.asked).replace('_', ' ')})"
        least, most = f"{bounds['min']:,}", f"{bounds['max']:,}"
        if bounds["kind"] == "number":
            wanted = tr("Type a whole number from {least} to {most}.", least=least, most=most)
        elif least == most:
            wanted = tr("Type a text of length {most}.", most=most)
        elif bounds["min"] > 1:
            wanted = tr("Type {least} to {most} characters.", least=least, most=most)
        else:
            wanted = tr("Type up to {most} characters.", most=most)
        return f"{move}  {wanted}"

    def take(self, typed: str) -> bool:
        """Fill the next field in and return True, or else have a complaint."""
        bounds, name = self.bounds, str(self.asked)
        value = number_in(typed) if bounds["kind"] == "number" else legible(typed)
        if value is None:
            self.complaint = tr("That is not a whole number.")
        elif isinstance(value, int) and not bounds["min"] <= value <= bounds["max"]:
            self.complaint = tr("{number} is out of range.", number=f"{value:,}")
        elif isinstance(value, str) and len(value) > bounds["max"]:
            self.complaint = tr("That is too long: its length is {count}.", count=len(value))
        elif isinstance(value, str) and len(value) < bounds["min"]:
            self.complaint = tr("That is too short: its length is {count}.", count=len(value))
        else:
            self.values[name], self.complaint = value, ""
        return not self.complaint

    def back(self) -> bool:
        """Go back a field, and say whether there was one."""
        self.complaint = ""
        return bool(self.values and self.values.popitem())

    def refuse(self, reason: str) -> None:
        self.refused, self.values, self.complaint = self.values, {}, reason

    def follow(self, prompt: Message | None, events: list[Message], you: int | None) -> bool:
        """Go on to a newer prompt, and say whether it still asks for this answer."""
        # Once a move has been made for this seat, a prompt that looks the same is a new question.
        if any(it["event"] in ("timed_out", "time_is_up") and it["seat"] == you for it in events):
            return False
        if prompt is None or prompt["key"] != self.prompt["key"]:
            return False
        wanted = _settled(self.prompt, self.listed)
        for move in prompt["moves"]:
            if _settled(prompt, move) == wanted and open_fields(prompt, move):
                self.prompt, self.listed = prompt, move
                return True
        return False
