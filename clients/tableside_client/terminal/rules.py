"""A game's rules: the aid, the whole rulebook, and the entries for a name or a move."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client.boards import Scene
from tableside_protocol.typed import normalised
from tableside_protocol.values import Message


def aid(scene: Scene) -> Text:
    templates = scene.texts.templates.items()
    lines = Text("\n".join(text for key, text in templates if key.startswith("help.")))
    lines.highlight_regex(r"(?m)^[^:：.。\n]{1,24}[:：]", "bold")
    return lines


def whole(scene: Scene, rulebook: list[Message]) -> RenderableType:
    return Group(aid(scene), *(part for it in rulebook for part in (Text(), _chapter(it))))


def drawn(chapters: list[Message]) -> RenderableType:
    return Group(*[part for it in chapters for part in (Text(), _chapter(it))][1:])


def _chapter(chapter: Message) -> Text:
    lines = (
        Text.assemble((f"{it['name']}:\xa0", "bold") if it["name"] else "-\xa0", it["text"])
        for it in chapter["entries"]
    )
    return Text("\n").join([Text(f" {chapter['title']} ", "bold reverse"), *lines])


def named(rulebook: list[Message], typed: str) -> list[Message]:
    """Find the entry of that name. Failing that, find names, titles and then rules that hold it."""
    word = _folded(typed)
    return (
        _only(rulebook, lambda _, it: it["name"] and word in map(_folded, (it["name"], it["id"])))
        or _only(rulebook, lambda title, it: word in _folded(f"{it['name']}\n{title}"))
        or _only(rulebook, lambda _, it: word in _folded(it["text"]))
    )


def about(rulebook: list[Message], moves: list[Message]) -> list[Message]:
    """Find the entries for whatever all of these moves name."""
    ids = {it for it in moves[0].values() if all(it in move.values() for move in moves)}
    return _only(rulebook, lambda _, entry: entry["id"] in ids)


def _only(rulebook: list[Message], wanted: Callable[[str, Message], object]) -> list[Message]:
    return [
        chapter | {"entries": entries}
        for chapter in rulebook
        if (entries := [it for it in chapter["entries"] if wanted(chapter["title"], it)])
    ]


def _folded(name: str) -> str:
    return normalised(name).casefold().replace("_", " ").strip()
