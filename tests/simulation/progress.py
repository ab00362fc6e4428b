"""The checks that nothing is stuck. They are made whenever the store has nothing left to do."""

from tableside_server.settings import PEOPLE_FIRST_SECONDS, RETRY_SECONDS, UNDO_SECONDS
from tests.simulation.failure import require

PATIENCE_MS = 1000 * (RETRY_SECONDS + 1)
BOT_PATIENCE_MS = PATIENCE_MS + 1000 * (PEOPLE_FIRST_SECONDS + UNDO_SECONDS)


class Progress:
    def __init__(self, world):
        self._world = world
        self._leavers = {}
        """Each seat that is due a bot is here, with when it was last seen to have a connection."""

    def acknowledged(self, link, wish):
        if wish.kind == "leave" and wish.times_sent == 1 and link.view:
            if link.view["table"]["status"] == "playing" and link.view["you"] is not None:
                self._leavers[link.place] = self._world.clock.unix_ms()
                self._forget_if_settled(*link.place)
        elif wish.kind in ("join", "rematch") and wish.times_sent == 1:
            self._leavers.pop(link.place, None)

    def follow(self, code, before, after):
        for number, seat in enumerate(after.record.seats if before else ()):
            if seat and seat.leaving:
                self._leavers.setdefault((code, number), after.time)
            elif (code, number) in self._leavers and before.record.seats[number].leaving:
                del self._leavers[code, number]
            if (code, number) in self._leavers:
                self._forget_if_settled(code, number)
        if "bot_took_over" in after.events:
            self._check_takeover(code, after)

    def check(self):
        world = self._world
        now, calm_since = world.clock.unix_ms(), world.calm_since()
        places = {link.place for link in world.links}
        for place, seen_at in self._leavers.items():
            if place in places:
                self._leavers[place] = now
            else:
                waited = now - max(seen_at, calm_since)
                require(waited <= PATIENCE_MS, "a leaver's seat got no bot", place)
        for history in world.ledger.standing():
            if history.last.record.status == "playing":
                _check_game(history.last, now, calm_since)
        for link in world.links:
            self._check_link(link, places)

    def _check_link(self, link, places):
        require(not link.awaited, "a request got no reply", link)
        if link.view:
            history = self._world.ledger.tables[link.place[0]]
            is_current = not history.is_removed and link.seq == history.last.progress.seq
            require(is_current, "a viewer was left behind", link, link.place)
            seats = range(len(link.view["table"]["seats"]))
            present = [(history.code, seat) in places for seat in seats]
            require(link.presence == present, "`presence` is wrong", link, link.presence, present)

    def _check_takeover(self, code, after):
        for link in self._world.links:
            if link.view and link.place[0] == code and not link.is_closed:
                seat, busy = link.place[1], bool(link.awaited)
                taken = seat is not None and after.record.seats[seat]
                is_ousted = taken and taken.bot and not (taken.resigned or busy)
                require(not is_ousted, "a bot took a seat that has a connection", link)

    def _forget_if_settled(self, code, seat):
        record = self._world.ledger.tables[code].last.record
        if record.status != "playing" or record.seats[seat].bot:
            del self._leavers[code, seat]


def _check_game(moment, now, calm_since):
    table = moment.table
    for deadline in filter(None, table["clock"]["deadlines"] if table["clock"] else ()):
        waited = now - max(deadline, calm_since)
        require(waited <= PATIENCE_MS, "a deadline did not fire", table)
    lesson = table.get("lesson", {})
    if table.get("proposal", {}).get("kind") == "take_back":
        is_bots_turn = False
    elif lesson.get("guiding"):
        is_bots_turn = not lesson["pages"]
    else:
        is_bots_turn = any(table["seats"][seat]["bot"] for seat in table["waiting"])
    waited = now - max(moment.time, calm_since)
    require(not is_bots_turn or waited <= BOT_PATIENCE_MS, "a bot did not move", table)
