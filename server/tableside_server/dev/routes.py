"""The author's page and its requests, in front of the ordinary routes and behind one guard."""

import re
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import parse_qsl

import msgspec
from websockets.datastructures import Headers
from websockets.http11 import Request

from tableside_server.app import App
from tableside_server.dev.workbench import Command, Workbench
from tableside_server.transport import static_files
from tableside_server.transport.responses import Response, page, text
from tableside_server.transport.routes import Routes

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?")
_FILES = {"/": "index.html"} | {
    f"/dev/{name}": name for name in ("page.css", "page.js", "panels.js", "frames.js", "seat.js")
}
_POLICY = "Content-Security-Policy"


class DevRoutes(Routes):
    def __init__(self, app: App, bench: Workbench) -> None:
        costly, clock = app.services.quotas.costly, app.parts.clock
        super().__init__(frozenset(), costly, app.metrics, lambda: True, clock)
        self._bench = bench

    def respond(self, request: Request, address: str) -> Response:
        if not _is_our_own(request):
            return text(HTTPStatus.FORBIDDEN, "Only this machine's own page may ask here.")
        path, _, query = request.path.partition("?")
        if path == "/dev/do":
            return self._do(request, dict(parse_qsl(query)).get("command", ""))
        if request.method in ("GET", "HEAD"):
            if path == "/dev/shown":
                return self._shown(dict(parse_qsl(query)).get("known"))
            if path == "/seat.html":
                return _client_in_a_frame()
            if name := _FILES.get(path):
                body = (files(__package__) / "static" / name).read_bytes()
                response = page(HTTPStatus.OK, body, name.rpartition(".")[2])
                response.headers[_POLICY] += "; frame-src 'self'"
                return response
        return super().respond(request, address)

    def _do(self, request: Request, command: str) -> Response:
        if request.method != "POST":
            return text(HTTPStatus.METHOD_NOT_ALLOWED, Allow="POST")
        try:
            self._bench.take(msgspec.json.decode(command, type=Command))
        except msgspec.DecodeError as error:
            return text(HTTPStatus.BAD_REQUEST, f"That is not a command: {error}.")
        return text(HTTPStatus.ACCEPTED)

    def _shown(self, known: str | None) -> Response:
        bench, headers = self._bench, {"Cache-Control": "no-store"}
        if known == bench.version:
            return Response(HTTPStatus.NO_CONTENT, headers)
        headers |= {"Content-Type": "application/json", "Version": bench.version}
        return page(HTTPStatus.OK, bench.shown, "txt", **headers)


def _is_our_own(request: Request) -> bool:
    """Another site's page can reach loopback too, directly or by pointing its own name there."""
    headers = request.headers
    host = ",".join(headers.get_all("Host")).lower()
    is_foreign = {"cross-site", "same-site"}.intersection(headers.get_all("Sec-Fetch-Site"))
    is_a_link = headers.get_all("Sec-Fetch-Dest") == ["document"] and request.method == "GET"
    return (
        request.path.startswith("/")  # An absolute target names a host of its own.
        and _LOOPBACK.fullmatch(host) is not None
        and all(origin.lower() == f"http://{host}" for origin in headers.get_all("Origin"))
        and (is_a_link or not is_foreign)
    )


def _client_in_a_frame() -> Response:
    """Give the real client's page, with a script ahead of it that says whose seat it is."""
    real = static_files.respond("/", Headers())
    body = real.body.replace(b"<script", b'<script src="dev/seat.js"></script><script', 1)
    policy = real.headers[_POLICY].replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return page(HTTPStatus.OK, body, "html", **{_POLICY: policy})
