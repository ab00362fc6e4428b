"""The harvest (P24-P26) and the final score (P28)."""

from collections.abc import Sequence

from tableside_server.games.petrichor import events
from tableside_server.games.petrichor.state import HARVEST_FACE, Reaping, State, Tile
from tableside_server.kit import Result, ScoreLine, ranked

WHEAT_BONUS = 12


def harvest_is_due(state: State) -> bool:
    return state.last_round or all(face == HARVEST_FACE for face in state.dice)


def place_of(drops: Sequence[int], seat: int) -> int:
    """Return a seat's place, counting from 1. Tied players take the worst place they span."""
    return sum(count >= drops[seat] for count in drops)


def pay(row: Sequence[int], place: int) -> int:
    return row[place - 1] if place <= len(row) else 0


def harvest(state: State) -> None:
    state.tell(events.LastHarvest() if state.last_round else events.Harvest())
    for tile in state.field.values():
        if tile.growth != "none":
            reap(state, tile)


def reap(state: State, tile: Tile) -> None:
    crop = state.pack.crops[tile.crop]
    row = crop.sprout_points if tile.growth == "sprout" else crop.points
    state.tell(events.Reaped(tile.name, tile.crop, tile.growth, row))
    waterers = [seat for seat, count in enumerate(tile.drops) if count]
    for seat in sorted(waterers, key=lambda seat: -tile.drops[seat]):
        player, count, place = state.players[seat], tile.drops[seat], place_of(tile.drops, seat)
        points = pay(row, place)
        player.score(tile.crop, points)
        player.reapings.append(Reaping(state.round, tile.name, place, points))
        player.supply += count
        event = events.ScoredTied if tile.drops.count(count) > 1 else events.Scored
        state.tell(event(seat, count, f"place_{place}", points))
        if crop.token and place == 1:
            player.wheat += 1
            state.tell(events.WheatToken(seat, count=player.wheat))
    tile.drops, tile.growth = [0] * state.seats, "none"


def wheat_bonus(state: State, seat: int) -> int:
    most = max(1, *(player.wheat for player in state.players))
    return WHEAT_BONUS * (state.players[seat].wheat == most)


def result(state: State) -> Result | None:
    if state.step != "over":
        return None
    players = state.players
    grown = {tile.crop for tile in state.field.values()}
    sources = [*(crop for crop in state.pack.crops if crop in grown), "dice"]
    breakdown = [
        *(ScoreLine(source, [p.points.get(source, 0) for p in players]) for source in sources),
        ScoreLine("voting_track", [state.voting_track[p.track] for p in players]),
        ScoreLine("most_wheat", [wheat_bonus(state, seat) for seat in range(state.seats)]),
    ]
    scores = [sum(line.points[seat] for line in breakdown) for seat in range(state.seats)]
    standings = [(score, player.track) for score, player in zip(scores, players, strict=True)]
    return Result(ranked(standings), scores, breakdown)
