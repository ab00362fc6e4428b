import asyncio
import re
import urllib.request

import pytest
from websockets.exceptions import InvalidStatus

from tableside_client.sniff import masked
from tests.support.processes import read_until


async def test_it_prints_both_encodings_and_hides_every_credential(served, processes):
    await served.restart(password="open sesame")
    sniffer = await processes.start("sniff", served.url, "--port", 0)
    port = int(re.search(r":(\d+)/ws", await read_until(sniffer, "Point your client"))[1])
    ann, bo = await served.connect("msgpack", port), await served.connect("json", port)
    await ann.hello("Ann \u202e雨", password="open sesame")
    await bo.hello("Bo", token=ann.token, password="open sesame")
    code = (await ann.ok("create", game="showdown", seats=2, password="table secret"))["table"]
    transfer = (await ann.ok("transfer"))["code"]
    await bo.ok("claim", code=transfer)
    await bo.socket.send('{"token": "' + ann.token)
    assert (await bo.reply())["code"] == "bad_request"
    await bo.socket.close(1001, "\x1b[2J")

    shown = await read_until(sniffer, "closed with 1001")
    assert '#2 > {"type": "hello", "id": 1, "name": "Bo", "token": "***"' in shown
    assert f'#1 < {{"type": "ok", "id": 2, "table": "{code}"' in shown
    assert "雨" in shown
    for hidden in (ann.token, "open sesame", "table secret", transfer, "\x1b", "\u202e"):
        assert hidden not in shown

    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with await asyncio.to_thread(opener.open, f"http://127.0.0.1:{port}/") as page:
        assert b"<title>Tableside" in page.read()
    with pytest.raises(InvalidStatus, match="403"):
        await served.connect(port=port, origin="http://elsewhere.test")


def test_codes_keys_and_webhooks_are_masked_but_a_prompts_key_is_not():
    for field in ("device_code", "recovery_key", "key", "webhook", "subscription"):
        assert masked({"type": "ok", field: "secret"})[field] == "***"
    assert masked({"prompt": {"key": "action"}}) == {"prompt": {"key": "action"}}
