"""Terrain in the reserve (C27-C30)."""

from collections.abc import Iterator

from tableside_server.games.cryptic_nature import events
from tableside_server.games.cryptic_nature.grid import Spot, spots
from tableside_server.games.cryptic_nature.moves import DrawTerrain, Lay
from tableside_server.games.cryptic_nature.pack import TERRAINS, Reserve, Terrain
from tableside_server.games.cryptic_nature.state import Cell, State, TerrainTile
from tableside_server.kit import answer


def layout(state: State) -> Reserve:
    """Return the reserve's layout for this number of players (C2)."""
    return state.pack.reserves[str(len(state.players))]


def spots_for(state: State, shape: str) -> list[Spot]:
    return spots(state.pack.shapes[shape], layout(state).columns, layout(state).rows)


def room_for(state: State, terrain: Terrain) -> Iterator[Spot]:
    """List the spots where a tile of that terrain may be laid (C28)."""
    starts, started = layout(state).starts, {cell.terrain for cell in state.reserve.values()}
    own = {name for name, cell in state.reserve.items() if cell.terrain == terrain}
    blocked = set(state.reserve).union(
        *(cells for other, cells in starts.items() if other != terrain and other not in started)
    )
    first_cells = set(starts[terrain])
    for spot in spots_for(state, state.pack.terrain.shape):
        if blocked.isdisjoint(spot.cells):
            apart = own.isdisjoint(spot.edge) if own else first_cells.isdisjoint(spot.cells)
            if not apart:
                yield spot


def layings(state: State) -> Iterator[Lay]:
    for tile in sorted(set(state.player.tiles)):
        for spot in room_for(state, tile.terrain):
            yield Lay(tile.terrain, tile.design, spot.cells[0], " ".join(spot.cells))


@answer
def lay(state: State, move: Lay) -> None:
    state.tasks.pop(0)
    tile = TerrainTile(move.terrain, move.design)
    state.player.tiles.remove(tile)
    state.used_tiles.append(tile)
    bonuses = state.pack.terrain.designs[tile.design].bonuses
    for name, bonus in zip(move.cells.split(), bonuses, strict=True):
        state.reserve[name] = Cell(tile.terrain, bonus)
    state.tell(events.Laid(state.active, tile.terrain, move.cells))
    close_full_terrains(state)


def close_full_terrains(state: State) -> None:
    """Close each terrain that has no tiles or no room left (C29, C30)."""
    for terrain in TERRAINS:
        holders = [state.piles[terrain], *(player.tiles for player in state.players)]
        left = [tile for tiles in holders for tile in tiles if tile.terrain == terrain]
        if terrain in state.closed or (left and any(room_for(state, terrain))):
            continue
        state.closed.append(terrain)
        # Sorted, so that the order of the pile leaves no trace.
        state.used_tiles += sorted(left)
        for tiles in holders:
            tiles[:] = [tile for tile in tiles if tile.terrain != terrain]
        state.tell(events.Closed(terrain))
    if len(state.closed) == len(TERRAINS):
        state.last_round = state.round + 1
        state.tell(events.ReserveFull(round=state.last_round))


def draws(state: State) -> list[DrawTerrain]:
    return [DrawTerrain(terrain) for terrain in TERRAINS if state.piles[terrain]]


@answer
def draw(state: State, move: DrawTerrain) -> None:
    state.tasks.pop(0)
    (tile,) = state.draw(state.piles[move.terrain], 1)
    state.reveal(tile)
    state.player.tiles.append(tile)
    state.tell(events.DrewTerrain(state.active, tile.terrain, tile.design))
