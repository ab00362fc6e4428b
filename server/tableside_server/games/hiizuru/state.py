"""The heroes, the countryside, the oni, and what has been seen of them."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from tableside_server.games.hiizuru.pack import Difficulty, Effect, Pack
from tableside_server.kit import GameState

Step = Literal["heroes", "die", "move", "fight", "over"]


class Tile(Struct, frozen=True, order=True, array_like=True):
    kind: Literal["blank", "poison", "companion", "item"]
    card: str = ""
    poison: int = 0


class Player(Struct):
    space: str
    hero: str | None = None
    kb: int = 0
    companions: list[str] = []
    items: list[str] = []
    has_attacked: bool = False

    @property
    def party(self) -> list[str]:
        return [self.hero, *self.companions] if self.hero else []


class State(GameState[Pack], kw_only=True):
    difficulty: Difficulty
    notes: bool
    players: list[Player]
    tiles: dict[str, Tile] = {}
    face_up: list[str] = []
    oni: list[str] = []
    """The oni are in the order that they are fought."""
    unused_oni: list[str] = []
    deck: list[str] = []
    slots: list[str | None] = []
    """This is the encounter area, for die faces 1 to 6."""
    aside: list[str] = []
    """Nobody holds these unique companions and items."""

    loop: int = 1
    round: int = 1
    step: Step = "heroes"
    start_player: int = 0
    active: int = 0
    dice: list[int] = []
    die_taken: int | None = None
    beaten: int = 0
    total: int = 0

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
