"""Checking an exported game: its luck was fixed beforehand, and its cards follow from it."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from tableside_protocol import Refused, TablesideError
from tableside_protocol.game_file import GameFile, Step
from tableside_protocol.labels import labelled
from tableside_protocol.values import Message
from tableside_protocol.view import SeatView
from tableside_server.kit import Chance, Game, Result
from tableside_server.kit.chance import commitment, mixed
from tableside_server.kit.match import Match
from tableside_server.kit.state import Trace
from tableside_server.tables import results

_TAKE_BACKS = {"taken_back": False, "taken_back_revealed": True}


class Unfair(TablesideError):
    pass


class _Before(NamedTuple):
    """The game as it stood before a move."""

    seq: int
    match: Match
    was_barrier: bool


def _same(one: object, other: object) -> bool:
    return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)


def _within(shown: object, played: object) -> bool:
    """Later rules may have added fields to a view or an event."""
    if isinstance(shown, dict) and isinstance(played, dict):
        return all(key in played and _within(part, played[key]) for key, part in shown.items())
    if isinstance(shown, list | tuple) and isinstance(played, list | tuple):
        return len(shown) == len(played) and all(map(_within, shown, played))
    return _same(shown, played)


def shuffle_key(file: GameFile) -> bytes:
    """Derive the key from the revealed seed, which must be the one that the table promised."""
    proofs = [view["table"]["fairness"] for view in file.views()]
    if proofs[-1]["seed"] is None:
        raise Unfair("The game was not over when this was exported, so its seed is still secret.")
    seed = bytes.fromhex(proofs[-1]["seed"])
    if any(proof["commitment"] != commitment(seed) for proof in proofs):
        raise Unfair("The revealed seed is not the one that the server committed to.")
    tables = [view["table"] for view in file.views() if view["table"]["status"] != "open"]
    entropy = proofs[-1]["entropy"]
    if any(table["fairness"]["entropy"] != entropy for table in tables):
        raise Unfair("The players' entropy changed after the start.")
    return mixed(seed, entropy)


def check_luck(file: GameFile) -> Counter[str]:
    """Check and count the shuffles and the rolls. This needs no rules."""
    chance, checked = Chance(shuffle_key(file)), Counter[str]()
    for step in file.steps:
        for luck in step.luck:
            outcome = list(luck.before)
            if luck.kind == "shuffle":
                chance.shuffle(outcome)
            else:
                outcome = [outcome[chance.below(len(outcome))]]
            if not _same(outcome, luck.after):
                raise Unfair(f"A {luck.kind} at step {step.seq} does not follow from the seed.")
            checked[luck.kind] += 1
    return checked


def check_play(file: GameFile, game: Game[Any]) -> None:
    """Play the moves again from the seed, and compare the boards, hands, events and result."""
    agrees = _same if file.rules == game.digest else _within
    match: Match | None = None
    earlier: list[_Before] = []
    result: Result | None = None
    for step, view in zip(file.steps, file.views(), strict=True):
        table, trace = view["table"], Trace()
        if match is None and table["status"] == "open":
            continue
        if match is None:
            pack = _pack_of(file, game)
            match = Match.start(
                game, pack, len(table["seats"]), table["options"], shuffle_key(file), _teams(table)
            )
            trace = match.take_trace()
        elif step.undone:
            match = earlier.pop().match
        elif back := next(_taken_back(step), None):
            match = match.resumed_from(_go_back(earlier, back, step))
        elif step.move is not None and step.seat is not None:
            before, trace = match.copy(), _play(match, step.seat, step)
            earlier.append(_Before(step.seq, before, trace.barrier))
        if result is None and table["status"] == "finished":
            result = _result(game, match, step, table)
        parts = _counterparts(match, trace, step, view, game)
        parts["result"] = table["result"], msgspec.to_builtins(result or match.result)
        for name, (shown, played) in parts.items():
            if not agrees(shown, played):
                raise Unfair(f"At step {step.seq}, the seed and the moves give another {name}.")


def take_backs(file: GameFile) -> list[str]:
    """Describe each take-back in a sentence."""
    seats = labelled(msgspec.convert(file.views()[-1]["table"]["seats"], list[SeatView | None]))
    return [
        f"At step {step.seq}, {seat.label} went back to step {event['to']}"
        + (", after something had been revealed." if _TAKE_BACKS[event["event"]] else ".")
        for step in file.steps
        for event in _taken_back(step)
        if (seat := seats[event["seat"]])
    ]


def _taken_back(step: Step) -> Iterator[Message]:
    return (event for event in step.events if step.move is None and event["event"] in _TAKE_BACKS)


def _go_back(earlier: list[_Before], event: Message, step: Step) -> Match:
    at = [each.seq for each in earlier].index(event["to"])
    undone, earlier[at:] = earlier[at:], []
    if any(each.was_barrier for each in undone) and not _TAKE_BACKS[event["event"]]:
        raise Unfair(f"The take-back at step {step.seq} hides that something had been revealed.")
    return undone[0].match


def _result(game: Game[Any], match: Match, last: Step, table: Message) -> Result:
    resigned = table.get("resigned", [])
    if match.result:
        return results.played_out(game, match.result, resigned, _teams(table))
    if any(event["event"] == "resigned" for event in last.events):
        return results.walkover(game, match.seats, resigned)
    return results.abandoned(match.seats, resigned)


def _teams(table: Message) -> list[str]:
    return [seat["team"] for seat in table["seats"] if "team" in seat]


def _pack_of(file: GameFile, game: Game[Any]) -> Any:
    # Piles are built in the pack's order, which a tool that sorts JSON keys will have lost.
    if _same(file.pack, msgspec.to_builtins(game.pack, str_keys=True)):
        return game.pack
    return msgspec.convert(file.pack, game.pack_type, str_keys=True)


def _play(match: Match, seat: int, step: Step) -> Trace:
    try:
        move = match.legal_move(seat, step.move or {})
    except Refused:
        raise Unfair(f"The move at step {step.seq} was not legal.") from None
    return match.play(seat, move)


def _counterparts(
    match: Match, trace: Trace, step: Step, view: Message, game: Game[Any]
) -> dict[str, tuple[object, object]]:
    """Pair each thing that the file shows with what playing gave."""
    privates = [match.private(seat) for seat in range(match.seats)]
    told = [{k: v for k, v in event.items() if k != "only_for"} for event in step.events]
    own = {event.body["event"] for event in trace.events} | game.own_events
    return {
        "public view": (view["public"], match.public()),
        "private views": (view["privates"], privates),
        "private view": (view["private"], None if view["you"] is None else privates[view["you"]]),
        "events": ([e for e in told if e["event"] in own], [e.body for e in trace.events]),
        "luck": msgspec.to_builtins((step.luck, trace.luck)),
    }
