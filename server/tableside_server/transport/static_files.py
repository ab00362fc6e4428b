"""The browser client's files, and each game's board."""

import gzip
import hashlib
import re
from collections.abc import Container, Iterator
from functools import cache
from http import HTTPStatus
from importlib.metadata import entry_points
from importlib.resources.abc import Traversable

import structlog
from websockets.datastructures import Headers

from tableside_server.transport.responses import CONTENT_TYPES, Response, page, text

log = structlog.get_logger()

_BOARD_KINDS = ("js", "css", "svg")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


def _files(folder: Traversable, path: str, kinds: Container[str]) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files(entry, f"{path}{entry.name}/", kinds)
        elif entry.name.rpartition(".")[2] in kinds:
            yield path + entry.name, entry.read_bytes()


@cache
def _assets() -> dict[str, bytes]:
    """Read them once. A request's path is only ever a key here, so it can name no other file."""
    found: dict[str, bytes] = {}
    for entry in entry_points(group="tableside.web"):
        for path, folder in entry.load().items():
            found |= _files(folder, path, CONTENT_TYPES)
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
    return gzip.compress(_assets()[path], compresslevel=6, mtime=0)


@cache
def _version(path: str) -> str:
    return f'"{hashlib.sha256(_assets()[path]).hexdigest()[:20]}"'


def respond(path: str, asked: Headers) -> Response:
    path = "/index.html" if path == "/" else path
    if path not in _assets():
        return text(HTTPStatus.NOT_FOUND)
    # The tag is weak, since the file has the same one whether or not it is compressed.
    headers = {"ETag": f"W/{_version(path)}", "Vary": "Accept-Encoding"}
    if any(_version(path) in tags or tags == "*" for tags in asked.get_all("If-None-Match")):
        return Response(HTTPStatus.NOT_MODIFIED, headers | {"Cache-Control": "no-cache"})
    body = _assets()[path]
    if _GZIP.search(",".join(asked.get_all("Accept-Encoding"))):
        body, headers["Content-Encoding"] = _compressed(path), "gzip"
    return page(HTTPStatus.OK, body, path.rpartition(".")[2], **headers)
