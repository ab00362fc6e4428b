"""`tableside dev` as a process: what it serves, to whom, and what it leaves behind."""

import signal

import pytest

from tableside_protocol import TablesideError
from tableside_server.dev.finding import find
from tests.support.peer import Peer
from tests.support.processes import server_with
from tests.support.served import http_get


async def test_it_serves_only_this_machines_own_page_and_leaves_nothing(
    author, processes, tmp_path, monkeypatch
):
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    await author.start(processes)
    own = f"localhost:{author.port}"
    for path in ("/", "/healthz", "/dev/shown", "/seat.html", "/boards/piles/board.js"):
        assert (await author.http(path, Host=own, Origin=f"http://{own}"))[0] == 200
    for path in ("/", "/healthz", "/ws", "/dev/shown", "/dev/do"):
        for foreign in (
            {"Host": "games.example"},
            {"Host": "localhost.games.example"},
            {"Origin": "http://games.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "script"},
        ):
            assert (await author.http(path, **foreign))[0] == 403
    assert (await author.http("http://games.example/healthz"))[0] == 403
    assert (await author.http('/dev/do?command={"type":"dismiss"}'))[0] == 405
    assert await author.do("go_to", moves=-1) == 400

    async with (ann := await Peer.open(author.port)).socket:
        await ann.hello()
        assert [it["id"] for it in (await ann.ok("games"))["games"]] == ["piles"]
        await ann.ok("create", game="piles", seats=2)

    author.process.send_signal(signal.SIGTERM)
    # The worker shares these pipes, so they end only when it has.
    assert (await author.process.communicate())[1] == b""
    assert author.process.returncode == 0
    assert not [*(tmp_path / "temp").iterdir(), *tmp_path.glob("home/*")]


@pytest.mark.parametrize(
    ("project", "said"),
    [("", "There is no game 'piles'"), ("[project", "Can't read")],
)
def test_a_game_that_cannot_be_found_is_explained(tmp_path, monkeypatch, project, said):
    (tmp_path / "pyproject.toml").write_text(project)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TablesideError, match=said):
        find("piles")
    assert find("petrichor").project is None


TELLS_WHAT_IT_IMPORTED = """
import atexit, sys
atexit.register(lambda: print([it for it in sys.modules if it.startswith("tableside_server.")]))
"""


async def test_an_ordinary_server_has_none_of_it(processes):
    server, port = await processes.serve(command=server_with(TELLS_WHAT_IT_IMPORTED))
    for path in ("/dev/shown", "/dev/do", "/dev/page.js", "/dev/seat.js", "/seat.html"):
        assert (await http_get(port, path))[0] == 404
    assert "dev/page.js" not in (await http_get(port, "/"))[1]
    async with (ann := await Peer.open(port)).socket:
        assert await ann.refused("hello", name="Ann", token="tableside-dev-0") == "unauthorized"
        await ann.hello()
        for kind in ("deal", "go_to", "bot", "dismiss"):
            assert (await ann.ask(kind))["type"] == "error"
    server.terminate()
    imported = (await server.communicate())[0].decode()
    assert "tableside_server.app" in imported
    assert "tableside_server.dev" not in imported
