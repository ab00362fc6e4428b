"""Lengths of time, as people type them and as they read them."""

import math
import re

from tableside_client.language import tr
from tableside_protocol import TablesideError
from tableside_protocol.typed import normalised

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 7 * 86400
SHORTEST_CLOCK = 5
_UNITS = {
    1: "s|secs?|seconds?|秒",
    MINUTE: "m|mins?|minutes?|分",
    HOUR: "h|hrs?|hours?|時間",
    DAY: "d|days?|日間?",
    WEEK: "w|weeks?|週間?",
}


def parse_clock(typed: str) -> int:
    """Read plain seconds, or a length such as `12h`, `2d` or `1d 12h`."""
    text = "".join(normalised(typed).lower().split())
    text += "s" * text.isdecimal()
    is_well_formed = re.fullmatch(r"(\d{1,9}\D+)+", text)
    parts = [
        next(
            (int(count) * size for size, names in _UNITS.items() if re.fullmatch(names, unit)), None
        )
        for count, unit in re.findall(r"(\d+)(\D+)", text if is_well_formed else "")
    ]
    seconds = sum(filter(None, parts))
    if None in parts or not SHORTEST_CLOCK <= seconds <= WEEK:
        raise TablesideError(
            tr(
                "{typed} is not a clock. Give 5 seconds to 7 days, such as 90, 10m, 12h or 2d.",
                typed=repr(typed),
            )
        )
    return seconds


def seconds_until(deadline: int, now: int) -> int:
    return max(0, math.ceil((deadline - now) / 1000))


def countdown(seconds: int) -> str:
    """Give the short form, which ticks."""
    minutes, hours = seconds // MINUTE, seconds // HOUR
    if hours >= 24:
        return tr("{days}d {hours}h", days=hours // 24, hours=hours % 24)
    if hours:
        return tr("{hours}h {minutes}m", hours=hours, minutes=minutes % 60)
    return f"{minutes}:{seconds % 60:02}"


def in_words(seconds: int) -> str:
    """Give the two largest units, as in `2 days 3 hours`. A short time stays in seconds."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    if seconds < 10 * MINUTE:
        return tr("1 second") if seconds == 1 else tr("{count} seconds", count=seconds)
    parts = [
        (days, tr("1 day"), tr("{count} days", count=days)),
        (hours, tr("1 hour"), tr("{count} hours", count=hours)),
        (0 if days else minutes, tr("1 minute"), tr("{count} minutes", count=minutes)),
    ]
    return tr(" ").join(one if count == 1 else many for count, one, many in parts if count)
