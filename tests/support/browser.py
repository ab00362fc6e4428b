"""A real Chromium, and a guest's phone in it."""

import json
import shutil
from pathlib import Path

from playwright.async_api import expect

from tests.support.tools import needs

WEB = Path(__file__).parents[2] / "clients" / "tableside_web"
AXE = WEB / "node_modules" / "axe-core" / "axe.min.js"
PHONE, TV = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}

# A name that is not localhost, so the page is no more a secure context than it is on a LAN.
HOST = "table.test"
# A laptop's address before and after a change. The browser sends both to loopback.
OLD_ADDRESS, NEW_ADDRESS = "192.168.77.1", "192.168.77.2"
_MAPPED = ", ".join(f"MAP {it} 127.0.0.1" for it in (HOST, "localhost", OLD_ADDRESS, NEW_ADDRESS))
FLAGS = [
    f"--host-resolver-rules={_MAPPED}, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]

expect.set_options(timeout=30_000)


def chromium():
    return needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")


class Phone:
    def __init__(self, page, port):
        self.page = page
        self.root = f"http://{HOST}:{port}/"
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    async def arrive(self, name, path=""):
        await self.page.clock.install()
        await self.page.goto(self.root + path)
        await self.page.locator(".welcome input").fill(name)
        await self.page.keyboard.press("Enter")

    async def arrive_as(self, peer, path="", **saved):
        """Open the page with a peer's token, stored as the first release stored it."""
        stored = {"name": peer.requests[0]["name"], "tokens": [peer.token], **saved}
        script = f"if (location.host) localStorage.tableside ??= {json.dumps(json.dumps(stored))}"
        await self.page.add_init_script(script)
        await self.page.clock.install()
        await self.page.goto(self.root + path)

    def make_secure(self):
        """Browsers trust localhost as they do https."""
        self.root = self.root.replace(HOST, "localhost")

    async def saved(self):
        return json.loads(await self.page.evaluate("localStorage.tableside"))

    async def set_visibility(self, state):
        """A headless browser never hides a tab, so the page is told that it has."""
        await self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "visibilityState", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            state,
        )

    def forgive_reconnecting(self):
        """The browser itself logs each try to connect while the server is down."""
        self.errors[:] = [error for error in self.errors if "WebSocket connection" not in error]

    async def pause(self):
        """Let the time pass that a person takes between two deliberate taps."""
        await self.page.clock.fast_forward(450)

    async def press(self, label):
        await self.pause()
        await self.page.get_by_role("button", name=label, exact=True).last.click()

    async def menu(self, label):
        await self.press("Menu")
        await self.press(label)

    async def logs(self, text):
        await expect(self.page.locator("[data-log]")).to_contain_text(text)

    async def say(self, text):
        if not await self.page.get_by_label("Say something").is_visible():
            await self.page.locator(".for-log").click()
        await self.page.get_by_label("Say something").fill(text)
        await self.press("Send")

    async def shows(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).last).to_be_visible()

    async def choose_first(self):
        """Make a move with the dock's buttons alone."""
        log = self.page.locator(".log p")
        await self.page.wait_for_selector(".dock .offer")
        before = await log.count()
        while await log.count() == before:
            await self.pause()
            await self.page.locator(".dock .offer").first.click()
            await self.page.wait_for_function(
                """(before) => document.querySelectorAll(".log p").length > before
                    || document.querySelector(".dock .offer")""",
                arg=before,
            )

    async def serious_violations(self):
        await self.page.evaluate(needs(AXE.exists() and AXE, "axe-core").read_text("utf-8"))
        found = await self.page.evaluate("axe.run(document, {preload: false})")
        return [
            (violation["id"], node["html"][:150], node["failureSummary"][:250])
            for violation in found["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"][:3]
        ]
