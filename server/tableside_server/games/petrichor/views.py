"""What everyone sees, and what one seat sees."""

from msgspec import Struct

from tableside_server.games.petrichor.payment import in_order
from tableside_server.games.petrichor.state import Growth, State, Weather


class CloudView(Struct):
    drops: list[int]
    thunder: bool


class TileView(Struct):
    crop: str
    drops: list[int]
    growth: Growth
    cloud: CloudView | None


class PlayerView(Struct):
    hand: int
    draft: int
    supply: int
    markers: int
    points: int
    track: int
    wheat: int
    track_space: int
    track_points: int


class Public(Struct):
    round: int
    rounds: int
    step: str
    start_player: int
    passed: int | None
    played: Weather | None
    happening: list[Weather]
    field: dict[str, TileView]
    votes: dict[Weather, list[int]]
    dice: list[int]
    deck: int
    discard: int
    players: list[PlayerView]


class Private(Struct):
    hand: list[Weather]
    draft: list[Weather]


def public(state: State) -> Public:
    return Public(
        round=state.round,
        rounds=state.rounds,
        step=state.step,
        start_player=state.start_player,
        passed=state.passed,
        played=state.played,
        happening=state.happening,
        field={
            name: TileView(
                tile.crop,
                tile.drops,
                tile.growth,
                CloudView(tile.cloud.drops, tile.cloud.thunder) if tile.cloud else None,
            )
            for name, tile in state.field.items()
        },
        votes=state.votes,
        dice=state.dice,
        deck=len(state.deck),
        discard=len(state.discard),
        players=[
            PlayerView(
                hand=len(player.hand),
                draft=len(player.draft),
                supply=player.supply,
                markers=player.markers,
                points=sum(player.points.values()),
                # Clients look `track` up in `voting_track`, which the long game's may outrun.
                track=min(player.track, len(state.pack.voting_track) - 1),
                wheat=player.wheat,
                track_space=player.track,
                track_points=state.voting_track[player.track],
            )
            for player in state.players
        ],
    )


def private(state: State, seat: int) -> Private:
    player = state.players[seat]
    return Private(in_order(player.hand), in_order(player.draft))
