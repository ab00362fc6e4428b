"""For the bot: an assistant's turn, spent on getting ready for the next discovery."""

from collections import Counter
from typing import Any

from tableside_server.games.cryptic_nature import moves
from tableside_server.games.cryptic_nature.pack import Evidence, Skill
from tableside_server.games.cryptic_nature.plans import Plans
from tableside_server.games.cryptic_nature.skills import cost_of
from tableside_server.games.cryptic_nature.state import Card, State, kinds

# In the order that they are worth learning.
STUDIES: list[Skill] = [
    "stride",
    "keen_eye",
    "long_stride",
    "reroll",
    "collect",
    "rehome",
    "track",
    "reach",
    "pause",
]
A_COIN = 0.5
AN_XP = 0.7
A_DIE = {"coins": A_COIN, "xp": AN_XP, "rumour": 0.9, "evidence": 1.2, "steps": 0.1}


class Errands:
    """Moves are ranked in bands, so that they get done in a sensible order."""

    def __init__(self, state: State, plans: Plans) -> None:
        self.state = state
        self.plans = plans
        self.player = state.player
        self.targets = sorted(state.display, key=self.promise, reverse=True)
        needs = Counter(self.targets[0].evidence if self.targets else [])
        held = Counter(self.player.evidence)
        self.wanted, self.surplus = needs - held, held - needs

    def price(self, kind: Evidence) -> int:
        return self.state.pack.evidence[kind].price

    def promise(self, card: Card) -> float:
        """Estimate what a card would be worth next round, after shopping for it."""
        held = Counter(self.player.evidence)
        purse = self.player.coins + sum(map(self.price, (held - Counter(card.evidence)).elements()))
        basket, spent = self.player.evidence, 0
        for kind in (
            (Counter(card.evidence) - held) & Counter(kinds(self.state.market))
        ).elements():
            if spent + self.price(kind) <= purse:
                basket, spent = [*basket, kind], spent + self.price(kind)
        nearness = self.plans.nearness(self.player.space or card.habitat, card.habitat)
        return (self.plans.hunt(card, basket) + 0.5) * nearness - 0.2 * spent

    def restoring(self) -> float:
        return sum(1.6 if skill == "fly" else 1 for skill in self.player.spent_skills)

    def worth(self, move: Any) -> float:
        if self.plans.is_last_round:
            return self.worth_at_the_end(move)
        player = self.player
        match move:
            case moves.StepDown(die):
                reward = self.state.pack.assistant_die[die]
                restores = reward.gives == "restore"
                return 100 + (self.restoring() if restores else A_DIE[reward.gives] * reward.amount)
            case moves.StepUp():
                next_lesson = next((s for s in STUDIES if s not in player.skills), None)
                learns = next_lesson and cost_of(self.state, next_lesson) <= player.xp
                return 100 + 1.3 * bool(learns) + 0.7 * self.restoring() * bool(player.coins)
            case moves.Learn(skill):
                return 90 - STUDIES.index(skill)
            case moves.Restore(skill):
                return 70 if skill == "fly" else 30
            case moves.Buy(kind) if self.wanted[kind]:
                return 60
            case moves.Sell(kind, price) if self.surplus[kind] and self.short_of_coins():
                return 50 + price / 10
            case moves.NewMarket() if self.wanted and player.coins > min(
                map(self.price, self.wanted)
            ):
                return 40
            case moves.Mark(one, other):
                best = {card.name for card in self.targets[:2]}
                return 20 if {one, other} == best else -1
            case moves.EndTurn() | moves.MarkOne():
                return 0
        return -10

    def short_of_coins(self) -> bool:
        """Say whether the player lacks coins or a slot for a market token that the target needs."""
        full = len(self.player.tokens) == self.state.pack.slots
        offers = [kind for kind in kinds(self.state.market) if self.wanted[kind]]
        return any(full or self.price(kind) > self.player.coins for kind in offers)

    def worth_at_the_end(self, move: Any) -> float:
        if isinstance(move, moves.StepDown):
            reward = self.state.pack.assistant_die[move.die]
            return 10 + {"xp": 1 / 3, "coins": 1 / 5}.get(reward.gives, 0) * reward.amount
        done = moves.EndTurn, moves.StepUp, moves.Mark, moves.MarkOne
        return 5 - done.index(type(move)) if type(move) in done else -10
