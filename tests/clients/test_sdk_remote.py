"""The SDK's devices, held seats and `mine` updates."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from tableside_client import Client, Refused, SignedOut
from tests.clients.test_sdk import cut_under, quick_retries, until  # noqa: F401
from tests.support.proxy import Proxy


@asynccontextmanager
async def replaced_by_a_bot(served, **options):
    """Give Ann, and Bo's client just after a break in which she seated a bot for him."""
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Bo", **options) as bo:
        await bo.join(ann.table["code"])
        await ann.ok("start")
        updates, proxy.target_port = bo.updates(), None
        proxy.cut()
        await ann.until(lambda: ann.pushes("presence")[-1]["connected"] == [True, False])
        await ann.ok("seat_bot", seat=1)
        proxy.target_port = served.port
        await until(updates, "reconnected")
        yield ann, bo, proxy


async def test_reconnecting_leaves_the_seat_with_the_bot_until_it_is_taken_back(served):
    async with replaced_by_a_bot(served, take_back=False) as (_, bo, proxy):
        updates = bo.updates()
        proxy.cut()
        await until(updates, "reconnected")
        assert (bo.held, bo.view["you"], bo.view["table"]["seats"][1]["bot"]) == (1, None, True)
        with pytest.raises(Refused) as refusal:
            await bo.move({"id": 1}, {"action": "lay"})
        assert refusal.value.code == "stale_prompt"
        await bo.take_back()
        assert (bo.held, bo.view["you"], bo.view["table"]["seats"][1]["bot"]) == (None, 1, False)


async def test_a_program_takes_its_seat_back_by_reconnecting(served):
    async with replaced_by_a_bot(served) as (ann, bo, _):
        assert bo.view["you"] == 1
        playing = asyncio.create_task(bo.play(lambda view: view["prompt"]["moves"][0]))
        await ann.until(lambda: ann.events("returned"))
        await ann.ok("leave")
        assert len((await playing)["scores"]) == 2
        assert bo.view["you"] == 1


async def test_a_code_is_sent_once_and_a_signed_out_device_stops(served):
    async with Proxy(served.port) as proxy, Client(served.url, "Ann", device="Laptop") as laptop:
        table = await laptop.create("showdown", 2)
        code = (await laptop.link_device())["code"]
        served.clock.advance(1)
        async with Client(proxy.url, "Ann", device_code=code, device="Phone") as phone:
            devices = (await (await cut_under(proxy, phone.devices(), "down")))["devices"]
            assert [device["device"] for device in devices] == ["Laptop", "Phone"]
            assert phone.seated == [table]
            await laptop.sign_out(devices[1]["id"])
            with pytest.raises(SignedOut, match="signed out"):
                await phone.make_recovery_key()


async def test_a_key_whose_reply_was_lost_is_the_one_that_works(served):
    async with Proxy(served.port) as proxy, Client(proxy.url, "Ann") as ann:
        table = await ann.create("showdown", 2)
        key = await (await cut_under(proxy, ann.make_recovery_key(), "down"))
    async with Client(served.url, "Ann", recovery_key=key) as again:
        assert again.seated == [table]
        await again.delete_identity()
    with pytest.raises(Refused, match="token"):
        await Client(served.url, "Ann", token=again.token).__aenter__()


async def test_mine_updates_go_on_after_a_break_and_a_finished_game_is_listed(served):
    ann, bo = await served.started_table(slow=True)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Bo", token=bo.token) as client:
        await client.follow_mine()
        updates = client.updates()
        proxy.cut()
        await until(updates, "reconnected")
        proposal = (await ann.ok("propose", kind="end"))["proposal"]
        code = (await until(updates, "mine")).code
        await client.join(code)
        await client.vote(proposal, True)
        assert [row["code"] async for row in client.tables(finished=True)] == [ann.table["code"]]


async def test_a_seat_that_is_granted_during_a_break_is_there_afterwards(served):
    ann, bo = await served.started_table(slow=True)
    await served.hang_up(bo)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Cy") as cy:
        await cy.watch(ann.table["code"])
        proposal, updates = await cy.propose("seat", 1), cy.updates()
        proxy.swallow(down=True)
        await ann.ok("vote", proposal=proposal, agree=True)
        proxy.cut()
        assert (await until(updates, "reconnected")).view["you"] == 1
