"""The JavaScript SDK's client, against a real server."""

import json

from tableside_client.address import Address
from tests.support.javascript import PACKAGE, Script
from tests.support.nights import open_night
from tests.support.parley import PARLEY
from tests.support.proxy import Proxy
from tests.support.tools import free_port


def test_its_copy_of_the_declarations_is_not_stale():
    def files(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    published = PACKAGE.parents[1] / "protocol/schema/types"
    assert files(PACKAGE / "types/generated") == files(published), "Run: make schema"


async def test_it_reads_addresses_as_python_does_and_says_when_nobody_answers(processes):
    typed = [
        *["host", " Host:80 ", "\uff48ost：9000", "::1", "[::1]:9", "http://host/"],
        *["https://host/games/t/ABC234", "ws://host:1/ws", "host:9/#ABC234/tv", "host/games"],
    ]
    expected = [
        {
            "websocket": it.websocket.replace(":80/", "/").replace(":443/", "/"),
            "table": it.table,
        }
        for it in map(Address.parse, typed)
    ]
    source = f"""
        const {{ parseAddress }} = await import("{(PACKAGE / "sdk/address.js").as_uri()}");
        tell({json.dumps(typed)}.map(parseAddress));
        for (const bad of ["", "a b", "ftp://host", "host:port", undefined])
          assert.throws(() => parseAddress(bad), {{ code: "bad_request" }});
        await assert.rejects(Client.connect(url, "Jo"), {{ code: "offline", message: /REFUSED/ }});
    """
    script = await Script.start(processes, source, f"127.0.0.1:{free_port()}")
    assert await script.told() == expected
    await script.exits()


async def test_it_plays_a_game_and_tells_each_change(served, processes):
    source = """
        const client = await Client.connect(url, "Jo");
        await assert.rejects(client.join("AAAAAA"), { name: "Refusal", code: "not_found" });
        await assert.rejects(client.play(() => null), { code: "not_allowed" });
        // These take each of the longer forms of a frame.
        await assert.rejects(client.say("x".repeat(60000)), { code: "bad_request" });
        await assert.rejects(client.say("x".repeat(70000)), { message: /too long to send/ });
        assert.ok(JSON.stringify(await client.describe("cryptic-nature")).length > 2 ** 16);

        const table = await client.create("showdown", 2);
        assert.deepEqual((await client.tables({ mine: true })).map((it) => it.code), [table]);
        const updates = client.updates();
        await client.addBot();
        await client.start();
        await client.say("雨 🌧");
        assert.equal(client.chat[0].text, "雨 🌧");
        assert.equal((await until(updates, "snapshot")).view.table.seats[1], null);
        const { events } = await until(updates, "patch");
        assert.match((await client.texts()).event(events[0]), /^Bot 1 /);

        const { id, moves } = client.view.prompt;
        await assert.rejects(client.play(() => ({ action: "win" })), { code: "illegal_move" });
        await assert.rejects(client.play(() => null), { code: "illegal_move" });
        assert.ok((await client.move(id, moves[0])) > 0);
        tell(await client.play(async (view) => view.prompt.moves.pop()));
        client.close();
        for await (const _ of updates);
        await assert.rejects(client.games(), { code: "closed" });
    """
    script = await Script.start(processes, source, served.url)
    assert len((await script.told())["scores"]) == 2
    await script.exits()


async def test_after_a_break_it_resends_once_and_follows_all_that_it_did(served, processes):
    night, olga, _ = await open_night(served, 0)
    source = """
        const client = await Client.connect(url, "Jo");
        await client.attend(code);
        await client.request("lobby", { follow: true });
        const updates = client.updates();
        tell("ready");
        await goAhead();
        await client.create("showdown", 2, { listed: false });
        await until(updates, "reconnecting");
        await until(updates, "reconnected");
        tell((await client.tables({ mine: true })).length);
        await until(updates, "lobby");
        tell(client.night.name);
        await goAhead();
        const waiting = assert.rejects(client.games(), { code: "closed" });
        await until(updates, "reconnecting");
        client.close();
        await waiting;
    """
    async with Proxy(served.port) as proxy:
        script = await Script.start(processes, source, proxy.url, night)
        await script.told()
        proxy.swallow(down=True)
        script.go_ahead()
        await proxy.swallowed.wait()
        proxy.cut()
        assert await script.told() == 1
        await olga.ok("set_night", night=night, name="Saturday club")
        await served.settle()
        await olga.ok("create", game="showdown", seats=2)
        assert await script.told() == "Saturday club"
        proxy.target_port = None
        proxy.cut()
        script.go_ahead()
        await script.exits()


async def test_it_stops_for_good_when_its_device_is_signed_out(served, processes):
    ann = await served.player()
    source = """
        const client = await Client.connect(url, "Ann", { deviceCode: code });
        const updates = client.updates();
        tell("linked");
        await assert.rejects(updates.next(), { code: "signed_out" });
        await assert.rejects(client.games(), { code: "signed_out" });
    """
    script = await Script.start(
        processes, source, served.url, (await ann.ok("link_device"))["code"]
    )
    await script.told()
    await ann.post("delete_identity")
    await script.exits()


async def test_it_chooses_a_team_talks_to_it_and_fills_in_open_answers(served, processes):
    served.games["parley"] = PARLEY
    source = """
        const [jo, al] = [await Client.connect(url, "Jo"), await Client.connect(url, "Al")];
        await al.join(await jo.create("parley", 2));
        await al.setTeam("red");
        await jo.setTeam("blue", 0);
        await jo.start();
        await jo.say("Psst", { team: true });
        await al.say("Hello");
        assert.deepEqual([jo.chat[0].team, al.chat.map((it) => it.text)], ["blue", ["Hello"]]);
        for (const wrong of [{ action: "ready", word: "x" }, { action: "suggest" }])
          await assert.rejects(jo.play(() => wrong), { message: /not one of the prompt's/ });
        await assert.rejects(jo.play(() => ({ action: "suggest", word: "war" })), /Nobody may/);
        const bids = (amount) => ({ prompt }) =>
          prompt.open.amount ? { ...prompt.moves[0], amount } : prompt.default;
        const [result] = await Promise.all([jo.play(bids(4321)), al.play(bids(7))]);
        tell(result);
        jo.close();
        al.close();
    """
    script = await Script.start(processes, source, served.url)
    assert await script.told() == {"winners": [0], "scores": [4321, 7], "teams": ["blue"]}
    await script.exits()
