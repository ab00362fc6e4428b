"""A connection while it speaks HTTP. It is kept alive, until it ends or becomes a WebSocket."""

import asyncio
from http import HTTPStatus

import h11
from websockets.datastructures import Headers
from websockets.http11 import Request

from tableside_protocol import Refused
from tableside_server.settings import HANDSHAKE_SECONDS, KEEP_ALIVE_SECONDS, MAX_HTTP_REQUEST
from tableside_server.transport.connection import Connection, Connections
from tableside_server.transport.responses import Response, text
from tableside_server.transport.routes import Routes
from tableside_server.transport.websocket import OpenSession, WebSocket


class HttpConnection(Connection):
    def __init__(self, connections: Connections, routes: Routes, open_session: OpenSession) -> None:
        super().__init__(connections)
        self._routes = routes
        self._open_session = open_session
        self._http = h11.Connection(h11.SERVER, MAX_HTTP_REQUEST)
        self._request: h11.Request | None = None
        self._unanswered = 0
        """This many bytes have come since the last answer."""
        self._is_first = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._peer = str((transport.get_extra_info("peername") or ["unknown"])[0])
        self._set_timer(HANDSHAKE_SECONDS, self.abort)
        admission = self._all.admission
        try:
            admission.check_room(len(self._all.open))
            if not admission.is_proxy(self._peer):
                self._count(admission.origin(self._peer))
        except Refused as refusal:
            self._turn_away(self._routes.refusal(refusal))

    def data_received(self, data: bytes) -> None:
        if self._is_closing or not data:
            return
        self._http.receive_data(data)
        self._unanswered += len(data)
        try:
            while not self._is_closing and self._take(self._http.next_event()):
                pass
        except h11.RemoteProtocolError as error:
            self._turn_away(text(HTTPStatus(error.error_status_hint)))

    def _take(self, event: object) -> bool:
        """Act on what the parser has found, and say whether it may have more."""
        if isinstance(event, h11.Request):
            self._request = event
            if self._unanswered - len(self._http.trailing_data[0]) > MAX_HTTP_REQUEST:
                self._turn_away(text(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE))
        elif isinstance(event, h11.Data):
            self._turn_away(text(HTTPStatus.BAD_REQUEST, "No request here takes a body."))
        elif isinstance(event, h11.EndOfMessage) and self._request:
            return self._answer(_as_request(self._request))
        else:
            return False
        return True

    def _answer(self, request: Request) -> bool:
        admission = self._all.admission
        try:
            # A proxy's connection carries the requests of many addresses.
            address = admission.origin(self._peer, request.headers.get_all("X-Forwarded-For"))
            if address != self._address:
                self._count(address)
            elif not self._is_first:
                admission.count_request(address)
            response = self._routes.respond(request, address)
        except Refused as refusal:
            self._turn_away(self._routes.refusal(refusal))
            return False
        self._is_first, self._unanswered = False, len(self._http.trailing_data[0])
        if response.codec:
            self._upgrade(response)
            return False
        self._send(response, with_body=request.method != "HEAD")
        if self._http.our_state is not h11.DONE:
            self._hang_up()
            return False
        self._http.start_next_cycle()
        self._set_timer(KEEP_ALIVE_SECONDS, self._close_if_idle)
        return True

    def _count(self, address: str) -> None:
        self._all.admission.enter(address)
        if self._address:
            self._all.admission.leave(self._address)
            self._all.backlogs.forget(self._address, self._transport)
        self._address = address

    def _close_if_idle(self) -> None:
        self._transport.close()
        # A slow link gets a while longer to read the last response.
        self._set_timer(HANDSHAKE_SECONDS, self.abort)

    def _upgrade(self, response: Response) -> None:
        assert response.codec
        self._write_soon(response.head())
        self.flush()
        self._retire()
        socket = WebSocket(self._all, self._address, response.codec, self._open_session)
        self._transport.set_protocol(socket)
        socket.connection_made(self._transport)
        if early := self._http.trailing_data[0]:
            socket.data_received(early)

    def _send(self, response: Response, with_body: bool) -> None:
        status, http = response.status, self._http
        headers = list(response.headers.items())
        events: list[h11.Event] = [
            h11.Response(status_code=status.value, reason=status.phrase, headers=headers),
            *([h11.Data(data=response.body)] if with_body and response.body else []),
            h11.EndOfMessage(),
        ]
        self._write_soon(b"".join(http.send(event) or b"" for event in events))

    def _turn_away(self, response: Response) -> None:
        response.headers["Connection"] = "close"
        self._write_soon(response.head() + response.body)
        self._hang_up()


def _as_request(request: h11.Request) -> Request:
    headers = Headers([(name.decode(), value.decode("latin-1")) for name, value in request.headers])
    protocol = f"HTTP/{request.http_version.decode()}"
    return Request(request.target.decode(), headers, request.method.decode(), protocol)
