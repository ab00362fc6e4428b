"""What the four cards do (P9-P12)."""

from tableside_server.games.petrichor import events, supply
from tableside_server.games.petrichor.field import BURST_AT, growth_outcome, water
from tableside_server.games.petrichor.moves import (
    AddDrops,
    AddNone,
    LetFall,
    MoveCloud,
    NewCloud,
    StopRain,
    TakeBack,
)
from tableside_server.games.petrichor.state import Cloud, State, Tile, Weather
from tableside_server.kit import Move

SUN_DROPS = 2
CLOUDS_WITH_FIVE = 12

Action = NewCloud | AddDrops | AddNone | TakeBack | MoveCloud | LetFall | StopRain


def ways_to(state: State, weather: Weather) -> list[Move]:
    """List the ways to do that action. The list is empty if the active player can't do it."""
    seat = state.active
    mine = state.clouds_of(seat)
    match weather:
        case "frost" if out_of_clouds(state):
            others = [(tile, cloud) for tile, cloud in state.clouds if not cloud.drops[seat]]
            return afforded(state, 1, [supply.adding(*pair, 1) for pair in others])
        case "frost":
            return afforded(state, 1, new_clouds(state))
        case "sun":
            return afforded(state, SUN_DROPS, [supply.adding(*pair, SUN_DROPS) for pair in mine])
        case "wind":
            return [
                moving(tile, cloud, state.field[name])
                for tile, cloud in mine
                for name in tile.neighbours
            ]
        case "rain":
            return [
                LetFall(tile.name, tile.crop, owner, growth_outcome(state, tile, 1))
                for tile, cloud in mine
                if tile.name != state.rained_on
                for owner, count in enumerate(cloud.drops)
                if count
            ]


def out_of_clouds(state: State) -> bool:
    """Say whether a game for five has used all its clouds (P30)."""
    return state.seats == 5 and len(state.clouds) == CLOUDS_WITH_FIVE


def new_clouds(state: State) -> list[Move]:
    return [NewCloud(tile.name, tile.crop) for tile in state.field.values() if not tile.cloud]


def afforded(state: State, count: int, moves: list[Move]) -> list[Move]:
    """List the moves that the player can afford. Nobody has to take drops back from tiles (P10)."""
    if not moves or state.within_reach(state.active) < count:
        return []
    return moves if state.players[state.active].supply >= count else [*moves, AddNone()]


def moving(tile: Tile, cloud: Cloud, to: Tile) -> MoveCloud:
    outcome = "no_change"
    if to.cloud:
        bursts = sum(cloud.drops) + sum(to.cloud.drops) >= BURST_AT
        outcome = "will_merge_and_burst" if bursts else "will_merge"
    return MoveCloud(tile.name, to.name, to.crop, outcome)


def act(state: State, move: Action) -> bool:
    """Apply a move, and say whether the action is now complete."""
    match move:
        case NewCloud() | AddDrops() | AddNone() | TakeBack():
            return supply.apply(state, move)
        case MoveCloud(tile, to):
            move_cloud(state, state.field[tile], state.field[to])
        case LetFall(tile, _, owner):
            let_fall(state, state.field[tile], owner)
            if state.step == "action":
                state.step, state.rained_on = "second_rain", tile
                return not ways_to(state, "rain")
    return True


def move_cloud(state: State, tile: Tile, to: Tile) -> None:
    cloud, tile.cloud = tile.cloud, None
    assert cloud
    state.tell(events.MovedCloud(state.active, tile.name, to=to.name, crop=to.crop))
    if to.cloud:
        # P14: however few drops they hold.
        drops = [sum(pair) for pair in zip(cloud.drops, to.cloud.drops, strict=True)]
        cloud = Cloud(drops, thunder=True)
        state.tell(events.Merged(tile=to.name, count=sum(drops)))
    to.cloud = cloud


def let_fall(state: State, tile: Tile, owner: int) -> None:
    assert tile.cloud
    state.tell(events.Fell(state.active, owner_seat=owner, tile=tile.name, crop=tile.crop))
    tile.cloud.drops[owner] -= 1
    if not any(tile.cloud.drops):
        tile.cloud = None
        state.tell(events.Emptied(tile.name))
    water(state, tile, owner, 1)
