"""One seeded game, played to its end and written down."""

import json
from collections import Counter

import msgspec

from tableside_server.kit.match import Match
from tests.playthroughs.choosing import action_of, digest, next_move, next_seat
from tests.support.playing import seed

MOST_MOVES = 2000
DIGITS = 6
LEGEND = """\
# Written by `make playthroughs`. Seats count from 0.
#   ? a seat's new prompt, how many moves of each action it lists, and their digest
#   > the move that a seat makes, marked `final` if it can't be taken back
#     an event, which goes to every viewer unless it says `only`
#   = digests of what a spectator sees, and then of what each seat sees"""


def plain(value):
    if isinstance(value, list | tuple):
        return f"[{','.join(map(plain, value))}]"
    if isinstance(value, str) and value.isidentifier():
        return value
    return json.dumps(value, sort_keys=True, ensure_ascii=False, separators=(",", ":"))


def phrase(name, fields):
    return " ".join([name, *(f"{key}={plain(fields[key])}" for key in sorted(fields))])


def tagged(value, tag):
    fields = dict(msgspec.to_builtins(value))
    return phrase(fields.pop(tag), fields)


def prompt_line(seat, prompt):
    flags = [flag for flag in ("optional", "secret", "people_first") if getattr(prompt, flag)]
    asked = " ".join([phrase(prompt.key, msgspec.to_builtins(prompt.args)), *flags])
    counts = Counter(map(action_of, prompt.moves))
    listed = ", ".join(f"{count} {action}" for action, count in counts.items())
    return f"? {seat} {asked}: {listed} #{digest(list(prompt.moves))[:DIGITS]}"


def event_lines(trace):
    for event in trace.events:
        audience = "" if event.only_for is None else f"only {event.only_for}: "
        yield f"    {audience}{tagged(event.body, 'event')}"


def views_line(match):
    public = digest(match.public())
    seats = [digest([public, match.private(seat)]) for seat in range(match.seats)]
    return "= " + " ".join(each[:DIGITS] for each in [public, *seats])


def result_lines(result):
    yield phrase("result", {"winners": result.winners, "scores": result.scores})
    for line in result.breakdown:
        yield f"    {line.source} {plain(line.points)}"


def transcript(game, seats, number, options):
    match = Match.start(game, game.pack, seats, options, seed(number))
    title = phrase(game.id, {"seats": seats, "seed": number, **game.settle_options(options)})
    lines = [LEGEND, "", title, *event_lines(match.take_trace()), views_line(match)]
    standing = []
    for step in range(MOST_MOVES):
        if result := match.result:
            return "\n".join([*lines, *result_lines(result), ""])
        prompts = {seat: prompt_line(seat, p) for seat, p in enumerate(match.prompts) if p}
        lines += [line for line in prompts.values() if line not in standing]
        seat = next_seat(match, [number, step, "seat"])
        move = next_move(match, seat, [number, step, "move"])
        trace = match.play(seat, move)
        lines.append(f"> {seat} {tagged(move, 'action')}" + " final" * trace.barrier)
        lines += [*event_lines(trace), views_line(match)]
        standing = [line for other, line in prompts.items() if other != seat]
    raise AssertionError(f"{title} has not ended after {MOST_MOVES} moves.")
