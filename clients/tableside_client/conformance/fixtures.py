"""The made-up game that a client is checked with, and the replies that never change."""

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


def greeting(seated: bool) -> Message:
    return {
        "token": TOKEN,
        "seated": [CODE] if seated else [],
        "features": [],
        "limits": {"max_frame": 65536, "requests_per_second": 50, "burst": 200},
        "address": None,
    }


def opening_view() -> Message:
    table = TableView(
        code=CODE,
        game="stones",
        status="playing",
        host=1,
        seats=[SeatView("You", False, "You"), SeatView("Script", True, "Script")],
        waiting=[1],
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
    parts = {"you": 0, "public": {"stones": [1, 2]}, "private": {}, "prompt": None}
    return {"table": msgspec.to_builtins(table), **parts}
