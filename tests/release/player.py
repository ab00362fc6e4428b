"""A player who speaks protocol version 1 directly, so that no SDK tidies what is sent."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from tableside_protocol import patched

REPLY_SECONDS = 60


class Player:
    def __init__(self, socket):
        self._socket, self._last_id = socket, 0
        self.view, self.seq, self.connected, self.chat = None, None, [], []
        self.token, self.seated, self.features = None, [], []

    def ask(self, kind, **fields):
        """Returns the reply, whether it is an `ok` or an `error`."""
        self._last_id += 1
        self._socket.send(json.dumps({"type": kind, "id": self._last_id, **fields}))
        while (message := self.receive()).get("id") != self._last_id:
            pass
        return message

    def ok(self, kind, **fields):
        reply = self.ask(kind, **fields)
        assert reply["type"] == "ok", f"`{kind}` was refused: {reply}"
        return reply

    def receive(self):
        message = json.loads(self._socket.recv(REPLY_SECONDS))
        match message["type"]:
            case "snapshot":
                self.seq, self.view = message["seq"], message["view"]
            case "patch":
                assert message["seq"] == self.seq + 1, "A patch is missing."
                self.seq, self.view = message["seq"], patched(self.view, message["ops"])
            case "presence":
                self.connected = message["connected"]
            case "chat":
                self.chat = ([] if message["earlier"] else self.chat) + message["lines"]
        return message

    def wait_until(self, condition):
        while not condition():
            self.receive()

    def catch_up(self, seq):
        self.wait_until(lambda: self.seq >= seq)

    @property
    def table(self):
        return self.view["table"]

    def history(self, everything=False):
        """Each step has the view that its ops lead to, in place of the ops."""
        steps, view, after = [], {}, None
        while True:
            page = self.ok("history", after=after, everything=everything)
            for step in page["steps"]:
                view = patched(view, step.pop("ops"))
                steps.append(step | {"view": view})
            if (after := page["next"]) is None:
                return steps


@contextmanager
def player(address, name, **hello):
    options = {"subprotocols": ["tableside.v1.json"], "proxy": None, "max_queue": None}
    with connect(f"ws://{address}/ws", **options) as socket:
        greeted = Player(socket)
        reply = greeted.ok("hello", name=name, **hello)
        greeted.token, greeted.seated = reply["token"], reply["seated"]
        greeted.features = reply["features"]
        yield greeted


def make_a_move(players, rng):
    """One of them moves at random, once the bots let them. Returns its seat, request and seq."""
    first = players[0]
    while not first.table["result"]:
        seen = first.seq
        for each in players:
            each.catch_up(first.seq)
            if (prompt := each.view["prompt"]) and not prompt["optional"]:
                request = {"prompt": prompt["id"], "move": rng.choice(prompt["moves"])}
                reply = each.ask("move", **request)
                if reply.get("code") == "stale_prompt":  # A bot got in first.
                    break
                assert reply["type"] == "ok", f"A listed move was refused: {request}, {reply}"
                for other in players:
                    other.catch_up(reply["seq"])
                return {"seat": each.view["you"], "request": request, "seq": reply["seq"]}
        first.catch_up(seen + 1)  # A refused move may have read it already.
    return None


def play_to_the_end(players, rng):
    while make_a_move(players, rng):
        pass
    return players[0].table["result"]
