"""Putting drops in the sky, and taking them back from tiles when the supply is short (P10, P19)."""

from tableside_server.games.petrichor import events
from tableside_server.games.petrichor.field import cloud_outcome, growth_outcome, water
from tableside_server.games.petrichor.moves import AddDrops, AddNone, NewCloud, TakeBack
from tableside_server.games.petrichor.state import Cloud, Order, State, Tile
from tableside_server.kit import Prompt, question


def adding(tile: Tile, cloud: Cloud, count: int) -> AddDrops:
    return AddDrops(tile.name, tile.crop, count, cloud_outcome(cloud, count))


def apply(state: State, move: NewCloud | AddDrops | AddNone | TakeBack) -> bool:
    """Apply a move, and say whether that settles it. If not, the player has drops to take back."""
    match move:
        case NewCloud(tile):
            return send_up(state, tile, 1)
        case AddDrops(tile, _, count):
            return send_up(state, tile, count)
        case AddNone():
            state.tell(events.AddedNone(state.active))
            return True
        case TakeBack(tile, crop):
            assert state.order
            state.tell(events.TookBack(state.active, tile, crop))
            water(state, state.field[tile], state.active, -1)
            state.players[state.active].supply += 1
            return send_up(state, state.order.tile, state.order.count)


def send_up(state: State, tile_name: str, count: int) -> bool:
    seat, tile = state.active, state.field[tile_name]
    player = state.players[seat]
    if player.supply < count:
        state.order, state.step = Order(tile_name, count), "take_back"
        return False
    state.order = None
    event = events.Added if tile.cloud else events.NewCloud
    tile.cloud = tile.cloud or Cloud([0] * state.seats)
    tile.cloud.drops[seat] += count
    player.supply -= count
    state.tell(event(seat, tile.name, tile.crop, count))
    return True


@question("take_back")
def ask_to_take_back(state: State) -> Prompt:
    assert state.order
    moves = [
        TakeBack(tile.name, tile.crop, growth_outcome(state, tile, -1))
        for tile in state.field.values()
        if tile.drops[state.active]
    ]
    missing = state.order.count - state.players[state.active].supply
    return Prompt("take_back", moves, {"count": missing, "tile": state.order.tile})
