"""Features that decide who finds a table, who gets in, and what is said there."""

from tableside_client.conformance.probe import same
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession


async def a_listed_table_is_pushed_until_it_closes(session: CheckSession) -> None:
    follower = await session.player()
    await follower.ok("lobby", follow=True)
    unlisted, _ = await session.open_table()
    host, guest = await session.open_table(listed=True)
    row = (await follower.pushed("lobby", code=host.code))["table"]
    require((row["code"], row["status"]) == (host.code, "open"), f"It was pushed as {row}.")
    for player in (guest, host):
        await player.ok("leave")
    await follower.pushed("lobby", code=host.code, table=None)
    codes = [push.get("code") for push in follower.pushes]
    require(unlisted.code not in codes, "An unlisted table was pushed.")


async def only_those_without_a_seat_need_the_password(session: CheckSession) -> None:
    host, guest = await session.open_table(password="sesame")
    require(host.table["locked"] is True, "`table.locked` is not true.")
    stranger = await session.player()
    await stranger.refused("wrong_password", "watch", table=host.code)
    await stranger.refused("wrong_password", "join", table=host.code, password="barley")
    await stranger.ok("watch", table=host.code, password="sesame")
    await guest.ok("join", table=host.code)


async def a_line_reaches_everyone_and_those_who_come_later(session: CheckSession) -> None:
    host, guest = await session.open_table()
    for text in ("", "x" * 501, "line\nbreak"):
        await guest.refused("bad_request", "chat", text=text)
    seq, text = guest.seq, "<b>🎲 こんにちは</b>"
    await guest.ok("chat", text=text)
    (line,) = (await host.pushed("chat", earlier=False))["lines"]
    require((line["seat"], line["text"]) == (1, text), f"The line came as {line}.")
    require(line.get("after_seq", 0) in (0, seq), "`after_seq` is not the table's `seq`.")
    watcher = await session.spectator(host.code)
    earlier = (await watcher.pushed("chat", earlier=True))["lines"]
    require(same(earlier, [line]), f"A newcomer got {earlier}.")
    await watcher.ok("chat", text="Hello")
    (line,) = (await watcher.pushed("chat", earlier=False))["lines"]
    require(line["seat"] is None, "A spectator's line has a seat.")


async def a_banned_spectator_stays_out_until_bans_are_lifted(session: CheckSession) -> None:
    host, guest = await session.open_table()
    watcher = await session.spectator(host.code)
    listed = (await guest.ok("spectators"))["spectators"]
    require([it["name"] for it in listed] == ["Watcher"], f"`spectators` is {listed}.")
    await guest.refused("not_allowed", "remove_spectator", who=listed[0]["who"])
    await host.ok("remove_spectator", who=listed[0]["who"], ban=True)
    await watcher.pushed("detached", reason="removed")
    await watcher.refused("not_allowed", "watch", table=host.code)
    await host.ok("set_table", lift_bans=True)
    await watcher.ok("watch", table=host.code)


async def a_banned_player_can_neither_join_nor_watch(session: CheckSession) -> None:
    host, guest = await session.open_table()
    if not host.has("hosting"):
        raise DoesNotApply("It needs `hosting` to free a seat.")
    await host.ok("free_seat", seat=1, ban=True)
    for kind in ("join", "watch"):
        await guest.refused("not_allowed", kind, table=host.code)


async def a_table_can_be_closed_to_spectators(session: CheckSession) -> None:
    host, guest = await session.open_table()
    watcher = await session.spectator(host.code)
    await guest.refused("not_allowed", "set_table", spectators=False)
    await host.ok("set_table", spectators=False)
    require(host.table.get("private"), "`table.private` is not true.")
    await watcher.pushed("detached", table=host.code)
    await watcher.refused("not_allowed", "watch", table=host.code)


CHECKS = {
    "chat": [a_line_reaches_everyone_and_those_who_come_later],
    "lobby": [a_listed_table_is_pushed_until_it_closes],
    "moderation": [
        a_banned_spectator_stays_out_until_bans_are_lifted,
        a_banned_player_can_neither_join_nor_watch,
        a_table_can_be_closed_to_spectators,
    ],
    "passwords": [only_those_without_a_seat_need_the_password],
}
