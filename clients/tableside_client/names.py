"""People's words, made safe to put in the middle of a line."""

import re
import unicodedata

from tableside_client.language import tr
from tableside_protocol.labels import legible
from tableside_protocol.typed import DIRECTION_CONTROLS
from tableside_protocol.values import Message

LEFT_TO_RIGHT_MARK = "\u200e"


def seat_label(seat: Message) -> str:
    """Give the name to show for a seat. Older servers and their exports have no `label`."""
    return isolated(seat.get("label") or legible(seat["name"]) or "?")


def seat_names(seats: list[Message | None]) -> list[str]:
    """Name each seat, or give "" for a free one. A bot is named in the reader's language."""
    labels = [seat_label(seat) if seat else "" for seat in seats]
    for index, seat in enumerate(seats):
        if seat and seat.get("bot") and (numbered := re.fullmatch(r"Bot (\d+)", labels[index])):
            translated = tr("Bot {number}", number=numbered[1])
            labels[index] = labels[index] if translated in labels else translated
    return labels


def speaker_label(line: Message, seats: list[Message | None]) -> str:
    """Give the name to show for a line of chat, whose seat may have changed hands since."""
    number = line["seat"]
    seat = seats[number] if number is not None and number < len(seats) else None
    return seat_label(seat if seat and seat["name"] == line["name"] else line)


def isolated(text: str) -> str:
    """Keep Hebrew or Arabic from taking the words and numbers around it along."""
    text = DIRECTION_CONTROLS.sub("", text)
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        # Marks rather than isolates, which come in pairs that wrapping and cutting would part.
        return f"{LEFT_TO_RIGHT_MARK}{text}{LEFT_TO_RIGHT_MARK}"
    return text


def bot_choices(game: Message) -> dict[str, str]:
    """Word each `level` that `add_bot` takes: the server's own, and the programs on offer."""
    programs = {
        it["name"]: program_label(it["name"], it["note"]) for it in game.get("programs", [])
    }
    return {level: level for level in game.get("bots", [])} | programs


def program_label(name: str, note: str) -> str:
    marked = tr("{name} (a program)", name=isolated(name))
    return f"{marked}: {isolated(note)}" if note else marked
