"""The connections that follow the lobby."""

from collections.abc import Container

import structlog

from tableside_protocol.view import Listing
from tableside_server.rooms.night_followers import NightFollowers
from tableside_server.rooms.online import Online
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables.record import Index, Save

log = structlog.get_logger()


class Lobby:
    def __init__(self, games: Container[str], online: Online, nights: NightFollowers) -> None:
        self.followers: set[Viewer] = set()
        self._games = games
        self._online = online
        self._nights = nights
        self._missing: set[str] = set()

    def shows(self, listing: Listing) -> bool:
        """Hide the tables of a game that is not installed, and tell the operator once."""
        game = listing.game
        if game not in self._games and game not in self._missing:
            self._missing.add(game)
            log.warning("a game is not installed, so its tables are hidden", game=game)
        return game in self._games

    def note_new(self, save: Save) -> None:
        assert save.index
        listing = save.index.listing
        log.info("table created", table=save.code, game=listing.game, seats=len(listing.seats))
        self.note_change(save.index)
        self._online.note_change(save.code, save.index.players)
        if save.glance:
            self._nights.note_change(save.glance[0])

    def note_change(self, index: Index) -> None:
        if index.listed:
            listing = index.listing
            self.push(listing.code, listing if listing.status != "finished" else None)

    def push(self, code: str, listing: Listing | None) -> None:
        if listing is None or self.shows(listing):
            message = {"type": "lobby", "code": code, "table": listing}
            for viewer in self.followers:
                viewer.send(message)
