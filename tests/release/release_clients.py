"""Programs of a release, and programs written against it, work with today's server and SDK."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.release.comparing import assert_shows_scores
from tests.release.installation import ALWAYS_FIRST, PROGRAMS
from tests.release.player import play_to_the_end, player
from tests.support.tools import needs, node


@pytest.fixture(params=["old", "new"], ids=["its_sdk", "todays_sdk"])
def sdk(request, installed):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def javascript_example(release, installed):
    needs(shutil.which("npm"), "npm")
    release.install_node_modules(release.source / "clients/examples")
    return node(release.source / "clients/examples/client.js")


def play_against(address, game, guest):
    """Hosts a game for `guest(code)`. Returns what that printed, and the finished table."""
    with ThreadPoolExecutor() as pool, player(address, "Host") as host:
        code = host.ok("create", game=game, seats=2)["table"]
        printed = pool.submit(guest, code)
        try:
            host.wait_until(lambda: all(host.table["seats"]))
            host.ok("start")
            play_to_the_end([host], Random(game))
        except TimeoutError:
            printed.result()  # If the guest has crashed, that says more than the silence does.
            raise
        # A bot that stood in for the guest would have finished the game too.
        assert not host.table["seats"][1]["bot"]
        return printed.result(), host.table


def scores_line(table):
    return f"Scores: {' '.join(map(str, table['result']['scores']))}\n"


def assert_all_passed(printed):
    assert re.fullmatch(r"[1-9]\d* passed, 0 failed", printed.splitlines()[-1]), printed


def test_its_terminal_client_plays(old, new_server, game):
    def guest(code):
        return old.run("play", new_server, "--table", code, "--name=Ann", typed=ALWAYS_FIRST)

    assert_shows_scores(*play_against(new_server, game, guest))


def test_its_example_bot_plays(release, sdk, new_server, game):
    bot = release.source / "clients/examples/bot.py"
    printed, table = play_against(
        new_server, game, lambda code: sdk.run_python(bot, new_server, code)
    )
    assert printed == scores_line(table)


def test_its_javascript_example_plays(old, javascript_example, new_server, game):
    printed = old.run_program(*javascript_example, f"ws://{new_server}/ws", game)
    assert re.fullmatch(r"Scores: -?\d+ -?\d+\n", printed)


def test_the_program_on_its_sdk_page_plays(release, sdk, new_server):
    program = re.search(r"```python\n(.*?)```", release.page("docs/sdk.md"), re.DOTALL)[1]
    assert re.search(r"Scores: \[-?\d+, -?\d+\]", sdk.run_python("-c", program, new_server))


def test_a_program_that_uses_the_whole_sdk_runs(sdk, new_server):
    sdk.run_python(PROGRAMS / "sdk_tour.py", new_server)


def test_its_conformance_kit_passes_todays_server(release, old, new):
    # A server of its own, since the kit expects the usual limits.
    with new.serving("--bot-delay=0", "--password=sesame") as address:
        printed = old.run("conform", "server", address, "--password=sesame")
    assert_all_passed(printed)
    assert [game for game in release.games() if f"pass  {game} " not in printed] == []


def test_its_conformance_kit_passes_its_bot_on_todays_sdk(release, old, new):
    bot = release.source / "clients/examples/bot.py"
    # The kit's own process is isolated from today's code, and the bot must not be.
    command = new.command_line(new.python, bot)
    assert_all_passed(old.run("conform", "client", "--timeout=60", "--", *command))
