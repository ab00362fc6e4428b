"""What people type. Keyboards encode the same text in different ways, which Unicode reconciles."""

import re
import unicodedata

# Normalising a long run of combining marks takes quadratic time, and nobody types this much.
LONGEST_NORMALISED = 1000

DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def normalised(typed: str) -> str:
    """Give the NFKC form, in which full-width letters are plain and accents are composed."""
    return unicodedata.normalize("NFKC", typed) if len(typed) <= LONGEST_NORMALISED else typed


def encodings_of(typed: str) -> set[str]:
    """Give the ways in which other keyboards may have sent the same text."""
    if len(typed) > LONGEST_NORMALISED:
        return {typed}
    composed, decomposed = unicodedata.normalize("NFC", typed), unicodedata.normalize("NFD", typed)
    return {typed, normalised(typed), composed, decomposed}


def one_line(typed: str) -> str:
    """Tidy a name or a line of chat: each run of spaces, tabs and line ends becomes one space."""
    return _SPACES_AND_CONTROLS.sub(_one_space, typed).strip()


def _one_space(run: re.Match[str]) -> str:
    # Japanese text has a wide space of its own, which is meant.
    return "\u3000" if run[0] == "\u3000" else " "
