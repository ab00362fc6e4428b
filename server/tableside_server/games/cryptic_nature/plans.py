"""For the bot: what cryptids, tokens and places are worth to the active player, in points."""

from collections import Counter
from functools import cached_property
from itertools import combinations

from msgspec.structs import replace

from tableside_server.games.cryptic_nature import discovery, evidence, rehoming, scoring, skills
from tableside_server.games.cryptic_nature.pack import Evidence
from tableside_server.games.cryptic_nature.state import Card, Fate, State, kinds

A_TOKEN = 1.0
A_FLIGHT = 1.3
A_SKILL_USE = 0.9
ANY_ABILITY = 0.7
A_TURN_LATER = 0.6
"""A thing keeps this share of its worth when it has to wait a round."""


class Plans:
    def __init__(self, state: State) -> None:
        self.state = state
        self.player = state.player
        self.is_last_round = state.round == state.last_round
        self.extras = 0.3 if self.is_last_round else 2 * ANY_ABILITY
        """This is the worth of the bonuses and the ability that come with rehoming."""
        self._hunts: dict[tuple[Evidence, ...], list[tuple[float, str]]] = {}

    @cached_property
    def points(self) -> int:
        return self._points_with({})

    def _points_with(self, fates: dict[str, Fate]) -> int:
        changed = replace(self.player, cryptids=self.player.cryptids | fates)
        return sum(scoring.own_lines(self.state, changed).values())

    def gain(self, fates: dict[str, Fate]) -> int:
        return self._points_with(fates) - self.points

    @cached_property
    def a_request(self) -> float:
        """Value filling a request. While there is time, two cryptids do better in the reserve."""
        filled = replace(self.player, requests=[*self.player.requests, ""])
        gain = sum(scoring.own_lines(self.state, filled).values()) - self.points
        return gain - (0 if self.is_last_round else 2)

    @cached_property
    def prizes(self) -> dict[str, float]:
        """Value discovering each card on display, with some of what rehoming it would add."""
        later = 0 if self.is_last_round else 0.4
        return {
            card.name: self.gain({card.name: "held"})
            + later * self.state.pack.cryptids[card.name].home.points
            + ANY_ABILITY
            for card in self.state.display
        }

    @cached_property
    def a_die(self) -> float:
        """Return the chance that one die of a challenge comes good."""
        faces = self.state.pack.challenge_die
        good = faces.count("green") + faces.count("yellow") * self.player.ready("keen_eye")
        chance = good / len(faces)
        return chance + (1 - chance) * chance * self.player.ready("reroll")

    def attempt(self, cryptid: str, dice: int) -> float:
        return self.prizes[cryptid] * self.a_die**dice

    def hunt(self, card: Card, held: list[Evidence]) -> float:
        """Value standing in the card's habitat with that evidence."""
        covered = len(discovery.needed_and_held(held, card)) + discovery.spare_pairs(held, card)
        return self.attempt(card.name, max(0, len(card.evidence) - covered)) if held else 0

    @cached_property
    def _getting_about(self) -> tuple[int, float]:
        return skills.steps_a_move(self.player), 0.8 if self.player.ready("fly") else 0.55

    def nearness(self, start: str, to: str) -> float:
        """Return 1 for a place within the next move, and less for any other."""
        steps, further = self._getting_about
        return 1 if self.state.pack.map.distances[start][to] <= steps else further

    def best_hunt(self, held: list[Evidence], start: str) -> float:
        if (key := tuple(held)) not in self._hunts:
            self._hunts[key] = [
                (self.hunt(card, held), card.habitat) for card in self.state.display
            ]
        return max([0, *(worth * self.nearness(start, to) for worth, to in self._hunts[key])])

    def token(self, kind: Evidence, space: str) -> float:
        held = self.player.evidence
        if self.is_last_round:
            return 0.6
        return A_TOKEN + 0.5 * (self.best_hunt([*held, kind], space) - self.best_hunt(held, space))

    @cached_property
    def best_rehoming(self) -> float:
        state, held = self.state, rehoming.homeless(self.state)
        housed = [name for name in held if any(rehoming.homes_for(state, name))]
        gains = [self.gain({name: "rehomed"}) + self.extras for name in housed]
        types = {
            tuple(sorted(state.pack.cryptids[n].type for n in p)) for p in combinations(held, 2)
        }
        if any(tuple(sorted(state.pack.requests[name])) in types for name in state.requests):
            gains.append(self.a_request)
        return max(gains, default=0)

    def deeds_at(self, space: str) -> dict[str, float]:
        """Value the best of each kind of deed that could be done there now."""
        state, held = self.state, self.player.evidence
        cards = [c for c in state.display if c.habitat == space and state.active in c.markers]
        tokens = evidence.within_reach(state, space) if evidence.has_free_slot(state) else []
        return {
            "track": max((self.hunt(card, held) for card in cards), default=0),
            "collect": max((self.token(state.on_map[at].kind, space) for at in tokens), default=0),
            "rehome": self.best_rehoming if space in state.pack.map.cities else 0,
        }

    def outlook_from(self, space: str) -> float:
        """Value ending the turn on that space."""
        if self.is_last_round:
            return 0
        hopes = [self.best_hunt(self.with_shopping, space)]
        if self.best_rehoming:
            cities = self.state.pack.map.cities
            hopes += [self.best_rehoming * self.nearness(space, city) for city in cities]
        return A_TURN_LATER * max(hopes)

    @cached_property
    def with_shopping(self) -> list[Evidence]:
        """List what the player holds, and the first wanted token that they could buy."""
        held, needs = self.player.evidence, self.state.display
        wanted = Counter(kind for card in needs for kind in card.evidence if kind not in held)
        offers = [kind for kind in kinds(self.state.market) if wanted[kind]]
        return held + sorted(offers, key=wanted.__getitem__)[-1:]
