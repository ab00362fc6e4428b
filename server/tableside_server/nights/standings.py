"""A night's standings, from the points that its tables have given."""

from collections import defaultdict

from tableside_protocol.night_view import Rating
from tableside_server.nights.record import Night, Tables

AVERAGE = 50


def standings(night: Night, tables: Tables) -> dict[str, Rating]:
    """Give each guest who has a game that counts, best first."""
    games: dict[str, list[tuple[int, bool, bool]]] = defaultdict(list)
    for table in tables.values():
        for seat, guest in enumerate(night.guests_at(table) if table.result else ()):
            points, result = table.points[seat], table.result
            if guest and result and points is not None and night.guests[guest].status != "banned":
                games[guest].append((points, seat in result.winners, seat in result.resigned))
    rated = {guest: _rating(own) for guest, own in games.items()}
    return dict(sorted(rated.items(), key=lambda each: (-each[1].rating, -each[1].wins)))


def _rating(games: list[tuple[int, bool, bool]]) -> Rating:
    points, wins, resigned = map(sum, zip(*games, strict=True))
    with_one_more = len(games) + 1
    # A half goes up, as it does on paper. Python's `round` would take it to the even side.
    rating = (2 * (points + AVERAGE) + with_one_more) // (2 * with_one_more)
    return Rating(rating, len(games), wins, resigned)
