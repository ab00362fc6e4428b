"""Play any game a step at a time, with no server. See docs/offline.md."""

from tableside_server.offline.game import OfflineGame, start

__all__ = ["OfflineGame", "start"]
