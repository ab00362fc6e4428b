"""Fourteen guests, two rounds of four games, and a real server process that is killed."""

from collections import defaultdict
from fractions import Fraction
from math import floor
from random import Random

from playwright.async_api import expect

from tableside_server.kit.registry import installed_games
from tests.support.browser import TV
from tests.support.nights import GUESTS
from tests.support.peer import Peer, catch_up
from tests.support.tapping import SIGHT, Tapper, viewport

TAPS_IN_A_GAME = 3


class Evening:
    """A guest in a browser taps their first moves. A peer with their token makes the rest."""

    def __init__(self, port, phones):
        self.port, self.phones, self.rng = port, phones, Random(1)
        self.peers, self.browsers, self.taps = {}, {}, defaultdict(int)
        self.companies = {}
        """By a table's code, these are its people's names in seat order."""

    async def connect(self, name, token=None):
        self.peers[name] = peer = await Peer.open(self.port)
        await peer.hello(name, token=token)
        return peer

    async def arrive(self, name, in_a_browser=False):
        token = None
        if in_a_browser:
            phone = self.browsers[name] = await self.phones(self.port, viewport=viewport("phone"))
            await phone.page.add_init_script(path=SIGHT)
            await phone.arrive(name, f"#{self.night}")
            await phone.page.wait_for_selector(".wish")
            (token,) = (await phone.saved())["tokens"]
        await (await self.connect(name, token)).ok("attend", night=self.night)

    async def organise(self, request, **fields):
        return await self.peers["Olga"].ok(request, night=self.night, **fields)

    async def begin_round(self):
        plans = []
        while len(plans) != 4 or len(plans[0]["guests"]) > 4:
            plans = (await self.organise("plan_tables"))["tables"]
        for plan, game in zip(plans, self.rng.sample(sorted(installed_games()), 4), strict=True):
            plan["game"] = game
        codes = (await self.organise("set_tables", tables=plans))["codes"]
        names = {peer.guest: name for name, peer in self.peers.items()}
        for code, plan in zip(codes, plans, strict=True):
            self.companies[code] = [names[guest] for guest in plan["guests"]]
            for name in self.companies[code]:
                await self.answer_call(name, code)
            await self.peers[self.companies[code][0]].ok("start")
        return codes

    async def answer_call(self, name, code):
        if phone := self.browsers.get(name):
            await phone.press("Go")
            await phone.page.wait_for_selector(".open-table, .zone")
        await self.peers[name].ok("join", table=code)

    async def play(self, code, moves=10_000):
        for _ in range(moves):
            names = [name for name in self.companies[code] if name in self.peers]
            await catch_up(company := [self.peers[name] for name in names])
            while not (company[0].table["result"] or self._waited_for(company)):
                await company[0].receive()
                await catch_up(company)
            if company[0].table["result"]:
                return
            await self._move(code, names[company.index(self._waited_for(company)[0])])

    def _waited_for(self, company):
        return [it for it in company if it.prompt and it.view["you"] in it.table["waiting"]]

    async def _move(self, code, name):
        peer = self.peers[name]
        if name in self.browsers and self.taps[code, name] < TAPS_IN_A_GAME:
            self.taps[code, name] += 1
            tapper = Tapper(self.browsers[name], peer)
            await tapper.next_prompt()
            await tapper.make_a_move(self.rng)
        else:  # A bot may be quicker to a prompt that several share.
            reply = await peer.ask(
                "move", **peer.answer(self.rng.randrange(len(peer.prompt["moves"])))
            )
            assert reply.get("code") in (None, "stale_prompt")

    async def come_back(self, codes):
        for name, old in list(self.peers.items()):
            old.socket.transport.abort()
            await (await self.connect(name, old.token)).ok("attend", night=self.night)
        for code in codes:
            for name in self.peers.keys() & self.companies[code]:
                await self.peers[name].ok("join", table=code)


async def counted_separately(evening):
    """Work the ratings out from each table's own result, by the rule as the manual words it."""
    points, olga = defaultdict(list), evening.peers["Olga"]
    for code, names in evening.companies.items():
        await olga.ok("watch", table=code)
        result = olga.table["result"]
        resigned = result.get("resigned", [])
        marks = [
            float("-inf")
            if seat in resigned
            else float("inf")
            if seat in result["winners"]
            else score
            for seat, score in enumerate(result["scores"][: len(names)])
        ]
        for seat, (name, mark) in enumerate(zip(names, marks, strict=True)):
            beaten = sum(mark > other for other in marks) + Fraction(marks.count(mark) - 1, 2)
            share = round(100 * beaten / (len(names) - 1))
            together = 75 if result["winners"] else 25
            earned = together if olga.table["game"] == "hiizuru" else share
            points[name].append(0 if seat in resigned else earned)
    averages = {name: Fraction(sum(own) + 50, len(own) + 1) for name, own in points.items()}
    return {name: (floor(it + Fraction(1, 2)), len(points[name])) for name, it in averages.items()}


async def test_two_rounds_with_a_latecomer_a_leaver_a_dead_phone_and_a_kill(processes, phones):
    server, port = await processes.serve("--no-rate-limits")
    evening = Evening(port, phones)
    olga = await evening.connect("Olga")
    evening.night = (await olga.ok("create_night", name="Friday club"))["night"]
    await evening.organise("attend")
    tv = await phones(port, viewport=TV)
    await tv.page.goto(f"{tv.root}#{evening.night}/tv")
    for name in GUESTS[:13]:
        await evening.arrive(name, in_a_browser=name in ("Ann", "Bo"))

    first = await evening.begin_round()
    for code in first:
        await evening.play(code, moves=20)
    await evening.arrive("Nia", in_a_browser=True)
    await evening.browsers["Nia"].shows("You are free")

    await evening.browsers["Bo"].page.close()
    await evening.peers["Bo"].socket.close()
    bo, borrowed = evening.peers["Bo"].guest, await phones(port, viewport=viewport("phone"))
    evening.browsers["Bo"] = borrowed
    await borrowed.page.add_init_script(path=SIGHT)
    await borrowed.arrive("Bo", f"#{evening.night}")
    await borrowed.press("Yes, that's me")
    await olga.until(lambda: any(it["claims"] for it in olga.night["guests"].values()))
    (claimant,) = (key for key, it in olga.night["guests"].items() if it["claims"] == bo)
    await evening.organise("set_guest", guest=claimant, same_as=bo)
    peer = await evening.connect("Bo", *(await borrowed.saved())["tokens"])
    await peer.ok("attend", night=evening.night)
    await evening.answer_call("Bo", next(it for it in first if "Bo" in evening.companies[it]))
    for code in first:
        await evening.play(code)

    second = await evening.begin_round()
    assert sum(len(evening.companies[code]) for code in second) == 14
    for code in second:
        await evening.play(code, moves=20)
    await evening.play(second[0])
    leaver, loser = (
        next(name for name in evening.companies[code] if name not in evening.browsers)
        for code in second[1:3]
    )
    await evening.peers[leaver].ok("set_guest", night=evening.night, status="gone")
    await evening.peers.pop(leaver).socket.close()
    server.kill()
    await server.wait()
    await processes.serve("--no-rate-limits", port=port)
    await evening.come_back(second)
    await evening.peers[loser].ok("resign")
    for code in second:
        await evening.play(code)

    expected = await counted_separately(evening)
    night = evening.peers["Olga"].night
    shown = {night["guests"][key]["label"]: it for key, it in night["standings"].items()}
    assert {name: (it["rating"], it["games"]) for name, it in shown.items()} == expected
    assert (len(expected), expected["Nia"][1], shown[loser]["resigned"]) == (14, 1, 1)
    best = max(rating for rating, _ in expected.values())
    await expect(tv.page.locator(".tv-rank").first).to_contain_text(str(best))
    for phone in (tv, *evening.browsers.values()):
        phone.forgive_reconnecting()
    for peer in evening.peers.values():
        await peer.socket.close()
