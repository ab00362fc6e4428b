"""Three friends play two slow games at once, looking in once a day."""

from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from tests.support.days import DAY, beat_hourly, pass_hours
from tests.support.served import Served
from tests.support.webhook import Webhook


@dataclass
class Friend:
    name: str
    token: str | None = None

    @asynccontextmanager
    async def looking_in(self, served, **fields):
        peer = await served.player(self.name, token=self.token, **fields)
        self.token = peer.token
        yield peer
        await peer.ok("detach")
        await peer.socket.close()
        served.peers.remove(peer)


async def play_what_waits(peer, rng, moves):
    """Go by the list alone, as the home page does."""
    for row in (await peer.ok("tables", mine=True))["tables"]:
        if row["you"] in row["waiting"]:
            assert (await peer.ok("join", table=row["code"], take_back=False))["seat"] == row["you"]
            while row["you"] in peer.table["waiting"]:
                answer = peer.answer(rng.randrange(len(peer.prompt["moves"])))
                moves[row["code"], (await peer.ok("move", **answer))["seq"]] = answer["move"]


async def whole_history(peer):
    steps, after = [], -1
    while after is not None:
        page = await peer.ok("history", everything=True, after=after)
        steps, after = steps + page["steps"], page["next"]
    return steps


async def test_a_lost_phone_a_missed_deadline_and_a_restart(tmp_path, logs, monkeypatch, use_seed):
    beat_hourly(monkeypatch)
    use_seed(1)
    rng, moves, codes = Random(1), {}, []
    friends = ann, bo, cy = Friend("Ann"), Friend("Bo"), Friend("Cy")
    async with Webhook() as hook, Served(tmp_path) as served:
        await served.restart(notify_hosts=(hook.host,))
        for host, game in [(ann, "story-of-stories"), (bo, "petrichor")]:
            async with host.looking_in(served) as peer:
                terms = {"slow": True, "auto_start": True, "clock": 2 * DAY}
                codes.append((await peer.ok("create", game=game, seats=3, **terms))["table"])
        await pass_hours(48, served)
        for friend in friends:
            async with friend.looking_in(served) as peer:
                await peer.ok("notify", webhook=hook.url(f"/{friend.name}"))
                for code in codes:
                    await peer.ok("join", table=code)
                key = (await peer.ok("make_recovery_key"))["key"]

        for day in range(2, 21):
            if day == 5:  # Cy's phone is lost, and she has kept her key.
                cy.token = None
                async with cy.looking_in(served, recovery_key=key) as peer:
                    lost, _ = (await peer.ok("devices"))["devices"]
                    await peer.ok("sign_out", device=lost["id"])
            if day == 12:
                await served.restart()
            there = [ann, cy] if day in (8, 9, 10) else friends  # Bo is at sea.
            for friend in there * (1 if day < 14 else 8):
                async with friend.looking_in(served) as peer:
                    await play_what_waits(peer, rng, moves)
            await pass_hours(24, served)
            assert not served.rooms

        async with cy.looking_in(served) as peer:
            assert (await peer.ok("tables", mine=True))["tables"] == []
            rows = (await peer.ok("tables", mine=True, finished=True))["tables"]
            assert {row["code"] for row in rows if row["result"]["winners"]} == set(codes)
            for row, host in zip(
                sorted(rows, key=lambda it: codes.index(it["code"])), "AB", strict=True
            ):
                await peer.ok("join", table=row["code"])
                assert peer.table["seats"][peer.table["host"]]["name"][0] == host
                late = Counter()
                for step in await whole_history(peer):
                    if step["events"] and step["events"][0]["event"] == "timed_out":
                        late[peer.table["seats"][step["seat"]]["name"]] += 1
                    elif step.get("move"):
                        assert moves.pop((row["code"], step["seq"])) == step["move"]
                assert late.keys() == {"Bo"}
        assert not moves
        for friend in friends:
            told = Counter(message["kind"] for message in hook.sent_to(f"/{friend.name}"))
            assert told["turn"] >= 10
            assert bool(told["reminder"]) == (friend is bo)
            assert {message["table"] for message in hook.sent_to(f"/{friend.name}")} == set(codes)
    assert [line for line in logs if line["log_level"] != "info"] == []
