"""For the bot: how the team's cards stand against the oni, from what the table has seen."""

import math
from collections import Counter
from functools import cache, lru_cache
from itertools import product

from tableside_server.games.hiizuru.attacks import Blow, blow
from tableside_server.games.hiizuru.pack import FACES, ONI_TO_BEAT, Pack
from tableside_server.games.hiizuru.state import Player, State

# A place in the stack, and an oni that may be there.
Foe = tuple[int, str]
# A hero, companions, items and KB.
Party = tuple[str | None, tuple[str, ...], tuple[str, ...], int]

# By loop: how much each oni matters beside the one before it. While there is another loop to come,
# a fight that is lost late still earns KB and shows more oni.
PATIENCE = {1: 0.45, 2: 0.85, 3: 1.0}


@cache
def odds(struck: Blow) -> list[tuple[int, float]]:
    """List each worth that an attack may have, with its chance."""
    worths = Counter(struck.worth(list(dice)) for dice in product(FACES, repeat=struck.dice))
    return [(worth, count / worths.total()) for worth, count in worths.items()]


@cache
def mean(struck: Blow) -> float:
    return sum(worth * chance for worth, chance in odds(struck))


@lru_cache(2048)
def best_blows(
    pack: Pack, party: Party, item: str | None, foes: tuple[Foe, ...]
) -> dict[Foe, float]:
    """Value the best attack on each foe. This is most of a bot's work, and parties recur."""
    hero, companions, items, kb = party
    player = Player("", hero, kb, list(companions), list(items))
    return {
        (place, oni): max(
            (mean(blow(pack, player, card, item, oni, place)) for card in player.party), default=0
        )
        for place, oni in foes
    }


def chance_with(margin: float, doubt: float) -> float:
    """Return the chance that the attacks are enough, if `margin` is the expected surplus."""
    return 1 / (1 + math.exp(min(50, -(margin + 0.5) / doubt)))


class Outlook:
    """One seat's prospects against the oni from `first` on, with its team-mates as they stand."""

    def __init__(self, state: State, seat: int, first: int, doubt: float) -> None:
        self._state = state
        self._doubt = doubt * math.sqrt(len(state.players))
        known = state.known_oni
        unknown = [oni for oni in state.pack.oni if oni not in known]
        self._foes = {
            place: [(place, oni) for oni in (known[place : place + 1] or unknown)]
            for place in range(first, ONI_TO_BEAT)
        }
        self._margins = {
            foe: float(-state.strength(foe[1])) for foes in self._foes.values() for foe in foes
        }
        mates = [player for other, player in enumerate(state.players) if other != seat]
        bests = [self._best_cards(mate) for mate in mates]
        for best in bests:
            self._margins = self._plus(self._margins, best)
        # Team-mates are expected to spend items where the whole team is weakest.
        mine = self._best_cards(state.players[seat])
        margins = self._plus(self._margins, mine)
        for mate, best in zip(mates, bests, strict=True):
            self._spend_items(mate, best, margins)
        self._margins = {foe: margin - mine[foe] for foe, margin in margins.items()}

    def worth(self, player: Player) -> float:
        """Return the logarithm of the chance to beat them all, if the seat held this."""
        best = self._best_cards(player)
        margins = self._plus(self._margins, best)
        self._spend_items(player, best, margins)
        return sum(self._log_chance(place, margins) for place in self._foes)

    def _best_cards(self, player: Player, item: str | None = None) -> dict[Foe, float]:
        party = player.hero, tuple(player.companions), tuple(player.items), player.kb
        return best_blows(self._state.pack, party, item, tuple(self._margins))

    def _spend_items(
        self, player: Player, best: dict[Foe, float], margins: dict[Foe, float]
    ) -> None:
        """Add each item to the fight that it helps most. A player can spend one in each."""
        places = list(self._foes)
        for item in player.items[: len(places)]:
            with_item = self._best_cards(player, item)
            gains = {foe: max(0, with_item[foe] - best[foe]) for foe in margins}
            helped = self._plus(margins, gains)
            helps = {p: self._log_chance(p, helped) - self._log_chance(p, margins) for p in places}
            places.remove(place := max(places, key=helps.__getitem__))
            margins.update((foe, helped[foe]) for foe in self._foes[place])

    def _log_chance(self, place: int, margins: dict[Foe, float]) -> float:
        chances = [chance_with(margins[foe], self._doubt) for foe in self._foes[place]]
        weight = PATIENCE[self._state.loop] ** (place - self._state.beaten)
        return weight * math.log(sum(chances) / len(chances))

    @staticmethod
    def _plus(one: dict[Foe, float], other: dict[Foe, float]) -> dict[Foe, float]:
        return {foe: margin + other[foe] for foe, margin in one.items()}
