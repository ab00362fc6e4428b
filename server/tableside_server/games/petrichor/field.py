"""What drops and clouds do by themselves."""

from tableside_server.games.petrichor import events
from tableside_server.games.petrichor.state import Cloud, Growth, State, Tile

THUNDER_AT = 4
BURST_AT = 8


def water(state: State, tile: Tile, seat: int, count: int) -> None:
    """Put drops on a tile, or with a negative count take them off."""
    tile.drops[seat] += count
    update_growth(state, tile)


def update_growth(state: State, tile: Tile) -> None:
    """Make a tile's crop sprout, grow or wither to match its drops (P23)."""
    before, tile.growth = tile.growth, growth_with(state, tile, 0)
    if tile.growth == before:
        return
    crop = state.pack.crops[tile.crop]
    event = {"none": events.Withered, "sprout": events.Sprouted, "ripe": events.Grew}[tile.growth]
    state.tell(event(tile.name, tile.crop, crop.needs, weather=crop.ripens_in))


def growth_with(state: State, tile: Tile, more: int) -> Growth:
    crop = state.pack.crops[tile.crop]
    if sum(tile.drops) + more < crop.needs:
        return "none"
    if tile.growth != "none":
        return tile.growth
    return "sprout" if crop.ripens_in else "ripe"


def growth_outcome(state: State, tile: Tile, more: int) -> str:
    """Say what more drops would do to the crop, for a move's text."""
    growth = growth_with(state, tile, more)
    if growth == tile.growth:
        return "no_change"
    return "will_wither" if growth == "none" else "will_grow"


def settle_clouds(state: State) -> None:
    """Settle the clouds (P14). Merging is done by the move that brings two clouds together."""
    for tile, cloud in state.clouds:
        count = sum(cloud.drops)
        if count >= BURST_AT:
            state.tell(events.Burst(tile.name, tile.crop, count))
            empty_cloud(state, tile, cloud)
        elif count >= THUNDER_AT and not cloud.thunder:
            cloud.thunder = True
            state.tell(events.Thundercloud(tile.name, count))


def cloud_outcome(cloud: Cloud, more: int) -> str:
    """Say what more drops would do to the cloud, for a move's text."""
    count = sum(cloud.drops) + more
    if count >= BURST_AT:
        return "will_burst"
    return "will_thunder" if count >= THUNDER_AT and not cloud.thunder else "no_change"


def empty_cloud(state: State, tile: Tile, cloud: Cloud) -> None:
    tile.drops = [sum(pair) for pair in zip(tile.drops, cloud.drops, strict=True)]
    tile.cloud = None
    update_growth(state, tile)
