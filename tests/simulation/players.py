"""The players, who mostly ask for what makes sense where they are, and otherwise for anything."""

import hashlib

from tableside_protocol import night_requests
from tableside_protocol.requests import CHANGING, REQUEST_TYPES
from tableside_server.settings import ONCE_MS
from tableside_server.tables import door
from tests.simulation.effects import Wish
from tests.simulation.failure import require

DRASTIC = ("sign_out", "delete_identity")
# They are refused, since there is no network to send notifications over.
NEVER_DONE = {"notifications", "notify", "notify_device"}
NEVER_DONE.add("offer_bot")  # No client here is on the server's own machine.
NEVER_DONE.add("set_team")  # Nor has any game here teams.
# A night's requests are left out. The checks here follow one table for each request.
SENT = [kind for kind, it in REQUEST_TYPES.items() if it.__module__ != night_requests.__name__]
STORY = "story-of-stories"
PLAYERS_ASK = ["bot", "end", "take_back", "take_back"]
# These are the weights of the requests that make sense in each situation.
NOWHERE = {"join": 12, "create": 3, "watch": 2, "claim": 1, "learn": 0.3, "tables": 0.5}
WATCHING = {"join": 4, "spectators": 1, "leave": 1, "history": 1, "chat": 1, "propose": 3}
GUEST = {
    "open": {"chat": 1, "leave": 1, "join": 1, "transfer": 0.3, "sync": 1, "swap_seats": 0.7},
    "playing": {"leave": 0.7, "transfer": 0.3, "hint": 0.3, "wave_on": 0.3, "resign": 0.1},
    "finished": {"rematch": 6, "history": 1, "leave": 1, "create": 1, "join": 1},
}
HOST = {
    "open": {"add_bot": 3, "resize": 1, "free_seat": 0.7, "set_clock": 0.5, "shuffle_seats": 0.4},
    "playing": {"set_clock": 1.5, "pause": 0.7, "seat_bot": 0.5, "end": 0.3},
    "finished": {},
}


class Player:
    def __init__(self, world, name):
        self.world, self.rng, self.name = world, world.rng, name
        self.token = self.number = None
        self.device = None
        self.wishes = []
        """These are the latest that are safe to send again."""

    def greet(self, token, database):
        query = "SELECT player FROM devices WHERE token_hash = ?"
        found = database.execute(query, [hashlib.sha256(token.encode()).digest()]).fetchone()
        require(found, "a new player was acknowledged, but is not stored", self.name)
        self.token, (self.number,) = token, found
        self.device = hashlib.sha256(token.encode()).hexdigest()[:16]

    def start_afresh(self):
        """Become a new player, as a client does whose device has been signed out."""
        self.token, self.wishes = None, []

    def act(self, link):
        """Send one request, or nothing while `hello` is under way."""
        rng, now = self.rng, self.world.clock.unix_ms()
        if not link.is_greeted:
            if not link.awaited:
                link.ask(Wish("hello", {"name": self.name, "token": self.token}, now))
            return
        self.wishes = [wish for wish in self.wishes[-4:] if now - wish.time < ONCE_MS / 2]
        unanswered = [it for it in self.wishes if it.times_sent == 1 and not it.first_reply]
        if self.wishes and rng.random() < (0.2 if unanswered else 0.05):
            wish = rng.choice(unanswered or self.wishes)
            self.world.counts["resends"] += 1
            link.ask(wish if "once" in wish.fields else Wish(wish.kind, wish.fields, now))
            wish.times_sent += "once" not in wish.fields
            return
        kind = self._choose(link.view)
        wish = Wish(kind, self._fields(kind, link.view), now)
        if REQUEST_TYPES[kind] in CHANGING and kind not in DRASTIC and rng.random() < 0.5:
            wish.fields["once"] = f"{link.number}.{len(link.sent)}"
        if "once" in wish.fields or kind == "move":
            self.wishes.append(wish)
        link.ask(wish)

    def _choose(self, view):
        # What has yet to succeed is tried harder, so that a short run covers every request.
        weights, done = _sensible(view), self.world.succeeded
        if self._someone(view) != "nobody" and view["you"] == view["table"]["host"]:
            weights["remove_spectator"] = 1
        if self.rng.random() < 0.15:
            weights = dict.fromkeys(SENT, 0.7) | dict.fromkeys(DRASTIC, 0.1)
        eager = [
            weight if kind in done | NEVER_DONE else max(weight, 3)
            for kind, weight in weights.items()
        ]
        return self.rng.choices(list(weights), eager)[0]

    def _table(self):
        """Pick a code, most often that of a table with room or with a seat of one's own."""
        tables = self.world.ledger.standing()
        inviting = [
            history
            for history in tables
            if history.last.record.status != "finished"
            and any(not seat or seat.player == self.number for seat in history.last.record.seats)
        ]
        choices = inviting[-2:] if self.rng.random() < 0.8 else tables
        return self.rng.choice([it.code for it in choices or tables] or ["AAAAAA"])

    def _someone(self, view):
        """Pick the `who` of a spectator at that table."""
        place = view and (view["table"]["code"], None)
        watching = [it.number_of_player for it in self.world.links if view and it.place == place]
        if not watching:
            return "nobody"
        return door.who(self.world.ledger.tables[place[0]].last.record, [self.rng.choice(watching)])

    def _fields(self, kind, view):
        rng, pick = self.rng, self.rng.choice
        game = STORY if rng.random() < 0.15 else "showdown"
        password = pick(["open sesame"] * 5 + [None])
        prompt = (view and view["prompt"]) or {"id": 1, "moves": [{"action": "lay", "card": 0}]}
        makers = {
            "hello": lambda: {"name": self.name},
            "describe": lambda: {"game": "showdown", "table": pick([None, self._table()])},
            "tables": lambda: {"mine": pick([True, False]), "finished": pick([None, None, True])},
            "create": lambda: {
                "game": game,
                "seats": pick([2, 2, 3, 4]),
                "clock": pick([None, 10, 30, 60]),
                "hints": pick([True, True, False]),
                "listed": pick([True, False]),
                "password": pick([None, None, None, "open sesame"]),
                "slow": rng.random() < 0.3,
                "auto_start": rng.random() < 0.2,
                "take_backs": rng.random() < 0.7,
            },
            "join": lambda: {
                "table": self._table(),
                "password": password,
                "entropy": pick([None, None, "a", "b"]),
                "take_back": pick([None, None, None, False]),
            },
            "watch": lambda: {"table": self._table(), "password": password},
            "add_bot": lambda: {"level": pick([None, None, "easy", "hard"])},
            "move": lambda: {
                "prompt": prompt["id"] - (rng.random() < 0.05),
                "move": dict(pick(prompt["moves"])),
                "if_undoable": rng.random() < 0.1,
            },
            "lobby": lambda: {"follow": pick([True, False])},
            "chat": lambda: {"text": f"line {self.world.counts['requests']}"},
            "learn": lambda: {"game": pick([STORY, STORY, game])},
            "history": lambda: pick([{}, {}, {"after": 2}, {"everything": True}]),
            "rematch": lambda: {"entropy": pick([None, "c"]), "game": pick([None, None, game])},
            "decline": lambda: {"table": (view and view["table"]["rematch"]) or self._table()},
            "swap_seats": lambda: {"seat": (view and view["you"]) or 0, "to": rng.randrange(3)},
            "set_table": lambda: {"spectators": rng.random() < 0.7, "lift_bans": True},
            "remove_spectator": lambda: {"who": self._someone(view), "ban": rng.random() < 0.3},
            "claim": lambda: {"code": pick(self.world.transfer_codes[-2:] or ["AAAAAAAAAAAA"])},
            "free_seat": lambda: {"seat": rng.randrange(3), "ban": rng.random() < 0.3},
            "seat_bot": lambda: {"seat": rng.randrange(3)},
            "resize": lambda: {"seats": rng.randint(2, 4)},
            "set_clock": lambda: {"seconds": pick([None, 5, 10, 30, 60, 300])},
            "pause": lambda: {"paused": rng.random() < 0.4},
            "propose": lambda: {
                "kind": pick(PLAYERS_ASK) if view and view["you"] is not None else "seat",
                "seat": rng.randrange(3),
            },
            "vote": lambda: {
                "proposal": view["table"].get("proposal", {}).get("id", 0) if view else 0,
                "agree": rng.random() < 0.85,
            },
            "seen": lambda: {"seq": rng.randrange(20)},
            "follow_mine": lambda: {"follow": pick([True, False])},
            "sign_out": lambda: {"device": self.device},
        }
        return makers.get(kind, dict)()


def _sensible(view):
    if not view:
        return NOWHERE
    table, seat = view["table"], view["you"]
    if seat is None:
        return WATCHING
    status, is_host = table["status"], table["host"] == seat
    weights = GUEST[status] | (HOST[status] if is_host else {})
    if status == "open" and is_host and all(table["seats"]):
        weights["start"] = 15
    if view["prompt"]:
        weights["move"] = 6
    if (table.get("slow") or table.get("take_backs")) and status == "playing":
        weights["propose"] = 0.7
    if "proposal" in table:
        weights["vote"] = 10
    if table["undo"] == seat:
        weights["undo"] = 3
    if table.get("lesson", {}).get("guiding"):
        weights["end_lesson"] = 2
    return weights
