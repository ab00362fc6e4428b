"""What each HTTP request is answered with."""

import io
import math
import re
from collections.abc import Callable, Sequence
from http import HTTPStatus
from urllib.parse import parse_qsl, urlsplit

import segno
import structlog
from websockets.exceptions import NegotiationError
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from tableside_protocol import MSGPACK, Refused
from tableside_protocol.codec import CODECS, chosen_subprotocol
from tableside_protocol.codes import normal_code
from tableside_server.limits.token_buckets import Quota
from tableside_server.metrics import Metrics
from tableside_server.timers import Clock
from tableside_server.transport import static_files
from tableside_server.transport.responses import Response, page, text
from tableside_server.transport.websocket import SILENT

log = structlog.get_logger()

MAX_QR_TEXT = 200
QR_HEADER = "Tableside-QR-Text"
"""It takes the place of `?text=` for a secret, since proxies log a URL's query."""
WARNING_SECONDS = 10
_METHODS = "GET, HEAD, OPTIONS"
_TABLE_LINK = re.compile(r"/t/([0-9A-Za-z%-]{1,200})(/?)")
_ABSOLUTE = re.compile(r"(?i)(?:https?|wss?)://([^/?]*)/?(.*)")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


class Routes:
    def __init__(
        self,
        allowed_origins: frozenset[str],
        costly: Quota,
        metrics: Metrics,
        is_healthy: Callable[[], bool],
        clock: Clock,
    ) -> None:
        self._allowed = {origin.lower().rstrip("/") for origin in allowed_origins}
        self._costly = costly
        self._metrics = metrics
        self._is_healthy = is_healthy
        self._clock = clock
        self._warned_at = -math.inf

    def respond(self, request: Request, address: str) -> Response:
        if request.method == "OPTIONS":
            return Response(HTTPStatus.NO_CONTENT, {"Allow": _METHODS})
        if request.method not in ("GET", "HEAD"):
            return text(HTTPStatus.METHOD_NOT_ALLOWED, Allow=_METHODS)
        target, host = request.path, request.headers.get("Host", "")
        if absolute := _ABSOLUTE.fullmatch(target):
            host, target = absolute[1], f"/{absolute[2]}"
        path, _, query = target.partition("?")
        if path == "/ws":
            return self._websocket(request, host)
        if path == "/healthz":
            if self._is_healthy():
                return text(HTTPStatus.OK, "ok")
            return text(HTTPStatus.SERVICE_UNAVAILABLE, "This node can't reach its database.")
        if path == "/metrics":
            self._costly.spend(address)
            return page(HTTPStatus.OK, self._metrics.page(), "metrics")
        if path == "/qr.svg":
            self._costly.spend(address)
            if secret := request.headers.get_all(QR_HEADER):
                return _qr_code(secret[0], **{"Cache-Control": "no-store"})
            return _qr_code(dict(parse_qsl(query)).get("text", ""))
        if (link := _TABLE_LINK.fullmatch(path)) and (code := normal_code(link[1])).isascii():
            # Relative, so that it also works under a reverse proxy's sub-path.
            return text(HTTPStatus.FOUND, Location=f"{'../' * len(link[2])}../#{code}")
        return static_files.respond(path, request.headers)

    def refusal(self, refused: Refused) -> Response:
        self._metrics.errors[refused.code] += 1
        full = refused.code == "unavailable"
        status = HTTPStatus.SERVICE_UNAVAILABLE if full else HTTPStatus.TOO_MANY_REQUESTS
        wait = {"Retry-After": str(math.ceil((refused.retry_after or 1000) / 1000))}
        return text(status, str(refused), **wait)

    def _websocket(self, request: Request, host: str) -> Response:
        for origin in request.headers.get_all("Origin"):
            if not self._allows(origin.lower(), host.lower()):
                if self._clock.seconds() - self._warned_at >= WARNING_SECONDS:
                    self._warned_at = self._clock.seconds()
                    log.warning("a page's origin was refused", origin=origin[:200], host=host[:200])
                why = "Pages of another origin need the host's --allow-origin."
                return text(HTTPStatus.FORBIDDEN, why)
        handshake = ServerProtocol(select_subprotocol=_select_subprotocol, logger=SILENT)
        answer = handshake.accept(request)
        handshake.parser.close()  # It refers to itself, and would wait for the collector.
        status, headers = HTTPStatus(answer.status_code), dict(answer.headers.raw_items())
        if status is not HTTPStatus.SWITCHING_PROTOCOLS:
            return Response(status, headers, bytes(answer.body))
        return Response(status, headers, codec=CODECS.get(handshake.subprotocol or "", MSGPACK))

    def _allows(self, origin: str, host: str) -> bool:
        """Say whether a browser's page is ours, or one that the host named."""
        if "*" in self._allowed or origin in self._allowed:
            return True
        try:
            parts = urlsplit(origin)
        except ValueError:
            return False
        usual = _USUAL_PORTS.get(parts.scheme, "")
        return bool(host) and parts.netloc.removesuffix(usual) == host.removesuffix(usual)


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    chosen = chosen_subprotocol(offered)
    if offered and not chosen:
        raise NegotiationError(f"offer one of these subprotocols: {', '.join(CODECS)}")
    return chosen


def _qr_code(link: str, **headers: str) -> Response:
    if not 0 < len(link) <= MAX_QR_TEXT:
        return text(HTTPStatus.BAD_REQUEST, f"`text` must have 1 to {MAX_QR_TEXT} characters.")
    picture = io.BytesIO()
    # One fixed mask: trying all eight would hold up every table for many milliseconds.
    segno.make_qr(link, mask=2).save(picture, kind="svg", light="#fff", border=3, omitsize=True)
    return page(HTTPStatus.OK, picture.getvalue(), "svg", **headers)
