"""What every server of version 1 must do. None of it needs a `feature`, or any game's rules."""

from websockets.exceptions import InvalidStatus

from tableside_client.conformance.probe import mover_among, same
from tableside_client.conformance.results import CheckFailed, require
from tableside_client.conformance.session import CheckSession
from tableside_protocol import JSON, MSGPACK
from tableside_protocol.values import MAX_INT


async def either_encoding_can_be_chosen(session: CheckSession) -> None:
    both = [JSON.subprotocol, MSGPACK.subprotocol]
    for offers, codec in [(both[:1], JSON), (both[1:], MSGPACK), (both, MSGPACK), ([], MSGPACK)]:
        probe = await session.connect(offers)
        require(probe.codec is codec, f"Offering {offers} did not give {codec.name}.")
        await probe.refused("unauthorized", "ping")


async def an_unknown_subprotocol_gets_http_400(session: CheckSession) -> None:
    try:
        await session.connect(["tableside.v0.xml"])
    except InvalidStatus as refusal:
        require(refusal.response.status_code == 400, f"It got {refusal.response.status_code}.")
    else:
        raise CheckFailed("The handshake succeeded.")


async def hello_comes_first_and_once(session: CheckSession) -> None:
    await (await session.connect()).refused("unauthorized", "games")
    probe = await session.player()
    hello = probe.greeting
    require(isinstance(hello["token"], str) and hello["token"], "`token` is not a string.")
    require(hello["seated"] == [], "A new player is seated somewhere.")
    require(isinstance(hello["features"], list), "`features` is not a list.")
    for limit in ("max_frame", "requests_per_second", "burst"):
        require(type(hello["limits"][limit]) is int, f"`limits.{limit}` is not an integer.")
    await probe.refused("not_allowed", "hello", name="Again", **session.password)


async def an_unknown_or_empty_token_is_nobody(session: CheckSession) -> None:
    probe = await session.connect()
    for token in ("", "no-such-token"):
        await probe.refused(
            "unauthorized", "hello", name="Conform", token=token, **session.password
        )


async def names_are_1_to_32_code_points(session: CheckSession) -> None:
    probe = await session.connect()
    for name in ("", "x" * 33, "line\nbreak"):
        await probe.refused("bad_request", "hello", name=name, **session.password)
    await session.player(name="🎲" * 32)


async def replies_come_in_order_with_their_ids(session: CheckSession) -> None:
    for codec in (MSGPACK, JSON):
        probe, ids = await session.player(codec), [0, -1, 2**32, MAX_INT, 7.0]
        for number in ids:
            await probe.post({"type": "tables" if number == 0 else "ping", "id": number})
        got = [(await probe.reply())["id"] for _ in ids]
        require(got == ids, f"The ids {ids} came back as {got}.")


async def a_bad_frame_is_refused_and_the_connection_stays(session: CheckSession) -> None:
    probe = await session.player()
    frames: list[str | bytes] = [b"\xc1", b"\x01", MSGPACK.encode({"type": "ping"})]
    for frame in [*frames, '{"type": "ping", "id": 1}']:
        await probe.socket.send(frame)
        reply = await probe.reply()
        require(
            (reply["id"], reply.get("code")) == (None, "bad_request"), f"{frame!r} got {reply}."
        )
    await probe.ok("ping")


async def an_unknown_request_or_field_is_named(session: CheckSession) -> None:
    probe = await session.player()
    for kind, fields in [("juggle", {}), ("ping", {"juggle": 1})]:
        refusal = await probe.refused("bad_request", kind, **fields)
        require("juggle" in refusal["message"], f"{refusal['message']!r} does not name it.")
    await probe.ok("tables", after=None)


async def a_frame_over_the_limit_closes_with_1009(session: CheckSession) -> None:
    probe = await session.player()
    await probe.socket.send(bytes(probe.greeting["limits"]["max_frame"] + 1))
    await probe.until_closed()
    require(probe.socket.close_code == 1009, f"It closed with {probe.socket.close_code}.")


async def what_does_not_exist_is_refused(session: CheckSession) -> None:
    probe = await session.player()
    game = await session.game_for_two(probe)
    await probe.refused("not_found", "describe", game="no-such-game")
    await probe.refused("not_found", "create", game="no-such-game", seats=2)
    await probe.refused("not_found", "join", table="000000")
    await probe.refused("bad_request", "create", game=game["id"], seats=game["max_seats"] + 1)
    await probe.refused("bad_request", "create", game=game["id"], seats=2, options={"juggle": 1})
    for kind in ("start", "add_bot", "sync", "leave"):
        await probe.refused("not_allowed", kind)


async def only_listed_tables_are_in_the_lobby(session: CheckSession) -> None:
    (listed, *_), (unlisted, *_) = await session.open_table(listed=True), await session.open_table()
    codes, after = [], None
    while True:
        page = await listed.ok("tables", after=after)
        codes += [table["code"] for table in page["tables"]]
        if (after := page["next"]) is None:
            break
    require(listed.table["code"] in codes, "A listed table is missing.")
    require(unlisted.table["code"] not in codes, "An unlisted table is there.")


async def seats_fill_and_only_the_host_starts(session: CheckSession) -> None:
    host, guest = await session.open_table()
    require((host.view["you"], host.table["host"]) == (0, 0), "The creator is not host in seat 0.")
    require(host.table["status"] == "open", "A new table is not `open`.")
    code = host.table["code"]
    await (await session.player()).refused("table_full", "join", table=code)
    typed = f" {code[:2]}-{code[2:]}".lower()
    require((await guest.ok("join", table=typed))["seat"] == 1, "Joining again changed the seat.")
    await guest.refused("not_allowed", "start")
    await guest.ok("leave")
    await host.refused("not_allowed", "start")
    require(host.table["seats"][1] is None, "Leaving before the start did not free the seat.")
    require((await host.ok("add_bot"))["seat"] == 1, "The bot did not take the free seat.")
    require(host.table["seats"][1]["bot"] is True, "The patch did not come before the `ok`.")


async def a_spectator_has_no_secrets_and_no_say(session: CheckSession) -> None:
    players, watcher = await session.started_table(), await session.player()
    await watcher.ok("watch", table=players[0].table["code"])
    own = [watcher.view[part] for part in ("you", "private", "prompt")]
    require(own == [None] * 3, "A spectator has `you`, `private` or `prompt`.")
    require(same(watcher.view["public"], players[0].view["public"]), "`public` differs by viewer.")
    await watcher.refused("not_allowed", "move", **mover_among(players).first_move)


async def presence_follows_a_snapshot_and_each_change(session: CheckSession) -> None:
    host, guest = await session.open_table()
    await host.ok("sync")
    await host.ok("ping")
    require(host.pushes[-1] == {**host.pushes[-1], "connected": [True, True]}, "None followed.")
    await guest.socket.close()
    while (await host.receive()).get("connected") != [True, False]:
        pass


async def a_wrong_move_changes_nothing(session: CheckSession) -> None:
    mover = mover_among(await session.started_table())
    seq, move = mover.seq, mover.first_move
    await mover.refused("illegal_move", "move", **move | {"move": {"action": "juggle"}})
    await mover.refused("stale_prompt", "move", **move | {"prompt": move["prompt"] + 1000})
    await mover.check_view()
    require(mover.seq == seq, "A refused move caused a patch.")


async def a_move_is_safe_to_resend_on_a_new_connection(session: CheckSession) -> None:
    mover = mover_among(await session.started_table())
    move, code = mover.first_move, mover.table["code"]
    seq = (await mover.ok("move", **move))["seq"]
    require(mover.seq == seq, "The patch did not come before the `ok`, with its `seq`.")
    again = await session.player(JSON, token=mover.greeting["token"])
    require(code in again.greeting["seated"], "`seated` lacks the table.")
    await again.ok("join", table=code)
    require(same(again.view, mover.view), "Resuming gave another view.")
    require((await again.ok("move", **move))["seq"] == seq, "The repeat got another `seq`.")
    require(again.seq == seq, "The repeat caused a patch.")


async def a_bot_plays_for_a_leaver_until_they_join(session: CheckSession) -> None:
    host, guest = await session.started_table()
    await guest.ok("leave")
    while not host.table["seats"][1]["bot"]:
        await host.receive()
    require((await guest.ok("join", table=host.table["code"]))["seat"] == 1, "The seat was lost.")
    require(guest.table["seats"][1]["bot"] is False, "The bot kept the seat.")


CHECKS = [
    either_encoding_can_be_chosen,
    an_unknown_subprotocol_gets_http_400,
    hello_comes_first_and_once,
    an_unknown_or_empty_token_is_nobody,
    names_are_1_to_32_code_points,
    replies_come_in_order_with_their_ids,
    a_bad_frame_is_refused_and_the_connection_stays,
    an_unknown_request_or_field_is_named,
    a_frame_over_the_limit_closes_with_1009,
    what_does_not_exist_is_refused,
    only_listed_tables_are_in_the_lobby,
    seats_fill_and_only_the_host_starts,
    a_spectator_has_no_secrets_and_no_say,
    presence_follows_a_snapshot_and_each_change,
    a_wrong_move_changes_nothing,
    a_move_is_safe_to_resend_on_a_new_connection,
    a_bot_plays_for_a_leaver_until_they_join,
]
