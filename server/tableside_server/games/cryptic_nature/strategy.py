"""The `normal` bot. It shops for one cryptid at a time, goes to find it, and rehomes it."""

from collections import Counter
from functools import cache
from random import Random
from typing import Any

from tableside_server.games.cryptic_nature import moves, rehoming, reserve, skills
from tableside_server.games.cryptic_nature.errands import Errands
from tableside_server.games.cryptic_nature.plans import A_FLIGHT, A_SKILL_USE, Plans
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import Move, Prompt, best_of

A_RESET = 1.4


def choose(state: State, seat: int, prompt: Prompt, rng: Random) -> Move:
    if prompt.key == "lay":
        return choose_laying(state, prompt, rng)
    plans = Plans(state)
    if prompt.key == "researcher":
        return choose_in_the_field(state, plans, prompt, rng)
    if prompt.key == "markers" or not state.tasks:
        return best_of(prompt.moves, Errands(state, plans).worth, rng)
    return best_of(prompt.moves, lambda move: small_choice(state, plans, move), rng)


def choose_in_the_field(state: State, plans: Plans, prompt: Prompt, rng: Random) -> Move:
    player, turn = state.player, state.turn
    assert player.space
    distances = state.pack.map.distances
    deeds_at, outlook_from = cache(plans.deeds_at), cache(plans.outlook_from)
    has_reset = any(isinstance(move, moves.Reset) for move in prompt.moves)

    @cache
    def stop_at(space: str, action_left: bool) -> float:
        """Estimate the best that the rest of the turn could make of standing there."""
        deeds = deeds_at(space)
        by_skill = [deeds[s] - A_SKILL_USE for s in player.skills if s in deeds and player.ready(s)]
        by_action = [*deeds.values(), A_RESET * has_reset] if action_left else []
        now = max([0, *by_skill, *by_action])
        # What is done now can't be looked forward to as well.
        return max(now + 0.5 * outlook_from(space), outlook_from(space))

    @cache
    def best_onward() -> float:
        most = turn.steps_left if turn.moved else skills.steps_a_move(player)
        return max(outlook_from(to) for to, steps in distances[here].items() if steps <= most)

    def after_deed(worth: float, using: str) -> float:
        return worth - A_SKILL_USE * (using == "a_skill") + 0.5 * best_onward()

    def worth(move: Any) -> float:
        match move:
            case moves.Track(cryptid, _, using):
                return after_deed(plans.attempt(cryptid, 0), using)
            case moves.Dare(cryptid, _, dice, using):
                return after_deed(plans.attempt(cryptid, dice), using)
            case moves.Collect(kind, _, using):
                return after_deed(plans.token(kind, here), using) + 0.5 * outlook_from(here)
            case moves.Rehome(cryptid, _, using):
                return after_deed(plans.gain({cryptid: "rehomed"}) + plans.extras, using)
            case moves.FillRequest(_, _, _, using):
                return after_deed(plans.a_request, using)
            case moves.Reset():
                return after_deed(A_RESET, "main_action") + 0.5 * outlook_from(here)
            case moves.Travel(to, _, _, using):
                return stop_at(to, not turn.acted and using != "main_action") - 0.01
            case moves.Fly(to):
                return stop_at(to, not turn.acted) - A_FLIGHT * (not plans.is_last_round) - 0.02
            case moves.EndTurn():
                return outlook_from(here)
        return -1

    here = player.space
    return best_of(prompt.moves, worth, rng)


def wanted_terrain(state: State) -> Counter[str]:
    """Count the terrains needed by the player's cryptids that have no room yet."""
    cramped = [n for n in rehoming.homeless(state) if not any(rehoming.homes_for(state, n))]
    return Counter(state.pack.cryptids[name].home.terrain for name in cramped)


def choose_laying(state: State, prompt: Prompt, rng: Random) -> Move:
    """Lay tiles close together, so that big shapes fit."""
    wanted = wanted_terrain(state)
    edges = {" ".join(s.cells): s.edge for s in reserve.spots_for(state, state.pack.terrain.shape)}

    def worth(move: Any) -> float:
        touching = [state.reserve[name] for name in edges[move.cells] if name in state.reserve]
        free = sum(c.terrain == move.terrain and c.covered_by is None for c in touching)
        return 10 * bool(wanted[move.terrain]) + free + 0.3 * len(touching)

    return best_of(prompt.moves, worth, rng)


def small_choice(state: State, plans: Plans, move: Any) -> float:
    match move:
        case moves.Arrive(city):
            return sum(plans.nearness(city, space) for space in state.on_map) + sum(
                plans.nearness(city, card.habitat) for card in state.display
            )
        case moves.DrawTerrain(terrain):
            held = sum(tile.terrain == terrain for tile in state.player.tiles)
            return wanted_terrain(state)[terrain] - held
        case moves.Settle(_, _, coins, xp, steps):
            return coins + 1.5 * xp + 0.3 * steps
        case moves.CountYellow():
            return 3 if state.challenge and "red" not in state.challenge.dice else 1
        case moves.Reroll(red, yellow, green):
            counted = bool(state.challenge and state.challenge.yellow_counts)
            return 2 + 0.1 * (red - green + (-yellow if counted else yellow))
        case moves.Fail(kind):
            # What was put up will be wanted for the next try.
            put_up = state.challenge.put_up if state.challenge else []
            is_spare = state.player.evidence.count(kind) > put_up.count(kind)
            return -state.pack.evidence[kind].price / (2 if is_spare else 1)
        case moves.TakeBonus(gives):
            return gives == "coins"
        case moves.Shift(direction, steps):
            # Higher up, there is more room for the steps down that pay.
            return steps if direction == "up" else -steps
        case moves.Restore(skill):
            return 1 + (skill == "fly")
        case moves.Replace():
            return -1
    return 0
