"""A player who taps the screen's coordinates of what can be seen, and never scrolls."""

import json
from pathlib import Path

SIGHT = Path(__file__).with_name("sight.js")
SIZES = {
    "small": (360, 600),
    "phone": (390, 664),
    "sideways": (750, 342),
    "tablet": (820, 1100),
    "laptop": (1366, 657),
    "tv": (1920, 1080),
}


def viewport(size):
    return dict(zip(("width", "height"), SIZES[size], strict=True))


class Tapper:
    """The phone and the peer are one player, so the peer knows what the page was asked."""

    def __init__(self, phone, peer):
        self.phone, self.page, self.peer = phone, phone.page, peer
        self.pause = phone.pause

    @classmethod
    async def seated(cls, phone, peer, **saved):
        stored = json.dumps(json.dumps({"name": "Ann", "tokens": [peer.token], **saved}))
        await phone.page.add_init_script(f"if (location.host) localStorage.tableside ??= {stored}")
        await phone.page.add_init_script(path=SIGHT)
        await phone.page.clock.install()
        tapper = cls(phone, peer)
        await tapper.open_table()
        return tapper

    async def watch_on_a_tv(self):
        await self.page.add_init_script(path=SIGHT)
        await self.page.goto(f"{self.phone.root}#{self.peer.table['code']}/tv")
        await self.page.wait_for_selector(".zone")

    async def open_table(self):
        await self.page.goto("about:blank")
        await self.page.goto(f"{self.phone.root}#{self.peer.table['code']}")
        await self.page.wait_for_selector(".zone")
        await self.pause()

    async def resize(self, size):
        await self.page.set_viewport_size(viewport(size))
        await self.page.evaluate(
            "new Promise((go) => new ResizeObserver(go).observe(document.body))"
        )

    async def in_sight(self, selector="[data-actions]"):
        return await self.page.evaluate("(it) => controlsInSight(it)", selector)

    async def tap(self, what):
        """Tap a control from `in_sight`, or the first in sight that fits a selector."""
        await self.pause()
        if isinstance(what, str):
            what, *_ = await self.in_sight(what)
        await self.page.touchscreen.tap(what["x"], what["y"])

    async def faults(self, actions=None):
        if actions is None:
            actions = sorted({move["action"] for move in self.peer.prompt["moves"]})
        asked = [actions, len(self.peer.table["seats"])]
        return await self.page.evaluate("(it) => faults(...it)", asked)

    async def next_prompt(self):
        """Wait for a turn or for the end, and clear the cards. Say whether it is a turn."""
        peer = self.peer
        await peer.until(lambda: peer.table["result"] or peer.view["you"] in peer.table["waiting"])
        if peer.table["result"]:
            return False
        await self.page.wait_for_selector(".my-turn [data-actions]")
        while await self.in_sight(".moment .main"):
            await self.tap(".moment .main")
        return True

    async def make_a_move(self, rng, press=None):
        """Mostly the kind of move that a bot would make, so that the game gets somewhere."""
        prompt, peer = self.peer.prompt, self.peer
        advice = (await peer.ask("hint")).get("move")
        action = (advice if advice and rng.random() < 0.8 else rng.choice(prompt["moves"]))[
            "action"
        ]
        for _ in range(60):
            controls = await self.in_sight()
            await peer.catch_up()
            if not peer.prompt or peer.prompt["id"] != prompt["id"]:
                return
            if not controls:
                # A move is on its way, or a card has come up.
                await self.page.keyboard.press("Escape")
                continue
            fitting = [each for each in controls if action in each["actions"]]
            await (press or self.tap)(rng.choice(fitting or controls))
        raise AssertionError(f"No move could be made at {prompt['key']}.")
