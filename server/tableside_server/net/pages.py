"""What is served over plain HTTP: the browser client's files, and QR codes."""

import gzip
import io
from collections.abc import Container, Iterator
from functools import cache
from http import HTTPStatus
from importlib.metadata import entry_points
from importlib.resources.abc import Traversable

import segno
import structlog
from websockets.datastructures import Headers
from websockets.http11 import Response

log = structlog.get_logger()

MAX_QR_TEXT = 200

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "txt": "text/plain; charset=utf-8",
    "metrics": "text/plain; version=0.0.4; charset=utf-8",
}
_BOARD_KINDS = ("js", "css", "svg")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)


def page(status: HTTPStatus, body: bytes, kind: str = "txt", **more: str) -> Response:
    headers = {
        "Content-Type": _TYPES[kind],
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status.value, status.phrase, Headers(headers | more), body)


def _files(folder: Traversable, path: str, kinds: Container[str]) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files(entry, f"{path}{entry.name}/", kinds)
        elif entry.name.rpartition(".")[2] in kinds:
            yield path + entry.name, entry.read_bytes()


@cache
def _assets() -> dict[str, bytes]:
    """Read once. A request's path is only ever a key here, so it can name no other file."""
    found: dict[str, bytes] = {}
    for entry in entry_points(group="tableside.web"):
        found |= _files(entry.load(), "/", _TYPES)
    for entry in entry_points(group="tableside.web_boards"):
        try:
            found |= dict(_files(entry.load(), f"/boards/{entry.name}/", _BOARD_KINDS))
        except Exception as error:  # A broken plug-in must not take the other pages with it.
            log.warning("a browser board is left out", game=entry.name, cause=repr(error))
    return found


def board_folder(game: str) -> str | None:
    """Say where a game's browser board is served, relative to the page, if it has one."""
    folder = f"boards/{game}/"
    return folder if f"/{folder}board.js" in _assets() else None


def cover(game: str) -> str | None:
    path = f"boards/{game}/cover.svg"
    return path if f"/{path}" in _assets() else None


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(_assets()[path], compresslevel=6)


def asset(path: str, takes_gzip: bool) -> Response:
    path = "/index.html" if path == "/" else path
    if path not in _assets():
        return text(HTTPStatus.NOT_FOUND)
    body = _compressed(path) if takes_gzip else _assets()[path]
    headers = {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if takes_gzip else {})
    return page(HTTPStatus.OK, body, path.rpartition(".")[2], **headers)


def qr_code(link: str) -> Response:
    if not 0 < len(link) <= MAX_QR_TEXT:
        return text(HTTPStatus.BAD_REQUEST, f"`text` must have 1 to {MAX_QR_TEXT} characters.")
    picture = io.BytesIO()
    # One fixed mask: trying all eight would hold up every table for many milliseconds.
    segno.make_qr(link, mask=2).save(picture, kind="svg", light="#fff", border=3, omitsize=True)
    return page(HTTPStatus.OK, picture.getvalue(), "svg")


def text(status: HTTPStatus, words: str = "", **headers: str) -> Response:
    return page(status, f"{words or status.phrase}\n".encode(), "txt", **headers)
