"""The heroes, the countryside, the oni, and what has been seen of them."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Struct

from tableside_server.games.hiizuru.pack import ONI_TO_BEAT, Difficulty, Effect, Pack
from tableside_server.kit import Everyone, GameState, Hidden

Step = Literal["heroes", "die", "move", "fight", "over"]


class Tile(Struct, frozen=True, order=True, array_like=True):
    kind: Literal["blank", "poison", "companion", "item"]
    card: str = ""
    poison: int = 0


class TileView(Struct):
    kind: str
    card: str | None
    poison: int
    remembered: bool


class OniView(Struct):
    name: str
    strength: int
    remembered: bool


class Player(Struct):
    space: Annotated[str, Everyone]
    hero: Annotated[str | None, Everyone] = None
    kb: Annotated[int, Everyone] = 0
    companions: Annotated[list[str], Everyone] = []
    items: Annotated[list[str], Everyone] = []
    has_attacked: Annotated[bool, Everyone] = False

    @property
    def party(self) -> list[str]:
        return [self.hero, *self.companions] if self.hero else []


class State(GameState[Pack], kw_only=True):
    difficulty: Difficulty
    notes: bool
    players: Annotated[list[Player], Everyone]
    tiles: dict[str, Tile] = {}
    face_up: list[str] = []
    oni: list[str] = []
    """The oni are in the order that they are fought."""
    unused_oni: list[str] = []
    deck: Annotated[list[str], Hidden(shows="count")] = []
    slots: Annotated[list[str | None], Everyone] = []
    """This is the encounter area, for die faces 1 to 6."""
    aside: list[str] = []
    """Nobody holds these unique companions and items."""

    loop: Annotated[int, Everyone] = 1
    round: Annotated[int, Everyone] = 1
    step: Annotated[Step, Everyone] = "heroes"
    start_player: Annotated[int, Everyone] = 0
    active: int = 0
    dice: Annotated[list[int], Everyone] = []
    die_taken: int | None = None
    beaten: Annotated[int, Everyone] = 0
    total: Annotated[int, Everyone] = 0

    seen_before: list[str] = []
    """The tiles on these spaces were turned up in earlier loops."""
    met_before: int = 0
    """This many of the oni were met in earlier loops."""

    @property
    def remembers(self) -> bool:
        """Say whether the players are shown what they saw in earlier loops (H18)."""
        return self.notes or self.step == "over"

    @property
    def known_spaces(self) -> set[str]:
        return {*self.face_up, *(self.seen_before if self.remembers else ())}

    @property
    def known_oni(self) -> list[str]:
        return self.oni[: max(self.beaten + 1, self.met_before if self.remembers else 0)]

    def tiles_seen(self) -> Annotated[dict[str, TileView], Everyone(name="tiles")]:
        known = self.known_spaces
        return {
            space: TileView(tile.kind, tile.card or None, tile.poison, space not in self.face_up)
            for space, tile in self.tiles.items()
            if space in known
        }

    def oni_seen(self) -> Annotated[list[OniView | None], Everyone(name="oni")]:
        met = enumerate(self.known_oni)
        oni = [OniView(name, self.strength(name), number > self.beaten) for number, name in met]
        return [*oni, *[None] * (ONI_TO_BEAT - len(oni))]

    def strength(self, oni: str) -> int:
        index = len(self.players) - 1
        return self.pack.oni[oni].strength[index] + self.pack.difficulty[self.difficulty][index]

    def party_effects(self, player: Player, does: str) -> list[Effect]:
        cards = [self.pack.attackers[card] for card in player.party]
        return [effect for card in cards for effect in card.effects if effect.does == does]

    def components(self) -> Counter[object]:
        box = Counter[object](self.tiles.values())
        box.update([*self.oni, *self.unused_oni, *self.deck, *self.aside])
        box.update(card for card in self.slots if card)
        for player in self.players:
            box.update(player.companions + player.items)
        return box
