"""A real Chromium, and a guest's phone in it."""

import shutil
from pathlib import Path

from playwright.async_api import expect

from tests.support.tools import needs

WEB = Path(__file__).parents[2] / "clients" / "tableside_web"
AXE = WEB / "node_modules" / "axe-core" / "axe.min.js"
PHONE, TV = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}

# A name that is not localhost, so the page is no more a secure context than it is on a LAN.
HOST = "table.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]
PLAYABLE = ".lit, .offer"

expect.set_options(timeout=30_000)


def chromium():
    return needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")


class Phone:
    def __init__(self, page, port):
        self.page = page
        self.root = f"http://{HOST}:{port}/"
        self.errors = []
        self.touches = 0
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    async def arrive(self, name, path=""):
        await self.page.goto(self.root + path)
        await self.page.locator(".welcome input").fill(name)
        await self.page.keyboard.press("Enter")

    async def press(self, label):
        await self.page.get_by_role("button", name=label, exact=True).last.click()

    async def menu(self, label):
        await self.press("Menu")
        await self.press(label)

    async def say(self, text):
        await self.page.get_by_label("Say something").fill(text)
        await self.press("Send")

    async def shows(self, text):
        await expect(self.page.get_by_text(text).last).to_be_visible()

    async def touch_something(self, rng):
        """One tap on what is lit, or on a button. False once the game is over."""
        options = await self.page.wait_for_function(
            """(playable) => document.querySelector(".scores") ? ["over"]
                : document.querySelector(".my-turn") && document.querySelector(playable)
                && [...document.querySelectorAll(playable)].map((each) => each.className)""",
            arg=PLAYABLE,
            polling=10,
        )
        if (looks := await options.json_value()) == ["over"]:
            return False
        # Buttons mostly, where there are any, or a turn might never be ended.
        buttons = [index for index, look in enumerate(looks) if "offer" in look]
        index = rng.choice(buttons if buttons and rng.random() < 0.5 else range(len(looks)))
        spot = await self.page.evaluate(
            """([playable, index]) => {
                const target = document.querySelectorAll(playable)[index];
                if (!target) return null;
                target.scrollIntoView({block: "center"});
                const box = target.getBoundingClientRect();
                const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
                const wide = [document.documentElement, document.querySelector(".scroll")]
                    .some((part) => part.scrollWidth > innerWidth);
                return {x, y, wide, covered: !target.contains(document.elementFromPoint(x, y))};
            }""",
            [PLAYABLE, index],
        )
        if spot:
            assert not spot["covered"], f"{looks[index]} can't be touched"
            assert not spot["wide"], "the page scrolls sideways"
            await self.page.touchscreen.tap(spot["x"], spot["y"])
            self.touches += "lit" in looks[index].split()
        return True

    async def serious_violations(self):
        await self.page.evaluate(needs(AXE.exists() and AXE, "axe-core").read_text("utf-8"))
        found = await self.page.evaluate("axe.run(document, {preload: false})")
        return [
            (violation["id"], node["html"][:150], node["failureSummary"][:250])
            for violation in found["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"][:3]
        ]
