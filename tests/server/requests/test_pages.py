import asyncio
import gzip

import pytest


async def get(served, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n".encode())
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    return int(head.split()[1]), head, body


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/", "text/html"), ("/js/main.js?v=1", "text/javascript"), ("/qr.svg?text=<x>", "image/svg")],
)
async def test_pages_come_with_their_type_and_a_strict_policy(served, path, kind):
    status, head, body = await get(served, path)
    assert (status, f"Content-Type: {kind}" in head, "<x>" in body) == (200, True, False)
    assert "Content-Security-Policy: default-src 'none'; script-src 'self';" in head
    assert "unsafe" not in head


@pytest.mark.parametrize(
    ("accepted", "is_packed"), [("br, gzip;q=0.5", True), ("gzip;q=0, br", False), ("br", False)]
)
async def test_a_file_is_compressed_for_a_browser_that_asks(served, accepted, is_packed):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(f"GET /kit.js HTTP/1.0\r\nAccept-Encoding: {accepted}\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert (b"Content-Encoding: gzip" in head) == is_packed
    plain = (await get(served, "/kit.js"))[2]
    assert (gzip.decompress(body) if is_packed else body).decode() == plain


async def test_no_file_outside_the_assets_is_served(served):
    for path in [
        *("/../__init__.py", "/%2e%2e/package.json", "/js/../../package.json", "/js/", "/js"),
        *("//index.html", "/..\\__init__.py", "/js/main.js%00", "/t/a%0d%0aSet-Cookie:x"),
    ]:
        assert (await get(served, path))[0] == 404


async def test_a_tables_link_leads_to_it_and_a_qr_code_has_a_limit(served):
    assert "Location: ../#CDF347" in (await get(served, "/t/CDF347"))[1]
    assert (await get(served, "/qr.svg?text=" + "x" * 201))[0] == 400
