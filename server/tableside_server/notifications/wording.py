"""What a notification says, in English or Japanese."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple

from tableside_protocol.labels import legible
from tableside_server.kit import Game
from tableside_server.tables.record import Notice

_WORDS = {
    "en": {
        "turn": "Your turn in {game}",
        "reminder": "Time is running out in {game}",
        "started": "{game} has started",
        "finished": "{game} has ended",
        "asked": "Your vote is needed in {game}",
        "seat_taken": "Your seat in {game} was given to someone else",
        "seat_taken_back": "Your seat in {game} has gone back to its first player",
        "others": "With {names}.",
        "left": "You have {time} left.",
        "take_back": "Open the table to take it back.",
        "comma": ", ",
        "space": " ",
    },
    "ja": {
        "turn": "「{game}」であなたの番です",
        "reminder": "「{game}」の持ち時間が残りわずかです",
        "started": "「{game}」が始まりました",
        "finished": "「{game}」が終わりました",
        "asked": "「{game}」であなたの返事を待っている提案があります",
        "seat_taken": "「{game}」のあなたの席がほかの人に渡されました",
        "seat_taken_back": "「{game}」の席は元のプレイヤーに戻りました",
        "others": "一緒に遊んでいる人：{names}。",
        "left": "残り時間は約{time}です。",
        "take_back": "テーブルを開くと、席を取り戻せます。",
        "comma": "、",
        "space": "",
    },
}
# The least that is told in each unit, the unit's length, and its names.
_UNITS = (
    (47.5 * 3600, 24 * 3600, "day", "日"),
    (119.5 * 60, 3600, "hour", "時間"),
    (0, 60, "minute", "分"),
)
# Slack has no way to escape its markup, and an unknown receiver's is unknown. So each character
# that could mention, format or link becomes its full-width twin, which means nothing anywhere.
_TWINS = {ord(mark): ord(mark) + 0xFEE0 for mark in "@#<>&*_~`|[]\\:/"}
_DOT_IN_AN_ADDRESS = re.compile(r"[.\u3002\uff0e\uff61](?=\w)")


class Words(NamedTuple):
    title: str
    body: str
    url: str


def language(tag: str | None) -> str:
    lang = re.split("[-_]", unicodedata.normalize("NFKC", tag or "").strip().lower())[0]
    return lang if lang in _WORDS else "en"


def worded(notice: Notice, lang: str, games: Mapping[str, Game[Any]], base: str, now: int) -> Words:
    """Put a notice into words. `base` is the server's address, with its last slash."""
    words, game = _WORDS[lang], games.get(notice.game)
    title = game.texts(lang).get("game.title", game.title) if game else notice.game
    sentences = []
    if notice.kind in ("turn", "reminder") and notice.deadline:
        sentences.append(words["left"].format(time=_span(notice.deadline - now, lang)))
    if notice.kind == "seat_taken":
        sentences.append(words["take_back"])
    if notice.others:
        names = words["comma"].join(map(inert, notice.others))
        sentences.append(words["others"].format(names=names))
    heading = words[notice.kind].format(game=title)
    return Words(heading, words["space"].join(sentences), f"{base}t/{notice.code}")


def inert(name: str) -> str:
    """Make a name unable to mention, format, link or reorder anything. It must not begin a line."""
    text = _DOT_IN_AN_ADDRESS.sub("\N{ONE DOT LEADER}", legible(name).translate(_TWINS))
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def _span(ms: int, lang: str) -> str:
    seconds = max(60, ms / 1000)
    _, length, english, japanese = next(unit for unit in _UNITS if seconds >= unit[0])
    count = round(seconds / length)
    return f"{count}{japanese}" if lang == "ja" else f"about {count} {english}{'s' * (count > 1)}"
