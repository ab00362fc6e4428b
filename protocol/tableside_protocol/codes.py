"""Table codes: short enough to say across a room."""

import re
from urllib.parse import unquote

from tableside_protocol.typed import normalised

# Without 0/O/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B and U/V; without A and E too, so no code is a word.
ALPHABET = "3479CDFHJKMNPRTWXY"
LENGTH = 6
# The other codes are longer, each by its own amount, so one box can take any of them.
NIGHT_LENGTH = 9
DEVICE_CODE_LENGTH = 2 * LENGTH
SEAT_CODE_LENGTH = 3 * LENGTH
RECOVERY_KEY_LENGTH = 4 * LENGTH

_IN_A_LINK = re.compile(r".*(?:/t/|#)([^/?#&\s]+)", re.IGNORECASE | re.DOTALL)
# Spaces, punctuation, what can't be seen, and the mark that a Japanese keyboard's hyphen types.
_IGNORED = re.compile(r"[\W_ー]")


def normal_code(typed: str) -> str:
    """Read a code in any case or width, however it is parted, or out of a table's link."""
    text = normalised(unquote(typed))
    if link := _IN_A_LINK.match(text):
        text = link[1]
    return _IGNORED.sub("", text).upper()


def could_be_night(code: str) -> bool:
    return len(code) == NIGHT_LENGTH and code.isascii() and code.isalnum()


def could_be_code(code: str) -> bool:
    return len(code) == LENGTH and code.isascii() and code.isalnum()
