"""Which server may change a table. A lone one owns them all; a cluster's node does not."""

from abc import ABC, abstractmethod

from tableside_protocol import TablesideError
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.rooms.viewer import Viewer


class Elsewhere(TablesideError, ABC):
    """Another node owns the table."""

    @abstractmethod
    async def relay(self, viewer: Viewer, request: Request) -> Message | None:
        """Get the owner's answer, or None if it never got the request, which may be tried again."""


class RemoteRoom(ABC):
    """A viewer's place, when another node owns their table."""

    @abstractmethod
    def elsewhere(self) -> Elsewhere: ...

    @abstractmethod
    def detach(self, viewer: Viewer) -> None: ...


class Ownership:
    def in_force(self) -> bool:
        """Say whether the tables in memory are certainly still this server's."""
        return True

    async def claim(self, code: str) -> int:
        """Raise `Elsewhere`, or say for how many milliseconds the table had no owner."""
        return 0
