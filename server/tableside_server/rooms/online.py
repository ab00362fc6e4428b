"""The connections that have said hello, for what reaches a player wherever they are."""

from collections.abc import Container, Iterable, Sequence

from tableside_server.rooms.viewer import SIGNED_OUT, Viewer


class Online:
    def __init__(self) -> None:
        self.viewers: set[Viewer] = set()
        self.followers: dict[Viewer, Sequence[int]] = {}
        """These connections follow the tables of these players."""
        self._by_player: dict[int, set[Viewer]] = {}

    def remove(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self.follow(viewer, ())

    def follow(self, viewer: Viewer, players: Sequence[int]) -> None:
        for player in self.followers.pop(viewer, ()):
            self._by_player[player].remove(viewer)
            if not self._by_player[player]:
                del self._by_player[player]
        for player in players:
            self.followers[viewer] = players
            self._by_player.setdefault(player, set()).add(viewer)

    def note_change(self, code: str, players: Iterable[int], there: Container[Viewer] = ()) -> None:
        """Tell those players that their table has changed, unless they are there to see it."""
        for viewer in {each for player in players for each in self._by_player.get(player, ())}:
            if viewer not in there:
                viewer.send({"type": "mine", "code": code})

    def stop_serving(self, devices: Container[bytes]) -> list[Viewer]:
        """Begin no more of those devices' requests, even those that have already arrived."""
        theirs = [viewer for viewer in self.viewers if viewer.device in devices]
        for viewer in theirs:
            viewer.is_signed_out = True
        return theirs

    def sign_out(self, devices: Container[bytes], close: tuple[int, str] = SIGNED_OUT) -> None:
        for viewer in self.stop_serving(devices):
            viewer.link.close(*close)
