"""Whoever played in a release's page is the same player in today's, by the browser's storage."""

import pytest
from playwright.sync_api import sync_playwright

from tests.release.installation import FLAT_OUT, port_of
from tests.release.player import player
from tests.support.browser import FLAGS, HOST, chromium


@pytest.fixture
def browser(installed):
    path = chromium()
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield launched
        launched.close()


def answer(box, text):
    box.fill(text)
    box.press("Enter")


@pytest.mark.parametrize("password", [None, "sesame"], ids=["open_server", "saved_password"])
def test_its_saved_storage_leads_back_to_the_seat(old, new, browser, password):
    flags = [*FLAT_OUT, *[f"--password={password}"] * bool(password)]
    with old.serving(*flags) as address, player(address, "Host", password=password) as host:
        code = host.ok("create", game="story-of-stories", seats=2)["table"]
        link = f"http://{HOST}:{port_of(address)}/t/{code}"
        with browser.new_context(locale="en-GB") as context:
            page = context.new_page()
            page.goto(link)
            answer(page.get_by_role("textbox"), "Ann")
            if password:
                answer(page.locator("input[type=password]"), password)
            host.wait_until(lambda: all(host.table["seats"]))
            # Now the table is full, so a new player could not come to sit in her place.
            host.ok("start")
            storage = context.storage_state()

    # Storage belongs to an origin, so it must be the same port.
    with (
        new.serving(*flags, port=port_of(address)),
        player(address, "Host", token=host.token, password=password) as host,
        browser.new_context(storage_state=storage) as context,
    ):
        host.ok("join", table=code)
        host.wait_until(lambda: host.connected == [True, False])
        context.new_page().goto(link)
        host.wait_until(lambda: host.connected == [True, True])
        assert host.table["seats"][1]["name"] == "Ann"
