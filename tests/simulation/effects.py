"""The checks on replies: what is acknowledged is stored once, and what is refused never is."""

from dataclasses import dataclass, field

from tableside_server.settings import ONCE_MS
from tests.simulation.failure import require

ALWAYS_CHANGE = {"create", "learn", "claim", "transfer", "undo", "chat", "add_bot", "start"}
ALWAYS_CHANGE |= {"free_seat", "seat_bot", "resize", "set_clock", "end", "propose"}
ALWAYS_CHANGE |= {"resign", "shuffle_seats", "set_table"}
EVENTS = {
    "add_bot": {"joined"},
    "start": {"started"},
    "undo": {"undone"},
    "claim": {"moved_device"},
    "free_seat": {"seat_freed"},
    "seat_bot": {"bot_took_over"},
    "resize": {"resized"},
    "set_clock": {"clock_set", "clock_off"},
    "pause": {"paused", "resumed"},
    "end": {"abandoned"},
    "propose": {"seat_asked", "bot_proposed", "end_proposed", "take_back_asked"},
    "resign": {"resigned"},
    "swap_seats": {"seats_swapped"},
    "shuffle_seats": {"seats_shuffled"},
    "decline": {"stayed_away", "bot_took_over"},
    "vote": {"agreed", "declined", "withdrawn"},
}


@dataclass(eq=False)
class Wish:
    """This is what a player wants done. With `once`, it may be sent many times."""

    kind: str
    fields: dict
    time: int
    times_sent: int = 0
    effects: dict = field(default_factory=dict)
    first_reply: dict | None = None


@dataclass(eq=False)
class Sent:
    """This is one sending of a wish."""

    wish: Wish
    was_done_before: bool
    has_changed: bool = False
    is_refused: bool = False


class Effects:
    def __init__(self, ledger, clock):
        self._ledger = ledger
        self._clock = clock
        self._moves = {}
        """Each seat has a list of its moves here, as (prompt, move, seq)."""

    def stored(self, sent, kind, thing, code):
        wish, tables = sent.wish, self._ledger.tables
        require(not sent.is_refused, "a request was refused, yet changed something", wish)
        is_again = kind in wish.effects and self._is_remembered(wish)
        require(not is_again, "a request was carried out twice", wish)
        sent.has_changed, wish.effects[kind] = True, thing
        if kind == "chat":
            require(self._ledger.chat(code).count(wish.fields["text"]), "a line is missing", wish)
        elif kind == "table":
            require(thing.save.code in tables, "a new table is missing", wish)
        elif kind == "closing":
            require(tables[code].is_removed, "a closed table is still there", wish)
        else:
            self._check_change(wish, code, thing.seq)

    def acknowledged(self, sent, reply):
        wish, fields = sent.wish, {key: it for key, it in reply.items() if key != "id"}
        if wish.kind in ALWAYS_CHANGE:
            require(wish.effects, "a request was acknowledged, but is not stored", wish)
        if wish.kind == "move":
            made = wish.fields["prompt"], wish.fields["move"], reply["seq"]
            is_there = any(made in moves for moves in self._moves.values())
            require(is_there, "a move was acknowledged, but is not stored", wish, reply)
        if "once" in wish.fields and self._is_remembered(wish):
            wish.first_reply = wish.first_reply or fields
            require(fields == wish.first_reply, "a resend got another reply", wish, reply)
            if new := wish.effects.get("table"):
                require(reply["table"] == new.save.code, "a reply names another table", wish)

    def refused(self, sent, reply, place):
        wish, sent.is_refused = sent.wish, True
        require(not sent.has_changed, "a request was refused, yet changed something", wish, reply)
        if reply["code"] == "unavailable":
            return
        is_repeat = sent.was_done_before and self._is_remembered(wish)
        require(not is_repeat, "a resend was refused", wish, reply)
        if wish.kind == "move" and (moves := self._moves.get(place)):
            is_repeat = moves[-1][:2] == (wish.fields["prompt"], wish.fields["move"])
            require(not is_repeat, "a resent move was refused", wish, reply)

    def _is_remembered(self, wish):
        return "once" not in wish.fields or self._clock.unix_ms() - wish.time < ONCE_MS

    def _check_change(self, wish, code, seq):
        moment = self._ledger.tables[code].last
        require(moment.progress.seq == seq, "a change is missing", wish)
        if wish.kind in EVENTS:
            require(moment.events & EVENTS[wish.kind], "the wrong change was stored", wish)
        if wish.kind == "move":
            prompt, move = wish.fields["prompt"], wish.fields["move"]
            moves = self._moves.setdefault((code, moment.entry.seat), [])
            require(moment.entry.move == move, "the wrong move was stored", wish)
            require(all(old[0] != prompt for old in moves), "a prompt was answered twice", wish)
            moves.append((prompt, move, seq))
