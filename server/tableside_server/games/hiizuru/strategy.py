"""The `normal` bot. It fills the team's gaps against the oni that the table knows of."""

import math
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from tableside_server.games.hiizuru.exploring import ROUNDS, reach
from tableside_server.games.hiizuru.fighting import blow_now
from tableside_server.games.hiizuru.loops import LOOPS
from tableside_server.games.hiizuru.moves import ChooseHero, Explore, Recruit, Walk
from tableside_server.games.hiizuru.outlook import Outlook, chance_with, mean, odds
from tableside_server.games.hiizuru.state import Player, State, Tile
from tableside_server.kit import Move, Prompt, best_of

# In the outlook's units, where 0.1 is about a tenth more chance to win.
A_KB_FOR_EACH_ROUND_LEFT = 0.1
AN_UNSEEN_TILE = 0.25
SEEING_IT_FOR_NEXT_LOOP = 0.1

# How far the team's total may stray from what is expected of it, for each player.
DOUBT_WHILE_EXPLORING = 1.5
DOUBT_IN_THE_FIGHT = 0.5


def choose(state: State, seat: int, prompt: Prompt, rng: Random) -> Move:
    if state.step == "fight":
        return choose_attack(state, seat, prompt, rng)
    player = state.players[seat]
    outlook = Outlook(state, seat, first=0, doubt=DOUBT_WHILE_EXPLORING)
    now = outlook.worth(player)
    scale = 1 / math.sqrt(len(state.players))
    a_kb = A_KB_FOR_EACH_ROUND_LEFT * (ROUNDS - state.round) * scale

    @cache
    def tile_worth(tile: Tile) -> float:
        match tile.kind:
            case "companion":
                return (
                    outlook.worth(replace(player, companions=[*player.companions, tile.card])) - now
                )
            case "item":
                return outlook.worth(replace(player, items=[*player.items, tile.card])) - now
            case "poison" if not state.party_effects(player, "antidote"):
                return -a_kb * min(tile.poison, player.kb)
        return 0

    def space_worth(space: str) -> float:
        if space not in state.tiles:
            return 0
        if space not in state.known_spaces:
            worth_noting = state.notes and state.loop < LOOPS
            return (AN_UNSEEN_TILE + SEEING_IT_FOR_NEXT_LOOP * worth_noting) * scale
        tile = state.tiles[space]
        return tile_worth(tile) if space not in state.face_up or tile.kind == "poison" else 0

    def worth(move: Move) -> float:
        match move:
            case ChooseHero(hero, _, _, kb):
                return outlook.worth(replace(player, hero=hero, kb=kb)) + a_kb * kb
            case Recruit(face, companion, _, _, cost):
                joined = replace(
                    player, companions=[*player.companions, companion], kb=player.kb - cost
                )
                onward = max(map(space_worth, reach(state, player, face)))
                return outlook.worth(joined) - now - a_kb * cost + onward
            case Explore(_, to) | Walk(to):
                return space_worth(to)
        raise ValueError(move)

    return best_of(prompt.moves, worth, rng)


def choose_attack(state: State, seat: int, prompt: Prompt, rng: Random) -> Move:
    """An item is spent when it does more for this oni than it would for a later one."""
    player = state.players[seat]
    to_come = [mate for mate in state.players if mate is not player and not mate.has_attacked]
    short = state.strength(state.oni[state.beaten]) - state.total
    short_after_them = short - sum(expected_of(state, mate) for mate in to_come)
    doubt = 0.05 + DOUBT_IN_THE_FIGHT * math.sqrt(len(to_come))
    later = Outlook(state, seat, first=state.beaten + 1, doubt=DOUBT_IN_THE_FIGHT)

    @cache
    def prospects_without(item: str | None) -> float:
        return later.worth(replace(player, items=[held for held in player.items if held != item]))

    def worth(move: Any) -> float:
        item = getattr(move, "item", None)
        struck = blow_now(state, player, move.card, item)
        falls = sum(p * chance_with(hit - short_after_them, doubt) for hit, p in odds(struck))
        return math.log(falls) + prospects_without(item) + 0.001 * mean(struck) - 0.02 * bool(item)

    return best_of(prompt.moves, worth, rng)


def expected_of(state: State, mate: Player) -> float:
    """Estimate a team-mate's attack, between their best without an item and their best with one."""
    bests = [
        max(mean(blow_now(state, mate, card, item)) for card in mate.party)
        for item in [None, *mate.items]
    ]
    return (bests[0] + max(bests)) / 2
