"""Features for play over days, on several devices and over links that break."""

import secrets

from tableside_client.conformance.probe import same
from tableside_client.conformance.results import require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import finished_table


async def a_repeat_gets_the_first_reply_and_changes_nothing(session: CheckSession) -> None:
    first = await session.player()
    game = await session.game_for_two(first)
    create = {"game": game["id"], "seats": 2, "listed": False, "once": secrets.token_hex(16)}
    code = (await first.ok("create", **create))["table"]
    again = await session.player(token=first.greeting["token"])
    require((await again.ok("create", **create))["table"] == code, "A repeat made another table.")
    require(again.code == code, "A repeat did not move the connection to the table.")
    once = secrets.token_hex(16)
    await again.refused("bad_request", "add_bot", level="juggler", once=once)
    await again.ok("add_bot", once=once)
    seq = again.seq
    require((await again.ok("add_bot", once=once))["seat"] == 1, "A repeat got another reply.")
    require(again.seq == seq, "A repeat caused a patch.")
    await again.refused("bad_request", "start", once="x" * 65)
    other = await session.player()
    require((await other.ok("create", **create))["table"] != code, "Two players share a `once`.")


async def a_code_links_one_device_which_can_be_signed_out(session: CheckSession) -> None:
    first, _ = await session.open_table()
    code = (await first.ok("link_device"))["code"]
    second = await session.player(device_code=code, device="Second")
    require(second.greeting["token"] != first.greeting["token"], "Two devices share a token.")
    require(second.greeting["seated"] == [first.code], "The new device lacks the player's seat.")
    await _is_nobody(session, device_code=code)
    listed = (await first.ok("devices"))["devices"]
    others = [it for it in listed if not it["current"]]
    require(len(listed) == 2 and [it["device"] for it in others] == ["Second"], f"It has {listed}.")
    await first.ok("sign_out", device=others[0]["id"])
    await _is_nobody(session, token=second.greeting["token"])
    await second.until_closed()
    require(second.socket.close_code == 1008, f"It closed with {second.socket.close_code}.")


async def a_recovery_key_works_until_the_identity_is_deleted(session: CheckSession) -> None:
    first = await session.player()
    key = (await first.ok("make_recovery_key"))["key"]
    for _ in range(2):
        own = await (await session.player(recovery_key=key)).ok("devices")
    require(len(own["devices"]) == 3, "A recovery did not add a device to the same player.")
    require(own["has_recovery_key"] is True, "`has_recovery_key` is not true.")
    await first.post({"type": "delete_identity", "id": 0})  # The close may overtake its reply.
    await first.until_closed()
    await _is_nobody(session, token=first.greeting["token"])
    await _is_nobody(session, recovery_key=key)


async def _is_nobody(session: CheckSession, **proof: str) -> None:
    reply = await (await session.connect()).ask(
        "hello", name="Conform", **session.password, **proof
    )
    got = reply.get("code", "ok")
    require(got == "unauthorized", f"A `{next(iter(proof))}` that is spent got `{got}`.")


async def your_own_tables_say_whose_turn_it_is(session: CheckSession) -> None:
    host, guest = await session.open_table()
    home = await session.player(token=guest.greeting["token"])
    await home.ok("follow_mine", follow=True)
    await host.ok("start")
    await home.pushed("mine", code=host.code)
    (row,) = (await home.ok("tables", mine=True))["tables"]
    wanted = {"code": host.code, "you": 1, "waiting": host.table["waiting"], "result": None}
    require(wanted.items() <= row.items(), f"The row is {row}.")
    require(type(row["changed_at"]) is int, "`changed_at` is not a point in time.")


async def finished_games_are_listed_apart(session: CheckSession) -> None:
    host, _ = await finished_table(session)
    require((await host.ok("tables", mine=True))["tables"] == [], "It is among the unfinished.")
    rows = (await host.ok("tables", mine=True, finished=True))["tables"]
    require([row["code"] for row in rows] == [host.code], "It is not among the finished.")
    require(same(rows[0]["result"], host.table["result"]), "Its row has another `result`.")


async def what_was_seen_is_remembered(session: CheckSession) -> None:
    host, _ = await session.started_table()
    require((await host.ok("seen", seq=host.seq))["since"] is None, "`since` is not nil at first.")
    again = await session.player(token=host.greeting["token"])
    await again.ok("join", table=host.code)
    since = (await again.ok("seen", seq=again.seq))["since"]
    require(since == host.seq, f"`since` is {since} after `seen` with {host.seq}.")


async def it_starts_by_itself_and_ends_only_by_agreement(session: CheckSession) -> None:
    host, guest = await session.open_table(slow=True, auto_start=True)
    require(host.table.get("slow") is True, "`table.slow` is not true.")
    await host.until(lambda: host.table["status"] == "playing", "It did not start when full.")
    if host.has("hosting"):
        await host.refused("not_allowed", "end")
    if host.has("clock"):
        await host.refused("not_allowed", "set_clock", seconds=60)
    if host.has("proposals"):
        for agree, status in [(False, "playing"), (True, "finished")]:
            number = (await host.ok("propose", kind="end"))["proposal"]
            await guest.ok("vote", proposal=number, agree=agree)
            require(guest.table["status"] == status, f"After `agree: {agree}` it is not {status}.")


async def a_host_that_is_not_allowed_is_refused(session: CheckSession) -> None:
    # No such name can exist, and this player has no table to be told of.
    probe = await session.player()
    await probe.refused("not_allowed", "notify", webhook="https://conform.invalid/hook")
    settings = await probe.ok("notifications")
    require(isinstance(settings["hosts"], list), "`hosts` is not a list.")
    require((settings["webhook"], settings["push"]) == (None, False), "Something is set already.")
    await probe.ok("notify")
    await probe.ok("notify_device")


CHECKS = {
    "devices": [
        a_code_links_one_device_which_can_be_signed_out,
        a_recovery_key_works_until_the_identity_is_deleted,
    ],
    "home": [
        your_own_tables_say_whose_turn_it_is,
        finished_games_are_listed_apart,
        what_was_seen_is_remembered,
    ],
    "notify": [a_host_that_is_not_allowed_is_refused],
    "once": [a_repeat_gets_the_first_reply_and_changes_nothing],
    "slow": [it_starts_by_itself_and_ends_only_by_agreement],
}
