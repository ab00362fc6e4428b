"""Bots for the arena, good and bad. Run as a program, this plays one of them over the protocol."""

import ctypes
import json
import os
import random
import subprocess
import sys
from pathlib import Path


def first(view):
    print("Thinking {")
    prompt = view["prompt"]
    return None if prompt["optional"] else prompt["moves"][prompt["id"] % len(prompt["moves"])]


def lucky(view):
    return random.choice(view["prompt"].pop("moves"))


def raises(view):
    raise ValueError("no \x1b[31mluck")


def exits(view):
    sys.exit(3)


def vanishes(view):
    print("Last words")
    os._exit(3)


def segfaults(view):
    ctypes.string_at(0)


def cheats(view):
    view["prompt"]["moves"].append({"action": "win"})
    return {"action": "win"}


def spins(view):
    helper = subprocess.Popen(["sleep", "100"])
    Path(f"{os.getpid()} {helper.pid}.pids").touch()
    while True:
        pass


def _play(name, url, table):
    from websockets.sync.client import connect

    from tableside_protocol import patched

    with connect(url, subprotocols=["tableside.v1.json"], proxy=None) as socket:

        def send(kind, **fields):
            socket.send(json.dumps({"type": kind, "id": 1, **fields}))

        send("hello", name="Bot")
        send("join", table=table, entropy=os.urandom(16).hex())
        view = answered = None
        for message in map(json.loads, socket):
            if message["type"] in ("snapshot", "patch"):
                view = message.get("view") or patched(view, message["ops"])
                if view["table"]["result"]:
                    return
                if view["prompt"] and view["prompt"]["id"] != answered:
                    answered = view["prompt"]["id"]
                    if move := globals()[name](view):
                        send("move", prompt=answered, move=move)
                        send("undo")


if __name__ == "__main__":
    _play(*sys.argv[1:])
