"""The made-up game that a client is checked with, and the messages that never change."""

import msgspec

from tableside_protocol.values import Message
from tableside_protocol.view import Fairness, SeatView, TableView

CODE = "CHK347"
TOKEN = "a-token-for-this-check"

_GAME = {"id": "stones", "title": "Stones", "min_seats": 2, "max_seats": 2}
_TEXTS = {
    "prompt.take": "Take a stone.",
    "move.take": "Take stone {stone}",
    "event.took": "{seat} took a stone.",
}

REPLIES: dict[str, Message] = {
    "games": {"games": [_GAME | {"options": {}, "bots": ["random"]}]},
    "describe": {"texts": _TEXTS, "schema": {}, "pack": {}},
    "tables": {"tables": [], "next": None},
    "leave": {},
}

_LINE = {"seat": None, "name": "Cy", "text": "Hello", "time": 1, "after_seq": 5, "who": "c"}
_NIGHT = {"code": "CHK347NGT", "name": "Check", "open": True, "round": 1, "tv": "overview"}
_GUEST = {"label": "You", "status": "here", "organiser": False, "muted": False, "wishes": []}
_GUESTS = {"guests": {"1": _GUEST | {"claims": None, "shares": None}}}
_ASKED = {"id": 6, "kind": "end", "by": 1, "name": "Script", "seat": None}

FEATURE_PUSHES: list[Message] = [
    {"type": "chat", "lines": [_LINE], "earlier": False},
    {"type": "mine", "code": CODE},
    {"type": "address", "address": "http://127.0.0.1/"},
    # Its `view` and its `ops` are not the table's.
    {
        "type": "night",
        "view": _NIGHT | _GUESTS | {"announcement": None, "tables": {}, "standings": {}},
        "you": "1",
    },
    {"type": "night_patch", "ops": [[["guests", "1", "status"], "resting"]]},
]
FEATURE_FIELDS: list[tuple[list[str | int], object]] = [
    (["seats", 1, "program"], "It follows a script."),
    (["slow"], True),
    (["auto_start"], True),
    (["missed"], [1]),
    (["proposal"], _ASKED | {"needed": [1], "agreed": []}),
    (["takeovers"], [{"seat": 1, "name": "Cy", "time": 1}]),
    (["invited"], [1]),
    (["take_backs"], True),
    (["private"], True),
    (["night"], _NIGHT["code"]),
]
FEATURE_EVENTS: list[Message] = [
    {"event": "seat_taken_over", "seat": 1, "name": "Cy"},
    {"event": "end_proposed", "seat": 1},
    {"event": "played_for", "seat": 1},
    {"event": "stayed_away", "name": "Di"},
]


def greeting(seated: bool, features: list[str]) -> Message:
    return {
        "token": TOKEN,
        "seated": [CODE] if seated else [],
        "features": features,
        "limits": {"max_frame": 65536, "requests_per_second": 50, "burst": 200},
        "address": None,
    }


def opening_view(started: bool) -> Message:
    table = TableView(
        code=CODE,
        game="stones",
        status="playing" if started else "open",
        host=1,
        seats=[SeatView("You", False, "You"), SeatView("Script", True, "Script")],
        waiting=[1] if started else [],
        result=None,
        options={},
        listed=False,
        locked=False,
        hints=False,
        clock=None,
        undo=None,
        rematch=None,
        fairness=Fairness("0" * 64, [None, None], None),
    )
    parts = {"public": {"stones": [1, 2]}, "private": {}}
    shown = parts if started else dict.fromkeys(parts)
    return {"table": msgspec.to_builtins(table), "you": 0, **shown, "prompt": None}
