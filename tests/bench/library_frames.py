"""`tableside`, with every frame left to the library. It shows what `transport/frames.py` saves."""

from tableside_client.cli import main
from tableside_server.transport.frames import WHOLE_TEXT
from tableside_server.transport.websocket import WebSocket


def data_received(self, data):
    self._heard_from, parser = True, self._need_parser()
    parser.receive_data(data)
    for frame in parser.events_received():
        if frame.opcode < 8:
            self._pass_on(bytes(frame.data), self._kind == WHOLE_TEXT)
    self._send_for(parser)


def send(self, frame):
    if not self._is_closing:
        parser = self._need_parser()
        (parser.send_text if self._kind == WHOLE_TEXT else parser.send_binary)(frame)
        self._write_soon(b"".join(parser.data_to_send()))


if __name__ == "__main__":
    WebSocket.data_received, WebSocket.send = data_received, send
    main()
