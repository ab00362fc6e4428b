"""What everyone sees, and what one seat sees. Tokens show only their kind."""

from msgspec import Struct

from tableside_server.games.cryptic_nature.pack import Bonus, Colour, Evidence, Skill, Terrain
from tableside_server.games.cryptic_nature.scoring import points_so_far
from tableside_server.games.cryptic_nature.state import Fate, Phase, State, TerrainTile, kinds


class CardView(Struct):
    name: str
    evidence: list[Evidence]
    habitat: str
    markers: list[int]


class CellView(Struct):
    terrain: Terrain
    bonus: Bonus
    covered_by: int | None


class TileView(Struct):
    terrain: Terrain
    design: str


class ChallengeView(Struct):
    cryptid: str
    put_up: list[Evidence]
    dice: list[Colour]
    yellow_counts: bool


class PlayerView(Struct):
    row: int
    column: str
    space: str | None
    coins: int
    xp: int
    evidence: list[Evidence]
    tiles: list[TileView]
    skills: list[Skill]
    spent_skills: list[Skill]
    cryptids: dict[str, Fate]
    requests: list[str]
    contracts: list[str] | None
    points: int


class Public(Struct):
    round: int
    last_round: int | None
    phase: Phase
    active: int
    task: str | None
    steps_left: int
    challenge: ChallengeView | None
    dice: list[str]
    market: list[Evidence]
    tokens: dict[str, Evidence]
    bag: int
    spent: list[Evidence]
    display: list[CardView]
    decks: list[int]
    piles: dict[Terrain, int]
    closed: list[Terrain]
    reserve: dict[str, CellView]
    contract: str
    requests: list[str]
    players: list[PlayerView]


class Private(Struct):
    contracts: list[str]


def tile_views(tiles: list[TerrainTile]) -> list[TileView]:
    return [TileView(tile.terrain, tile.design) for tile in tiles]


def public(state: State) -> Public:
    dare = state.challenge
    return Public(
        round=state.round,
        last_round=state.last_round,
        phase=state.phase,
        active=state.active,
        task=state.tasks[0] if state.tasks else None,
        steps_left=state.turn.steps_left,
        challenge=ChallengeView(dare.cryptid, dare.put_up, dare.dice, dare.yellow_counts)
        if dare
        else None,
        dice=state.dice,
        market=kinds(state.market),
        tokens={space: token.kind for space, token in state.on_map.items()},
        bag=len(state.bag),
        spent=kinds(state.spent),
        display=[CardView(c.name, c.evidence, c.habitat, c.markers) for c in state.display],
        decks=[len(deck) for deck in state.decks.values()],
        piles={terrain: len(pile) for terrain, pile in state.piles.items()},
        closed=state.closed,
        reserve={n: CellView(c.terrain, c.bonus, c.covered_by) for n, c in state.reserve.items()},
        contract=state.contract,
        requests=state.requests,
        players=[
            PlayerView(
                row=player.row,
                column=player.column,
                space=player.space,
                coins=player.coins,
                xp=player.xp,
                evidence=player.evidence,
                tiles=tile_views(player.tiles),
                skills=player.skills,
                spent_skills=player.spent_skills,
                cryptids=player.cryptids,
                requests=player.requests,
                contracts=sorted(player.contracts) if state.phase == "over" else None,
                points=points_so_far(state.pack, player),
            )
            for player in state.players
        ],
    )


def private(state: State, seat: int) -> Private:
    return Private(sorted(state.players[seat].contracts))
