"""The bytes that clients have not read yet, for each connection, each address and all together."""

from typing import Protocol

from tableside_server.settings import MAX_OUTBOX, MAX_OUTBOXES, MAX_OUTBOXES_OF_AN_ADDRESS


class Buffered(Protocol):
    def get_write_buffer_size(self) -> int: ...

    def abort(self) -> None: ...


class Backlogs:
    """It hears only of connections that are behind, so the others cost nothing."""

    def __init__(self) -> None:
        self.total = 0
        self._sizes: dict[str, dict[Buffered, int]] = {}

    def note(self, address: str, socket: Buffered) -> None:
        """Count what this socket holds now, and cut off whoever is furthest behind past a limit."""
        self._count(address, socket)
        own = self._sizes[address]
        if own[socket] > MAX_OUTBOX:
            self._cut(address, socket)
        elif sum(own.values()) > MAX_OUTBOXES_OF_AN_ADDRESS:
            self._cut_down([address], MAX_OUTBOXES_OF_AN_ADDRESS)
        if self.total > MAX_OUTBOXES:
            self._cut_down(list(self._sizes), MAX_OUTBOXES)

    def forget(self, address: str, socket: Buffered) -> None:
        own = self._sizes.get(address, {})
        self.total -= own.pop(socket, 0)
        if not own:
            self._sizes.pop(address, None)

    def _count(self, address: str, socket: Buffered) -> int:
        own, size = self._sizes.setdefault(address, {}), socket.get_write_buffer_size()
        self.total += size - own.get(socket, 0)
        own[socket] = size
        return size

    def _cut_down(self, addresses: list[str], most: int) -> None:
        # Counted afresh, since some will have read a part meanwhile.
        behind = [(self._count(at, it), at, it) for at in addresses for it in self._sizes[at]]
        held = sum(size for size, _, _ in behind)
        for size, address, socket in sorted(behind, key=lambda each: -each[0]):
            # To well under the limit, so that this is not done again for every frame.
            if held <= 0.9 * most:
                return
            held -= size
            self._cut(address, socket)

    def _cut(self, address: str, socket: Buffered) -> None:
        self.forget(address, socket)
        socket.abort()
