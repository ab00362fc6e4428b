"""A long list of moves as short ones: by action first, then argument by argument."""

from dataclasses import dataclass

from tableside_client.language import language
from tableside_protocol import Texts
from tableside_protocol.texts import PLACEHOLDER
from tableside_protocol.values import Message, same_scalar

SHORT_LIST = 10


@dataclass(frozen=True)
class Choice:
    label: str
    moves: list[Message]
    """Choosing it settles the matter if there is one, and asks further if there are more."""


def choices(moves: list[Message], texts: Texts) -> list[Choice]:
    if len(moves) <= SHORT_LIST:
        return [Choice(texts.move(move), [move]) for move in moves]
    fields = dict.fromkeys(["action", *(field for move in moves for field in move)])
    common = _common(moves)
    field = next(field for field in fields if field not in common)
    groups: dict[str, list[Message]] = {}
    for move in moves:
        groups.setdefault(repr(move.get(field)), []).append(move)

    # An action with few moves is spelt out while the list stays short, which saves a step.
    length, spelt_out = len(groups), set()
    for key in sorted(groups, key=lambda key: len(groups[key])):
        length += len(groups[key]) - 1
        if length <= SHORT_LIST and field == "action":
            spelt_out.add(key)
    return [
        Choice(_label(part, field, texts), part)
        for key, group in groups.items()
        for part in ([[move] for move in group] if key in spelt_out else [group])
    ]


def called(typed: str, moves: list[Message]) -> list[Message]:
    """Return the moves of that action."""
    return [move for move in moves if move["action"] == typed.replace(" ", "_")]


def naming(typed: str, moves: list[Message]) -> list[Message]:
    """Return the moves with an argument of that name, such as a space on the map."""
    word = typed.replace(" ", "_")
    return [
        move
        for move in moves
        if any(isinstance(value, str) and value.lower() == word for value in move.values())
    ]


def _common(moves: list[Message]) -> Message:
    return {
        field: value
        for field, value in moves[0].items()
        if all(field in move and same_scalar(move[field], value) for move in moves)
    }


def _label(group: list[Message], field: str, texts: Texts) -> str:
    action, settled = group[0]["action"], _common(group)
    if len(group) > 1 and field == "action" and (summary := texts.say(f"action.{action}", {})):
        return f"{summary} …"
    template = texts.templates.get(f"move.{action}")
    if len(group) == 1 or template is None:
        return texts.move(settled)
    if language() == "ja":
        # The verb comes last, so the sentence is kept whole, with gaps for what is still open.
        return f"{texts.fill(template, settled)} …"
    # The sentence breaks off where it would next name something that is still open.
    ahead = PLACEHOLDER.finditer(template, max(0, template.find(f"{{{field}}}")))
    end = next((found.start() for found in ahead if found[1] not in settled), len(template))
    return f"{texts.fill(template[:end], settled).rstrip(' (')} …"
