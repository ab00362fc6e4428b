"""The HTTP request that opens every connection."""

import math
import re
from collections.abc import Sequence
from http import HTTPStatus
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from tableside_protocol import Refused
from tableside_protocol.codec import CODECS, chosen_subprotocol
from tableside_protocol.codes import normal_code
from tableside_server.net import pages
from tableside_server.net.hall import Hall
from tableside_server.net.settings import Settings

_TABLE_LINK = re.compile(r"/t/([0-9A-Za-z%-]{1,200})")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


def select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    chosen = chosen_subprotocol(offered)
    if offered and not chosen:
        raise NegotiationError(f"offer one of these subprotocols: {', '.join(CODECS)}")
    return chosen


def respond(hall: Hall, websocket: ServerProtocol, request: Request, address: str) -> Response:
    if request.method not in ("GET", "HEAD"):
        return pages.text(HTTPStatus.METHOD_NOT_ALLOWED, Allow="GET, HEAD")
    path, _, query = request.path.partition("?")
    if path == "/ws":
        if _origin_allowed(request, hall.settings):
            return websocket.accept(request)
        why = "Pages of another origin need the host's --allow-origin."
        return pages.text(HTTPStatus.FORBIDDEN, why)
    takes_gzip = _GZIP.search(",".join(request.headers.get_all("Accept-Encoding"))) is not None
    response = _page(hall, path, query, address) or pages.asset(path, takes_gzip)
    if request.method == "HEAD":
        response.body = b""
    return response


def refusal(hall: Hall, refused: Refused) -> Response:
    hall.metrics.errors[refused.code] += 1
    full = refused.code == "unavailable"
    status = HTTPStatus.SERVICE_UNAVAILABLE if full else HTTPStatus.TOO_MANY_REQUESTS
    wait = {"Retry-After": str(math.ceil((refused.retry_after or 1000) / 1000))}
    return pages.text(status, str(refused), **wait)


def _page(hall: Hall, path: str, query: str, address: str) -> Response | None:
    if path == "/healthz":
        if hall.ownership.in_force():
            return pages.text(HTTPStatus.OK, "ok")
        return pages.text(HTTPStatus.SERVICE_UNAVAILABLE, "This node can't reach its database.")
    if path == "/metrics":
        hall.gate.costly.spend(address)
        return pages.page(HTTPStatus.OK, hall.metrics.page(), "metrics")
    if path == "/qr.svg":
        hall.gate.costly.spend(address)
        return pages.qr_code(dict(parse_qsl(query)).get("text", ""))
    if (link := _TABLE_LINK.fullmatch(path)) and (code := normal_code(link[1])).isascii():
        # Relative, so that it also works under a reverse proxy's sub-path.
        return pages.text(HTTPStatus.FOUND, Location=f"../#{code}")
    return None


def _origin_allowed(request: Request, settings: Settings) -> bool:
    """Only browsers send an Origin. Their page must be ours, or one that the host named."""
    hosts = [host.lower() for host in request.headers.get_all("Host")]
    allowed = {origin.lower().rstrip("/") for origin in settings.allowed_origins}
    try:
        return "*" in allowed or all(
            origin.lower() in allowed or urlsplit(origin).netloc.lower() in hosts
            for origin in request.headers.get_all("Origin")
        )
    except ValueError:
        return False
