"""A redeal must keep the Storm out of the places where it can't be."""

from random import Random

from tableside_server.games.story_of_stories.state import State
from tableside_server.kit import hidden_in, pool_and_deal


def redeal(state: State, viewer: int | None, rng: Random) -> None:
    piles = hidden_in(state, viewer)
    deck, hands, lands, drawn = (piles.get(it, []) for it in ("deck", "hand", "lands", "drawn"))
    pool_and_deal(deck + hands + lands + drawn, rng)

    # The Storm is never in a land (S2), nor waiting among a Witch's cards (S15).
    for pile in lands + drawn:
        if "storm" in pile:
            home, index = rng.choice([(home, i) for home in deck + hands for i in range(len(home))])
            pile[pile.index("storm")], home[index] = home[index], "storm"
