"""Whole games in Firefox and in WebKit, through WebDriver: `make test-engines`."""

import asyncio
import json
import shutil
from pathlib import Path
from random import Random

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tableside_server.kit.registry import installed_games
from tests.support.tapping import SIGHT, viewport
from tests.support.tools import needs

# Selenium's own driver for WebKit calls something that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

# These browsers have no fake clock, so the page's guard against double taps is waited out.
SETTLE_SECONDS = 0.42


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = needs(shutil.which("firefox-esr"), "Firefox")
    program = needs(shutil.which("geckodriver"), "geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(program))


def webkit():
    program = needs(shutil.which("WebKitWebDriver"), "WebKit's driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program))


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        yield started


def open_table(driver, served, peer):
    driver.get(f"http://{served.url}/")
    saved = json.dumps({"name": "Ann", "tokens": [peer.token], "lang": "en"})
    driver.execute_script("localStorage.tableside = arguments[0]", saved)
    driver.get(f"http://{served.url}/?fresh#{peer.table['code']}")
    driver.execute_script(SIGHT.read_text("utf-8"))
    # A desktop window can't be as narrow as a phone, so the page is given a phone's box instead.
    driver.set_window_size(700, 1000)
    box = {side: f"{pixels}px" for side, pixels in viewport("phone").items()}
    driver.execute_script("Object.assign(document.body.style, arguments[0])", box)


def tap(driver, control):
    actions = ActionBuilder(driver, duration=0)
    actions.pointer_action.move_to_location(int(control["x"]), int(control["y"])).click()
    actions.perform()


@pytest.mark.parametrize("game", installed_games())
async def test_a_whole_game(served, driver, use_seed, tmp_path, game):
    use_seed(1)
    (ann,) = await served.started_table(game, 2, people=1, hints=True)
    await asyncio.to_thread(open_table, driver, served, ann)
    rng, checked, action = Random(1), None, None

    def run(script, *args):
        return asyncio.to_thread(driver.execute_script, f"return {script}", *args)

    while not ann.table["result"]:
        await asyncio.sleep(SETTLE_SECONDS)
        await ann.catch_up()
        cards = await run("controlsInSight('.moment .main')")
        controls = cards or await run("controlsInSight('.my-turn [data-actions]')")
        if controls and not cards and 0 in ann.table["waiting"] and checked != ann.prompt["id"]:
            checked, action = ann.prompt["id"], (await ann.ok("hint"))["move"]["action"]
            actions = [move["action"] for move in ann.prompt["moves"]]
            await asyncio.to_thread(driver.save_screenshot, tmp_path / f"{ann.prompt['key']}.png")
            assert await run("faults(...arguments)", actions, 2) == []
        if controls:
            fitting = [each for each in controls if action in each["actions"]]
            await asyncio.to_thread(tap, driver, rng.choice(fitting or controls))
    assert ann.seq > 30
