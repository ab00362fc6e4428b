"""A connection with no socket. All that it is sent is checked against the stored history."""

import json
from collections import deque

import msgpack

from tableside_protocol.codec import JSON, MSGPACK
from tests.simulation.effects import Sent
from tests.simulation.failure import require
from tests.support.peer import apply_op


class Link:
    def __init__(self, world, player, number, is_json):
        self.world, self.player, self.number, self.is_json = world, player, number, is_json
        self.sent = []
        self.awaited = deque()
        self.inbox = deque()
        self.view = self.seq = self.presence = self.viewer = self.number_of_player = None
        self.is_greeted = self.is_closed = self.is_lingering = False
        self.session = world.app.open_session(self, JSON if is_json else MSGPACK, "192.0.2.1")

    @property
    def place(self):
        return self.view and (self.view["table"]["code"], self.view["you"])

    def send(self, frame):
        if not self.is_closed:
            self.inbox.append((frame, bool(self.viewer and self.viewer.place)))

    def close(self, code, reason):
        self.is_closed = True

    def set_reading(self, reading):
        pass

    def ask(self, wish):
        message = {"type": wish.kind, "id": len(self.sent), **wish.fields}
        wish.times_sent += 1
        self.awaited.append(len(self.sent))
        self.sent.append(Sent(wish, bool(wish.effects or wish.first_reply)))
        self.world.note(f"{self} > {message}")
        self.world.counts["requests"] += 1
        frame = json.dumps(message).encode() if self.is_json else msgpack.packb(message)
        self.session.receive(frame, self.is_json)

    def read(self):
        while self.inbox:
            frame, is_at_a_table = self.inbox.popleft()
            self.world.digest.update(frame)
            message = json.loads(frame) if self.is_json else msgpack.unpackb(frame)
            match message["type"]:
                case "ok" | "error":
                    self._take_reply(message, is_at_a_table)
                case "snapshot":
                    self.view, self.seq = message["view"], message["seq"]
                    self._check_view(self.seq, self.view["you"])
                case "patch":
                    self._take_patch(message)
                case "presence":
                    self.presence = message["connected"]
                case "detached":
                    self.view = None
                case "chat":
                    self._check_chat(message)

    def __repr__(self):
        return f"{self.player.name}#{self.number}"

    def _moment(self, seq):
        history = self.world.ledger.tables.get(self.place[0])
        require(history and seq < len(history.steps), "a change was shown unstored", self, seq)
        return history.steps[seq]

    def _check_view(self, held_at, held):
        moment, seat = self._moment(self.seq), self.view["you"]
        is_own = held is None or self._moment(held_at).may_see(held, self.number_of_player)
        require(is_own, "a player was sent another seat's view", self, self.place)
        stored = moment.view(seat)
        require(self.view == stored, "a view is not the stored one", self, self.view, stored)

    def _take_patch(self, patch):
        require(self.view and patch["seq"] == self.seq + 1, "a patch is out of turn", self, patch)
        seat, self.seq = self.view["you"], patch["seq"]
        for op in patch["ops"]:
            apply_op(self.view, op)
        # Whoever loses a seat is still sent the patch that says so.
        self._check_view(self.seq - 1, seat)
        events = self._moment(self.seq).events_for(seat)
        require(patch["events"] == events, "a patch has the wrong events", self, patch)

    def _check_chat(self, push):
        require(self.view, "chat reached someone who is not at the table", self)
        texts, stored = [it["text"] for it in push["lines"]], self.world.ledger.chat(self.place[0])
        is_gone = self.world.ledger.tables[self.place[0]].is_removed
        require(is_gone or set(texts) <= set(stored), "chat was shown unstored", self, texts)

    def _take_reply(self, reply, is_at_a_table):
        is_next = self.awaited and reply["id"] == self.awaited.popleft()
        require(is_next, "a reply is out of order", self, reply)
        world, sent = self.world, self.sent[reply["id"]]
        kind = sent.wish.kind
        world.note(f"{self} < {kind} {reply.get('code') or 'ok'} at {self.place}")
        if reply["type"] == "error":
            world.counts["errors"] += 1
            if (kind, reply["code"]) == ("hello", "unauthorized"):
                self.player.start_afresh()
            world.effects.refused(sent, reply, self.place)
            return
        world.succeeded.add(kind)
        world.effects.acknowledged(sent, reply)
        world.progress.acknowledged(self, sent.wish)
        # A repeated `leave` lets a connection stay that has since gone to another table.
        is_repeat = sent.wish.times_sent > 1
        if kind == "detach" or (kind == "leave" and not (is_repeat and is_at_a_table)):
            self.view = None
        elif kind == "hello":
            self.is_greeted = True
            self.player.greet(reply["token"], world.disk.connection)
            self.number_of_player = self.player.number
        elif kind == "transfer":
            world.transfer_codes.append(reply["code"])
        elif kind == "hint":
            require(reply["move"] in self.view["prompt"]["moves"], "a hint is not one's own", self)
        elif kind == "history":
            self._check_history(sent.wish.fields, reply["steps"])

    def _check_history(self, asked, steps):
        # The page is read outside the table's queue, so the seat may have gone meanwhile.
        if not self.view:
            return
        if asked.get("everything"):
            is_over = self.view["table"]["status"] == "finished"
            require(is_over, "everything was revealed before the end", self)
            return
        view, seat = {}, self.view["you"]
        for step in steps:
            moment = self._moment(step["seq"])
            require(step["events"] == moment.events_for(seat), "a history has wrong events", self)
            if "after" not in asked:
                for op in step["ops"]:
                    apply_op(view, op)
                is_open = moment.record.status == "open"
                own = None if seat is None or is_open else moment.privates[seat]
                is_right = (view["table"], view["private"]) == (moment.table, own)
                require(is_right, "a history is not the stored one", self, step)
