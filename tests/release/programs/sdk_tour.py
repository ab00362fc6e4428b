"""Uses all that the first release's SDK page lists. Never adapt it to a later SDK."""

import asyncio
import sys
import time

from tableside_client import Client, ConnectionLost, Refused, TablesideError, Texts, Update


async def next_update(updates, kind):
    async for update in updates:
        assert isinstance(update, Update)
        if update.kind == kind:
            return update
    raise AssertionError(f"No {kind} came.")


async def refusal(call):
    try:
        await call
    except Refused as refused:
        return refused.code
    raise AssertionError("It was not refused.")


async def meet(ann, bo):
    game = next(game for game in await ann.games(lang="ja") if game["id"] == "story-of-stories")
    await bo.follow_lobby()
    lobby = bo.updates()
    code = await ann.create(
        game["id"], 3, options={}, listed=True, password="open", clock=3600, hints=True
    )
    await next_update(lobby, "lobby")
    await bo.follow_lobby(False)
    assert code in [table["code"] async for table in bo.tables()]
    assert [table["code"] async for table in ann.tables(mine=True)] == [code]

    assert await refusal(bo.join(code)) == "wrong_password"
    await bo.watch(code, password="open")
    assert bo.view["you"] is None
    news = ann.updates()
    assert await bo.join(code, password="open", entropy="abc") == 1
    await bo.request("chat", text="Hello")
    assert [line["text"] for line in (await next_update(news, "chat")).lines] == ["Hello"]
    assert (ann.chat[-1]["name"], ann.connected) == ("Bo", [True, True, False])

    await ann.request("free_seat", seat=1)
    assert (await next_update(lobby, "detached")).reason == "removed"
    assert [await ann.add_bot(), await ann.add_bot("random")] == [1, 2]
    return code


async def play(ann, code):
    described = await ann.describe("story-of-stories", lang="en", table=code)
    assert {"texts", "schema", "pack"} <= described.keys()
    texts, updates = Texts(described["texts"], ["Ann", "One", "Two"]), ann.updates()
    await ann.start()
    assert {"event": "started"} in (await next_update(updates, "patch")).events
    assert "Ann" in texts.event({"event": "joined", "seat": 0})
    assert texts.term("witch") == described["texts"]["term.witch"]

    while not ann.view["prompt"] or ann.view["prompt"]["optional"]:
        await anext(updates)
    prompt, hint = ann.view["prompt"], await ann.request("hint")
    assert "{" not in texts.prompt(prompt) + texts.move(hint["move"])
    assert await refusal(ann.move(prompt, {"action": "fly"})) == "illegal_move"
    assert 0 < await ann.move(prompt, hint["move"]) <= ann.seq
    result = await ann.play(lambda view: view["prompt"]["moves"][0])
    assert len(result["scores"]) == 3
    await ann.leave()
    assert ann.view is None


async def main(url):
    async with Client(url, "Ann") as ann, Client(url, "Bo", encoding="json") as bo:
        assert ann.online
        assert abs(ann.now() - time.time() * 1000) < 60_000
        code = await meet(ann, bo)
    async with Client(url, "Ann", token=ann.token, password=None) as again:
        assert again.seated == [code]
        assert await again.join(code) == 0
        await play(again, code)
    assert issubclass(ConnectionLost, TablesideError)


asyncio.run(asyncio.wait_for(main(sys.argv[1]), 60))
