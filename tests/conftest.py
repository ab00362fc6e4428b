import gc
import os
import signal

import pytest
import structlog
from hypothesis import settings
from playwright.async_api import async_playwright

from tableside_client.language import set_language
from tableside_server.handlers import new_tables
from tests.support.browser import FLAGS, PHONE, Phone, chromium
from tests.support.playing import seed
from tests.support.postgres import PostgresServer
from tests.support.processes import Processes
from tests.support.served import Served

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    # One to spare, since a test that waits for another process leaves its core idle.
    return min(os.cpu_count() + 1, 8)


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands that tests interrupt would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The collector would otherwise walk every imported module, again and again.
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the real user's games or tokens."""
    for variable in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("FORCE_COLOR", "COLUMNS", *(n for n in os.environ if "TABLESIDE_" in n)):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever the developer's locale, and whatever the last test switched to."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(variable, "C.UTF-8")
    set_language("en")


@pytest.fixture
def logs():
    with structlog.testing.capture_logs() as captured:
        yield captured


@pytest.fixture
async def served(tmp_path, logs):
    async with Served(tmp_path / "served") as server:
        yield server


@pytest.fixture
async def processes(tmp_path):
    started = Processes(tmp_path)
    yield started
    await started.end_all()


@pytest.fixture
def use_seed(monkeypatch):
    """Call it with a number, and the tables made from then on are all dealt alike."""
    return lambda number: monkeypatch.setattr(new_tables, "new_seed", lambda: seed(number))


@pytest.fixture
async def phones(served):
    """Call it for each guest's phone. None of them may log an error."""
    opened = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=FLAGS)

        async def phone(port=None, **options):
            usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
            context = await browser.new_context(**usual | {"locale": "en-GB"} | options)
            opened.append(Phone(await context.new_page(), port or served.port))
            return opened[-1]

        yield phone
        await browser.close()
    assert [error for each in opened for error in each.errors] == []


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def database(postgres):
    """The URL of an empty one."""
    return postgres.new_database()
