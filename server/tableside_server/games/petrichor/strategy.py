"""The `normal` bot.

Its plan is to lead on the crops that will be growing at harvest, and on the weathers that will
win the vote. It plays the card whose best use adds most to that lead.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from tableside_server.games.petrichor import actions, rules
from tableside_server.games.petrichor.moves import EndTurn, Keep, Pass, Payment, Pick
from tableside_server.games.petrichor.pack import Crop
from tableside_server.games.petrichor.payment import cards_paid
from tableside_server.games.petrichor.scoring import WHEAT_BONUS, pay, place_of
from tableside_server.games.petrichor.state import WEATHERS, State, Weather
from tableside_server.games.petrichor.weather import steps_won
from tableside_server.kit import Move, Prompt, best_of, lead_of

BySeat = tuple[int, ...]
REMEMBERED = 4096

# In points.
A_VOTE_OR_DIE = 1.3
A_CARD = 1.1
A_DROP_IN_THE_SKY = 0.25
A_CLOUD_TO_STEER = 0.4

# An extra action uses up cards that would each have bought a whole turn.
EXTRA_SURCHARGE = 1.6

# Chances.
CLOUD_FALLS = 0.35
THUNDERCLOUD_FALLS = 0.6
TOP_WEATHER_HOLDS = 0.6
OTHER_WEATHER_RISES = 0.25


def choose(state: State, seat: int, prompt: Prompt, rng: Random) -> Move:
    if state.step in ("turn", "extra"):
        return choose_play(state, prompt, rng)
    if state.step in ("draft", "discard"):
        return best_of(prompt.moves, lambda move: variety(state.players[seat].hand, move), rng)
    return best_of(prompt.moves, lambda move: lead_after(state, seat, move), rng)


def variety(hand: list[Weather], move: Move) -> float:
    """A hand with every weather never has to pay two cards for one."""
    if isinstance(move, Pick):
        return -hand.count(move.card)
    assert isinstance(move, Keep)
    return len({move.first, move.second, move.third, move.fourth})


def choose_play(state: State, prompt: Prompt, rng: Random) -> Move:
    seat = state.active
    hand, now = state.players[seat].hand, lead(state, seat)
    gains = {weather: best_use(state, weather) - now for weather in WEATHERS}
    # In the game's last turn, cards that are kept are worth nothing.
    card = 0 if state.last_round and state.passed is not None else A_CARD

    def worth(move: Any) -> float:
        if isinstance(move, EndTurn):
            return 0
        if isinstance(move, Pass):
            return -card * len(hand) if state.passed is None else 0
        assert isinstance(move, Payment)
        paid = cards_paid(move)
        kinds_left = sum(hand.count(kind) > paid.count(kind) for kind in WEATHERS)
        price = card * len(paid) * (EXTRA_SURCHARGE if state.step == "extra" else 1)
        return gains[move.weather] + A_VOTE_OR_DIE - price + 0.05 * kinds_left

    return best_of(prompt.moves, worth, rng)


def best_use(state: State, weather: Weather) -> float:
    state.step, step = "action", state.step
    state.played = weather
    leads = [lead_after(state, state.active, move) for move in actions.ways_to(state, weather)]
    state.step, state.played = step, None
    return max(leads, default=lead(state, state.active))


def lead_after(state: State, seat: int, move: Move) -> float:
    after = state.copy()
    rules.answer(after, seat, move)
    if after.step == "next_weather" and state.step == "tie":
        # A tie decides who advances, so only the chosen two count.
        after.votes = {w: v if w in after.top_two else [0] * len(v) for w, v in after.votes.items()}
    return lead(after, seat)


def lead(state: State, seat: int) -> float:
    track, crops, last_round = state.voting_track, state.pack.crops, state.last_round
    parts: list[Sequence[float]] = [
        [sum(player.points.values()) + track[player.track] for player in state.players]
    ]
    for tile in state.field.values():
        crop, ripe = crops[tile.crop], tile.growth == "ripe"
        if cloud := tile.cloud:
            sky = tuple(cloud.drops)
            parts.append(under_cloud(crop, ripe, last_round, tuple(tile.drops), sky, cloud.thunder))
        elif any(tile.drops):
            parts.append(harvest(crop, ripe, last_round, tuple(tile.drops)))
    a_step = track[-1] / len(track)
    for rank, votes in enumerate(sorted(state.votes.values(), key=sum, reverse=True)):
        parts.append(ballot(tuple(votes), rank < 2, a_step))
    return lead_of(seat, [sum(shares) for shares in zip(*parts, strict=True)])


# These give a worth for each seat. They are most of a bot's work, and the same few recur.


@lru_cache(REMEMBERED)
def under_cloud(
    crop: Crop, ripe: bool, last_round: bool, drops: BySeat, sky: BySeat, thunder: bool
) -> list[float]:
    falls = THUNDERCLOUD_FALLS if thunder else CLOUD_FALLS
    fallen = tuple(sum(pair) for pair in zip(drops, sky, strict=True))
    wet, dry = (harvest(crop, ripe, last_round, water) for water in (fallen, drops))
    return [
        falls * wet[seat]
        + (1 - falls) * dry[seat]
        + A_DROP_IN_THE_SKY * count
        + A_CLOUD_TO_STEER * bool(count)
        for seat, count in enumerate(sky)
    ]


@lru_cache(REMEMBERED)
def harvest(crop: Crop, ripe: bool, last_round: bool, drops: BySeat) -> list[float]:
    grows = 1.0
    if sum(drops) < crop.needs:
        grows = (0.3 if last_round else 0.6) * sum(drops) / crop.needs
    ripens = 1.0 if ripe or not crop.ripens_in else 0.6

    def share(seat: int) -> float:
        place = place_of(drops, seat)
        points = ripens * pay(crop.points, place) + (1 - ripens) * pay(crop.sprout_points, place)
        return grows * (points + (WHEAT_BONUS / 2.5 if crop.token and place == 1 else 0))

    return [share(seat) if count else 0 for seat, count in enumerate(drops)]


@lru_cache(REMEMBERED)
def ballot(votes: BySeat, leading: bool, a_step: float) -> list[float]:
    chance, steps = TOP_WEATHER_HOLDS if leading else OTHER_WEATHER_RISES, steps_won(list(votes))
    return [chance * steps.get(seat, 0) * a_step + 0.2 * count for seat, count in enumerate(votes)]
