"""HTTP responses, each with the headers that keep a page safe."""

from dataclasses import dataclass
from http import HTTPStatus

from tableside_protocol import Codec

CONTENT_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
    "txt": "text/plain; charset=utf-8",
    "metrics": "text/plain; version=0.0.4; charset=utf-8",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
    " connect-src 'self'; manifest-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
    " require-trusted-types-for 'script'"
)


@dataclass
class Response:
    status: HTTPStatus
    headers: dict[str, str]
    body: bytes = b""
    codec: Codec | None = None
    """With this, the connection goes on as a WebSocket."""

    def head(self) -> bytes:
        """Write the head of a response that ends HTTP here, perhaps before any request was read."""
        lines = [f"HTTP/1.1 {self.status.value} {self.status.phrase}"]
        lines += (f"{name}: {value}" for name, value in self.headers.items())
        return "\r\n".join([*lines, "", ""]).encode()


def page(status: HTTPStatus, body: bytes, kind: str = "txt", **more: str) -> Response:
    headers = {
        "Content-Type": CONTENT_TYPES[kind],
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status, headers | more, body)


def text(status: HTTPStatus, words: str = "", **headers: str) -> Response:
    return page(status, f"{words or status.phrase}\n".encode(), "txt", **headers)
