"""Additions that have no name in `features`. Each is checked if the server shows it."""

import re
from collections.abc import Iterable

from tableside_client.conformance.fitting import fits
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import played
from tableside_protocol.values import Message

_TURNS_TEXT = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SCHEMAS = ("move_schema", "event_schema", "prompt_schema")


async def they_differ_and_are_safe_to_show(session: CheckSession) -> None:
    host, guest = await session.open_table()
    if "label" not in host.table["seats"][0]:
        raise DoesNotApply("Its seats have no `label`.")
    for name in ("Conform", "Con\u200bform", "\u202emrofnoC", "\u3164"):
        await guest.ok("leave")
        guest = await session.player(name=name)
        await guest.ok("join", table=host.code)
        first, seat = guest.table["seats"]
        require(seat["name"] == name, f"The name {name!a} became {seat['name']!a}.")
        label, seen = seat["label"], re.sub("[\u200b\u3164]", "", seat["label"]).strip()
        require(seen, f"The label {label!a} is blank.")
        require(seen != first["label"], f"Two seats both show as {seen!a}.")
        require(not _TURNS_TEXT.search(label), f"The label {label!a} turns text around.")


async def real_moves_events_and_prompts_fit(session: CheckSession) -> None:
    for game, described in await _described(session):
        finished = await played(session, game)
        moves = (move for prompt in finished.prompts for move in prompt["moves"])
        prompts = (prompt | {"moves": prompt["moves"][:1]} for prompt in finished.prompts)
        for name, values in zip(_SCHEMAS, (moves, finished.events, prompts), strict=True):
            for value in _one_of_each_shape(values):
                require(fits(value, described[name]), f"{game['id']}'s `{name}` refuses {value}.")


async def made_up_moves_and_events_do_not_fit(session: CheckSession) -> None:
    for game, described in await _described(session):
        move = (await played(session, game)).prompts[0]["moves"][0]
        for name, value in [
            ("move_schema", {"action": "no_such_action"}),
            ("move_schema", move | {"no_such_field": 1}),
            ("event_schema", {"event": "no_such_event"}),
        ]:
            require(not fits(value, described[name]), f"{game['id']}'s `{name}` allows {value}.")


async def _described(session: CheckSession) -> list[tuple[Message, Message]]:
    probe = await session.player()
    games = (await probe.ok("games"))["games"]
    found = [(game, await probe.ok("describe", game=game["id"])) for game in games]
    if not any(described.get(name) for _, described in found for name in _SCHEMAS):
        raise DoesNotApply("`describe` gives none of the three schemas.")
    return found


def _one_of_each_shape(values: Iterable[Message]) -> Iterable[Message]:
    def shape(value: Message) -> object:
        name = value.get("event") or value.get("action") or value["key"]
        fields = value["args"] if "moves" in value and "key" in value else value
        return name, *((field, type(it)) for field, it in fields.items())

    return {shape(value): value for value in values}.values()


CHECKS = {
    "labels": [they_differ_and_are_safe_to_show],
    "schemas": [real_moves_events_and_prompts_fit, made_up_moves_and_events_do_not_fit],
}
