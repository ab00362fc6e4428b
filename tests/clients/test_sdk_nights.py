"""The SDK at a game night."""

import pytest

from tableside_client import Client, Refused
from tableside_protocol import patched
from tableside_server.commands.local_network import set_lan_address
from tests.clients.test_sdk import quick_retries, until  # noqa: F401
from tests.support.proxy import Proxy


async def test_a_night_is_planned_played_and_exported(served):
    async with Client(served.url, "Ann") as ann, Client(served.url, "Bo") as bo:
        with pytest.raises(Refused, match="not at a game night"):
            await ann.plan_tables()
        code = await ann.create_night("Friday")
        await ann.set_guest(status="here")
        await bo.attend(code)
        (table,) = await ann.set_tables([{"game": "showdown", "guests": [ann.guest, bo.guest]}])
        await bo.join(table)
        await ann.run_table(table, "start")
        updates = ann.updates()
        await bo.request("sync")
        await bo.resign()
        while not ann.night["standings"]:
            await until(updates, "night")
        assert ann.night["standings"][bo.guest]["resigned"] == 1
        assert "Bo" in (await ann.export_night("standings.csv"))["text"]
        assert [night["code"] for night in await bo.nights()] == [code]
        await bo.unfollow_night()
        assert (bo.night, bo.guest) == (None, None)


async def test_a_screen_attends_again_as_a_screen_and_a_banned_guest_does_not(served):
    async with (
        Proxy(served.port) as proxy,
        Client(served.url, "Ann") as ann,
        Client(proxy.url, "TV") as tv,
        Client(proxy.url, "Bo") as bo,
    ):
        code = await ann.create_night("Friday")
        await tv.attend(code, screen=True)
        banned = await bo.attend(code)
        following, proxy.target_port = [tv.updates(), bo.updates()], None
        proxy.cut()
        await ann.set_night(announcement="Pizza")
        await ann.set_guest(banned, status="banned")
        proxy.target_port = served.port
        for updates in following:
            await until(updates, "reconnected")
        assert tv.night["announcement"]["text"] == "Pizza"
        assert (tv.night["guests"][tv.guest]["status"], bo.night) == ("screen", None)


async def test_a_night_patch_that_does_not_fit_brings_the_whole_view(served):
    async with Client(served.url, "Ann") as ann:
        await ann.create_night("Friday")
        ann.night, updates = patched(ann.night, [[["tables"]]]), ann.updates()
        await ann.set_tables([{"game": "showdown", "guests": [ann.guest], "bots": 1}])
        await until(updates, "reconnected")
        assert len(ann.night["tables"]) == 1


async def test_the_servers_new_address_is_taken(served):
    async with Client(served.url, "Ann") as ann:
        updates = ann.updates()
        await set_lan_address(served.app.services, "http://new.invalid:8765/")
        await until(updates, "address")
        assert ann.guest_url == "http://new.invalid:8765/"
