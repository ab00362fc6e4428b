"""Players, their devices, and the codes that add a device. Each runs on the store's thread."""

from tableside_server.storage.database import Database


def same_person(db: Database, player: int) -> list[int]:
    """List this player, and then those that linking has made one with them."""
    query = (
        "SELECT id FROM players WHERE person = (SELECT person FROM players WHERE id = ?)"
        " AND id != ? ORDER BY id"
    )
    return [player, *(other for (other,) in db.select(query, player, player))]
