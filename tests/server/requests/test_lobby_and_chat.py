from random import Random

from tableside_server.storage.commits import CHAT_KEPT
from tests.support.peer import finish


async def test_the_lobby_is_pushed_as_listed_tables_come_change_and_go(served):
    follower = await served.player()
    assert {"chat", "undo", "clock", "rematch", "history"} <= set(follower.messages[0]["features"])
    await follower.ok("lobby", follow=True)
    await served.started_table(listed=False)
    await finish(await served.started_table(), Random(1))
    (leaver,) = await served.open_table(people=1)
    await leaver.ok("leave")
    await follower.ok("lobby", follow=False)
    await served.open_table()
    await follower.catch_up()
    tables = [push["table"] for push in follower.pushes("lobby")]
    news = [table and (table["status"], table["seats"].count(None)) for table in tables]
    assert news == [("open", 1), ("open", 0), ("playing", 0), None, ("open", 1), None]


async def test_a_players_own_tables_include_unlisted_ones(served):
    ann, _ = await served.started_table(listed=False)
    await served.started_table()
    assert [t["code"] for t in (await ann.ok("tables", mine=True))["tables"]] == [ann.table["code"]]


async def test_a_tables_password_keeps_out_all_but_the_seated_and_is_not_stored(served):
    (ann,) = await served.open_table(people=1, password="open sesame")
    await served.restart()
    bo, code = await served.player("Bo"), ann.table["code"]
    assert (await bo.ok("tables"))["tables"][0]["locked"]
    for kind in ("join", "watch"):
        for password in (None, "", "open sesam"):
            assert await bo.refused(kind, table=code, password=password) == "wrong_password"
    assert bo.view is None
    await bo.ok("join", table=code, password="open sesame")
    await served.resume(bo)
    assert b"sesame" not in b"".join(file.read_bytes() for file in served.folder.iterdir())


async def test_chat_reaches_the_table_alone_and_takes_no_seq(served):
    ann, bo = await served.started_table()
    elsewhere, _ = await served.started_table()
    watcher, seq = await served.spectator(ann.table["code"]), ann.seq
    await ann.ok("chat", text="[b]hi</b> 🎲")
    await watcher.ok("chat", text="hello")
    for text in ["", "x" * 501, "\x1b[2J", "a\nb"]:
        assert await bo.refused("chat", text=text) == "bad_request"
    now = served.clock.unix_ms()
    assert len({push["lines"][0].pop("who") for push in bo.pushes("chat")}) == 2
    assert [push["lines"] for push in bo.pushes("chat")] == [
        [{"seat": 0, "name": "Ann", "text": "[b]hi</b> 🎲", "time": now, "after_seq": seq}],
        [{"seat": None, "name": "Watcher", "text": "hello", "time": now, "after_seq": seq}],
    ]
    await elsewhere.catch_up()
    assert (bo.seq, elsewhere.pushes("chat")) == (seq, [])


async def test_the_last_of_the_chat_comes_on_joining_even_after_a_restart(served):
    ann, _ = await served.started_table()
    for number in range(CHAT_KEPT + 5):
        await ann.ok("chat", text=str(number))
    await served.restart()
    back = await served.resume(ann)
    assert [message["type"] for message in back.messages[1:]] == [
        "snapshot",
        "presence",
        "chat",
        "ok",
    ]
    (push,) = back.pushes("chat")
    assert push["earlier"]
    assert [int(line["text"]) for line in push["lines"]] == list(range(5, CHAT_KEPT + 5))
