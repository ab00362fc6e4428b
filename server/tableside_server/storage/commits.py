"""All that one request stores, and the statements that store many such requests at once."""

import hashlib
from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct

from tableside_protocol.view import ChatLine
from tableside_server.storage import errands, queries
from tableside_server.storage.database import Conflict, Database
from tableside_server.storage.errands import Errand
from tableside_server.tables.record import Save

CHAT_KEPT = 100

# The fence. A takeover must update the same row, so in a cluster one of the two comes first.
_IF_STILL_OURS = (
    "ON CONFLICT (table_id) DO UPDATE SET awake = excluded.awake, changed_at = excluded.changed_at,"
    " progress = excluded.progress, state = excluded.state, due_at = excluded.due_at"
    " WHERE positions.owner = excluded.owner"
)
_KEEPING_WHAT_WAS_SEEN = (
    "ON CONFLICT (table_id, player) DO UPDATE SET finished = excluded.finished"
    " WHERE seats.finished = 0"
)
_OVER_OLD_UNDO_STATES = "ON CONFLICT (table_id, depth) DO UPDATE SET state = excluded.state"
_OVER_OLD_TURN_STARTS = "ON CONFLICT (table_id, seat) DO UPDATE SET state = excluded.state"


class CodeTaken(Conflict):
    pass


class AlreadyDone(Conflict):
    """Another request with the same `once` was stored first."""


class NewTable(Struct, frozen=True):
    save: Save
    pack: bytes


class Receipt(Struct, frozen=True):
    player: int
    key: bytes
    time: int
    expires_at: int
    body: bytes


class Commit(Struct):
    """It is stored wholly or not at all."""

    code: str = ""
    number: int = 0
    """This is the table's number in the store."""
    save: Save | None = None
    chat: ChatLine | None = None
    removes: bool = False
    new_table: NewTable | None = None
    receipt: Receipt | None = None
    reads_chat: bool = False
    work: Callable[[Database], object] | None = None
    """It writes something that belongs to no table."""
    news_for: Sequence[int] = ()
    """Other nodes tell these players that the table has changed."""
    errands: Sequence[tuple[str, Errand]] = ()
    """These are for other tables, whose codes they come with."""

    was_in_lobby: bool = False
    """The store fills in this field and those after it."""
    was_at_night: str | None = None
    chat_so_far: Sequence[ChatLine] = ()

    @property
    def writes(self) -> bool:
        at_table = self.save or self.chat or self.removes
        return bool(at_table or self.new_table or self.receipt or self.work or self.errands)


def store_all(db: Database, owner: int, commits: list[Commit]) -> None:
    _store_saves(db, owner, [(it.number, it.save) for it in commits if it.save])
    for commit in commits:
        if commit.chat:
            _add_chat(db, owner, commit.number, commit.chat)
        if commit.removes:
            commit.was_in_lobby, commit.was_at_night = _remove(db, owner, commit.code)
        if commit.new_table:
            add_table(db, owner, commit.new_table)
        if commit.news_for:
            _tell_players(db, owner, commit.code, commit.news_for)
        for errand in commit.errands:
            errands.add(db, *errand)
        if commit.work:
            commit.work(db)
        if commit.receipt:
            _add_receipt(db, commit.receipt)
        if commit.reads_chat:
            commit.chat_so_far = queries.chat(db, commit.code)


def _store_saves(db: Database, owner: int, saves: list[tuple[int, Save]]) -> None:
    """Use a few statements for all the tables. Each one waits for the interpreter's lock."""
    positions = [
        (at, owner, int(it.awake), it.time, it.progress, it.state, it.due_at) for at, it in saves
    ]
    if db.insert("positions", positions, _IF_STILL_OURS) != len(saves):
        raise _not_ours()
    db.insert("journal", [(at, it.seq, it.entry) for at, it in saves if it.entry])
    undo_states = [(at, *state) for at, it in saves for state in it.undo_states]
    db.insert("undo_states", undo_states, _OVER_OLD_UNDO_STATES)
    for number, save in saves:
        if save.record:
            _store_record(db, number, save)
        for start in save.turn_starts:
            db.insert("turn_starts", [(number, *start)], _OVER_OLD_TURN_STARTS)
        if save.glance:
            _store_glance(db, owner, number, *save.glance)


def _store_glance(db: Database, owner: int, number: int, night: str, glance: bytes) -> None:
    db.execute(
        "UPDATE tables SET glance = ?, night = (SELECT id FROM nights WHERE code = ?) WHERE id = ?",
        *(glance, night, number),
    )
    db.tell_other_nodes(f"{owner} night {night}")


def _store_record(db: Database, number: int, save: Save) -> None:
    if (index := save.index) is None:
        db.execute("UPDATE tables SET record = ? WHERE id = ?", save.record, number)
        return
    status, listing = index.listing.status, msgspec.msgpack.encode(index.listing)
    finished = status == "finished"
    db.execute(
        "UPDATE tables SET record = ?, status = ?, in_lobby = ?, listing = ?, slow = ?"
        " WHERE id = ?",
        *(save.record, status, int(index.listed and not finished), listing),
        *(int(index.listing.slow is True), number),
    )
    others = f"player NOT IN (0{', ?' * len(index.players)})"
    db.execute(f"DELETE FROM seats WHERE table_id = ? AND {others}", number, *index.players)
    seats = [(number, player, max(1, save.time) if finished else 0) for player in index.players]
    db.insert("seats (table_id, player, finished)", seats, _KEEPING_WHAT_WAS_SEEN)
    if finished:
        for table in ("undo_states", "turn_starts"):
            db.execute(f"DELETE FROM {table} WHERE table_id = ?", number)


def saves_with_notices(commits: list[Commit]) -> list[Save]:
    changes = [it.save for it in commits if it.save and it.save.notices]
    return changes + [it.new_table.save for it in commits if it.new_table]


def add_table(db: Database, owner: int, new: NewTable) -> None:
    code, digest = new.save.code, hashlib.sha256(new.pack).digest()
    if not db.select("SELECT 1 FROM packs WHERE digest = ?", digest):
        db.insert("packs", [(digest, new.pack)], "ON CONFLICT DO NOTHING")
    if not db.insert("tables (code, pack)", [(code, digest)], "ON CONFLICT DO NOTHING"):
        raise CodeTaken(code)
    ((number,),) = db.select("SELECT id FROM tables WHERE code = ?", code)
    _store_saves(db, owner, [(number, new.save)])
    if new.save.index:
        _tell_players(db, owner, code, new.save.index.players)


def _tell_players(db: Database, owner: int, code: str, players: Sequence[int]) -> None:
    db.tell_other_nodes(" ".join(map(str, [owner, "mine", code, *players])))


def _remove(db: Database, owner: int, code: str) -> tuple[bool, str | None]:
    night_code = "(SELECT code FROM nights WHERE nights.id = night)"
    query = f"SELECT id, in_lobby, {night_code} FROM tables WHERE code = ?"
    for number, in_lobby, night in db.select(query, code):
        _lock_if_ours(db, owner, number)
        if night:
            db.tell_other_nodes(f"{owner} night {night}")
        db.execute("DELETE FROM tables WHERE id = ?", number)
        return bool(in_lobby), night
    raise _not_ours()


def _add_chat(db: Database, owner: int, number: int, line: ChatLine) -> None:
    _lock_if_ours(db, owner, number)
    ((last,),) = db.select("SELECT coalesce(max(number), 0) FROM chat WHERE table_id = ?", number)
    db.insert("chat", [(number, last + 1, msgspec.msgpack.encode(line))])
    db.execute("DELETE FROM chat WHERE table_id = ? AND number <= ?", number, last + 1 - CHAT_KEPT)


def _add_receipt(db: Database, receipt: Receipt) -> None:
    player, key = receipt.player, receipt.key
    expired = "DELETE FROM receipts WHERE player = ? AND key = ? AND expires_at <= ?"
    db.execute(expired, player, key, receipt.time)
    row = player, key, receipt.expires_at, receipt.body
    if not db.insert("receipts", [row], "ON CONFLICT DO NOTHING"):
        raise AlreadyDone("that request has been carried out already")


def _lock_if_ours(db: Database, owner: int, number: int) -> None:
    query = "UPDATE positions SET owner = owner WHERE table_id = ? AND owner = ?"
    if not db.execute(query, number, owner):
        raise _not_ours()


def _not_ours() -> Conflict:
    return Conflict("the table is gone, or has another owner")
