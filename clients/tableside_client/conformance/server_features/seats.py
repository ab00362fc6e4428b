"""Features that decide who sits where."""

from tableside_client.conformance.probe import Probe, caught_up, same
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import finished_table


async def the_host_alone_frees_seats_and_closes_the_table(session: CheckSession) -> None:
    host, guest = await session.open_table()
    code, game = host.code, await session.game_for_two(host)
    await guest.refused("not_allowed", "free_seat", seat=0)
    await guest.refused("not_allowed", "end")
    await host.refused("bad_request", "resize", seats=game["max_seats"] + 1)
    await host.ok("resize", seats=game["max_seats"])
    require(len(host.table["seats"]) == game["max_seats"], "`resize` did not add the seats.")
    await host.ok("free_seat", seat=1)
    require(host.table["seats"][1] is None, "The seat is not free.")
    await guest.pushed("detached", table=code, reason="removed")
    await guest.ok("join", table=code)
    await host.ok("end")
    await guest.pushed("detached", table=code, reason="closed")


async def the_host_seats_a_bot_for_the_absent_and_ends_the_game(session: CheckSession) -> None:
    host, guest = await session.started_table()
    await host.refused("not_allowed", "free_seat", seat=1)
    await host.refused("not_allowed", "seat_bot", seat=1)
    await _hang_up(guest, seen_by=host)
    await host.ok("seat_bot", seat=1)
    require(host.table["seats"][1]["bot"] is True, "No bot has the seat.")
    await host.ok("end")
    host.heard("abandoned", seat=0)
    result = host.table["result"]
    require((result["winners"], result["scores"]) == ([], [0, 0]), f"The result is {result}.")


async def getting_up_keeps_the_seat(session: CheckSession) -> None:
    host, guest = await session.open_table()
    host.pushes.clear()
    for _ in range(2):
        await guest.ok("detach")
    await guest.refused("not_allowed", "sync")
    await host.ok("sync")
    require(host.table["seats"][1], "The seat was freed.")
    await host.pushed("presence", connected=[True, False])


async def a_code_moves_a_seat_and_works_once(session: CheckSession) -> None:
    _, guest = await session.started_table()
    offer, new = await guest.ok("transfer"), await session.player(name="Other")
    require(offer["expires"] > (await guest.ok("ping"))["time"], "The code has expired already.")
    claimed = await new.ok("claim", code=offer["code"])
    require((claimed["table"], claimed["seat"]) == (guest.code, 1), "It gave another seat.")
    require(same(new.view["private"], guest.view["private"]), "`private` is not that seat's.")
    require(new.table["seats"][1]["name"] == "Conform", "The seat did not keep its name.")
    await guest.pushed("detached", reason="moved")
    await guest.refused("not_found", "claim", code=offer["code"])


async def everyone_is_led_to_one_new_table(session: CheckSession) -> None:
    await (await session.started_table())[0].refused("not_allowed", "rematch")
    host, guest = await finished_table(session)
    first = await guest.ok("rematch")
    require(first["table"] == guest.code != host.code, "It did not lead to a new table.")
    require((first["seat"], guest.table["host"]) == (1, 1), "The asker is not host in their seat.")
    require(guest.table["status"] == "open" and all(guest.table["seats"]), "A seat is not kept.")
    await host.until(lambda: host.table["rematch"] == guest.code, "`table.rematch` is not set.")
    second = await host.ok("rematch")
    require((second["table"], second["seat"]) == (guest.code, 0), "The second went elsewhere.")


async def seats_are_swapped_and_the_host_moves_with_theirs(session: CheckSession) -> None:
    host, guest = players = await session.open_table()
    await guest.refused("not_allowed", "swap_seats", seat=1, to=0)
    await guest.refused("not_allowed", "shuffle_seats")
    await host.ok("swap_seats", seat=0, to=1)
    await caught_up(players)
    guest.heard("seats_swapped")
    require([it.view["you"] for it in players] == [1, 0], "The patch did not set `you`.")
    require(guest.table["host"] == 1, "The host's role did not move with its person.")
    await host.ok("shuffle_seats")
    await caught_up(players)
    require({it.view["you"] for it in players} == {0, 1}, "A shuffle left two in one seat.")
    await guest.check_view()
    await host.ok("start")
    await host.refused("not_allowed", "swap_seats", seat=0, to=1)


async def an_invitation_can_be_declined(session: CheckSession) -> None:
    host, guest = await finished_table(session)
    if not host.has("rematch"):
        raise DoesNotApply("It needs `rematch` to invite anyone.")
    await host.ok("rematch")
    require(host.table.get("invited") == [1], "`table.invited` lacks the seat.")
    await guest.ok("decline", table=host.code)
    await host.ok("sync")
    require(host.table["seats"][1] is None, "Declining did not free the seat.")
    host.heard("stayed_away")


async def a_seat_changes_hands_by_agreement_and_can_be_taken_back(session: CheckSession) -> None:
    host, guest = await session.started_table()
    code, asker = host.code, await session.spectator(host.code)
    await _hang_up(guest, seen_by=host)
    # An address may ask for a seat only now and then, so one proposal has to show everything.
    number = (await asker.ok("propose", kind="seat", seat=1))["proposal"]
    require(asker.view["you"] is None, "The seat was given before anyone agreed.")
    require(asker.table["proposal"]["needed"] == [0], "The host is not asked.")
    await host.ok("vote", proposal=number, agree=True)
    require([it["seat"] for it in host.table["takeovers"]] == [1], "The takeover is not shown.")
    await host.refused("not_found", "vote", proposal=number, agree=True)
    await asker.until(lambda: asker.view["you"] == 1, "The asker did not get the seat.")
    back = await session.player(token=guest.greeting["token"])
    await _only_looks_on(back, code)
    require((await back.ok("join", table=code))["seat"] == 1, "The seat can't be taken back.")
    await asker.pushed("detached", table=code)


async def resuming_can_leave_a_seat_with_its_bot(session: CheckSession) -> None:
    host, guest = await session.started_table()
    own = await guest.ok("join", table=host.code, take_back=False)
    require(own["seat"] == 1, "`take_back: false` kept a player from a seat that was still theirs.")
    await guest.ok("leave")
    await _only_looks_on(guest, host.code)
    require(guest.table["seats"][1]["bot"] is True, "The bot lost the seat.")


async def _only_looks_on(probe: Probe, code: str) -> None:
    reply = await probe.ok("join", table=code, take_back=False)
    require((reply["seat"], reply.get("held")) == (None, 1), f"`take_back: false` got {reply}.")
    require(probe.view["private"] is None, "A seat that is only `held` shows its `private`.")


async def _hang_up(guest: Probe, seen_by: Probe) -> None:
    await seen_by.ok("ping")
    seen_by.pushes.clear()
    await guest.socket.close()
    await seen_by.pushed("presence", connected=[True, False])


CHECKS = {
    "detach": [getting_up_keeps_the_seat],
    "hosting": [
        the_host_alone_frees_seats_and_closes_the_table,
        the_host_seats_a_bot_for_the_absent_and_ends_the_game,
    ],
    "proposals": [
        a_seat_changes_hands_by_agreement_and_can_be_taken_back,
        resuming_can_leave_a_seat_with_its_bot,
    ],
    "rematch": [everyone_is_led_to_one_new_table],
    "seating": [seats_are_swapped_and_the_host_moves_with_theirs, an_invitation_can_be_declined],
    "transfer": [a_code_moves_a_seat_and_works_once],
}
