"""The connections at one table."""

from collections.abc import Mapping

from tableside_protocol import Codec
from tableside_protocol.values import Message
from tableside_server.rooms.viewer import Viewer

Frames = list[tuple[Viewer, bytes]]


class Audience:
    __slots__ = ("present", "seats", "viewers")

    def __init__(self) -> None:
        self.viewers: set[Viewer] = set()
        self.seats = 0
        self.present: frozenset[int] = frozenset()
        """These seats have a connection."""

    def at_seat(self, seat: int) -> set[Viewer]:
        return {viewer for viewer in self.viewers if viewer.seat == seat}

    def add(self, viewer: Viewer, seat: int | None) -> None:
        old, viewer.seat = viewer.seat, seat
        self.viewers.add(viewer)
        if (old, seat) == (None, None) or not self._recount():
            viewer.send(self._presence())

    def remove(self, viewer: Viewer) -> bool:
        """Take the connection away, and say whether it was its seat's last."""
        seat, viewer.seat = viewer.seat, None
        self.viewers.discard(viewer)
        return seat is not None and self._recount()

    def reseat(self, seats: int, moved: dict[int, int]) -> None:
        self.seats = seats
        for viewer in self.viewers:
            if viewer.seat in moved:
                viewer.seat = moved[viewer.seat]
        self._recount(always_tell=True)

    def frames(self, by_seat: Mapping[int | None, Message]) -> Frames:
        """Encode each viewer's message. Those with none of their own share the one under None."""
        frames = []
        common: dict[Codec, bytes] = {}
        for viewer in self.viewers:
            seat, codec = viewer.seat, viewer.codec
            if seat is not None and seat in by_seat:
                frame = codec.encode(by_seat[seat])
            elif not (frame := common.get(codec, b"")):
                frame = common[codec] = codec.encode(by_seat[None])
            frames.append((viewer, frame))
        return frames

    def deliver(self, frames: Frames) -> None:
        for viewer, frame in frames:
            if viewer in self.viewers:
                viewer.link.send(frame)

    def broadcast(self, message: Message) -> None:
        self.deliver(self.frames({None: message}))

    def hang_up(self, code: int, reason: str) -> None:
        for viewer in list(self.viewers):
            viewer.link.close(code, reason)

    def _recount(self, always_tell: bool = False) -> bool:
        """Tell everyone who is present if that is news, and say whether it was."""
        before = self.present
        self.present = frozenset(v.seat for v in self.viewers if v.seat is not None)
        if news := always_tell or self.present != before:
            self.broadcast(self._presence())
        return news

    def _presence(self) -> Message:
        return {"type": "presence", "connected": [n in self.present for n in range(self.seats)]}
