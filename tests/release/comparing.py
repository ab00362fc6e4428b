"""Later releases may add to what an earlier one gave, and may neither drop nor alter it."""

import re


def losses(old, new, path=""):
    """Yields a line for each part of `old` that `new` lacks or has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from losses(value, new[key], f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}/{index}")
    elif type(old) is not type(new) or old != new:
        yield f"{path} was {old!r:.200}, and is {new!r:.200}"


def assert_kept(old, new):
    lost = list(losses(old, new))
    assert not lost, "\n".join(lost[:20])


def assert_shows_scores(printed, table):
    """The terminal client promises each name and score, in no particular layout."""
    ending = "\n".join(printed.splitlines()[-40:])
    for seat, score in zip(table["seats"], table["result"]["scores"], strict=True):
        line = rf"{re.escape(seat['name'])}.*(?<![\d-]){score}(?!\d)"
        assert re.search(line, ending), f"{seat['name']} scored {score}, but it ends:\n{ending}"
