"""The tables of a plug-in that has been uninstalled are hidden, explained, logged and kept."""

import asyncio

from tableside_server.handlers import catalogue
from tests.support import in_process


async def test_they_wait_for_it_to_come_back(served, logs, monkeypatch):
    monkeypatch.setattr(catalogue, "LOBBY_PAGE", 1)
    (other,) = await served.open_table("petrichor", people=1)
    ann, *_ = [(await served.started_table())[0] for _ in range(3)]
    code, game = ann.table["code"], served.games.pop("showdown")
    await served.restart()

    back = await served.player(token=ann.token)
    assert [it["code"] for it in (await back.ok("tables"))["tables"]] == [other.table["code"]]
    assert (await back.ok("tables", mine=True))["tables"] == []
    refusal = await back.ask("join", table=code)
    assert (refusal["code"], "is kept" in refusal["message"]) == ("not_allowed", True)
    assert {line["game"] for line in logs if line["log_level"] == "warning"} == {"showdown"}

    closing = asyncio.create_task(in_process.run("admin", "close", code, "--data", served.folder))
    while not closing.done():
        await served.wait(1)
    status, _, said = closing.result()
    assert (status, "is not installed" in said) == (1, True)
    served.games["showdown"] = game
    await served.restart()
    assert (await served.resume(ann)).view == ann.view
