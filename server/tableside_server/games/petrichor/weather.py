"""The weather phase (P17-P22)."""

from itertools import combinations

from tableside_server.games.petrichor import events, supply
from tableside_server.games.petrichor.field import (
    empty_cloud,
    growth_outcome,
    settle_clouds,
    water,
)
from tableside_server.games.petrichor.moves import AddDrops, AddNone, Blow, SettleTie, TakeBack
from tableside_server.games.petrichor.state import WEATHERS, State, Tile, Weather
from tableside_server.kit import Move, Prompt, clockwise, question, ranked


def possible_top_twos(state: State) -> list[tuple[Weather, ...]]:
    """List the possible top pairs (P17). In the last round, a weather needs votes to count."""
    totals = {weather: sum(state.votes[weather]) for weather in WEATHERS}
    running = [weather for weather in WEATHERS if totals[weather] or not state.last_round]
    pairs = list(combinations(running, min(2, len(running))))
    return [pairs[index] for index in ranked([sum(totals[w] for w in pair) for pair in pairs])]


def count_votes(state: State) -> None:
    first, *others = possible_top_twos(state)
    if others:
        state.step, state.active = "tie", state.start_player
        state.tell(events.Tie(seat=state.start_player))
    else:
        forecast(state, list(first))


@question("tie")
def ask_tie(state: State) -> Prompt:
    moves = [
        SettleTie(one, f"{one}_weather", other, f"{other}_weather")
        for one, other in possible_top_twos(state)
    ]
    return Prompt("last_tie" if state.last_round else "tie", moves)


def forecast(state: State, top_two: list[Weather]) -> None:
    voted = [weather for weather in WEATHERS if any(state.votes[weather])]
    state.top_two, state.happening = top_two, voted if state.last_round else list(top_two)
    state.step, state.still_to_happen = "next_weather", list(state.happening)
    if state.happening:
        event = events.LastForecast if state.last_round else events.Forecast
        state.tell(event(state.happening))


def next_weather(state: State) -> None:
    if not state.still_to_happen:
        reward_voters(state)
        state.step = "end_of_round"
        return
    weather = state.still_to_happen.pop(0)
    state.tell(events.WeatherHappened(weather, does=f"{weather}_weather"))
    match weather:
        case "frost":  # P18
            for _, cloud in state.clouds:
                cloud.thunder = True
        case "sun":
            state.step, state.queue = "next_double", clockwise(state.start_player, state.seats)
        case "wind":
            state.queue = state.from_the_right()
            next_blow(state)
        case "rain":  # P21
            for tile, cloud in state.clouds:
                if cloud.thunder:
                    state.tell(events.Poured(tile.name, tile.crop, count=sum(cloud.drops)))
                    empty_cloud(state, tile, cloud)
            ripen(state, "rain")


def ripen(state: State, weather: Weather) -> None:
    for tile in state.field.values():
        if tile.growth == "sprout" and state.pack.crops[tile.crop].ripens_in == weather:
            tile.growth = "ripe"
            state.tell(events.Ripened(tile.name, tile.crop, weather))


def doublings(state: State) -> list[AddDrops]:
    """List the clouds to double (P19). A cloud is doubled in full or not at all."""
    seat = state.active
    return [
        supply.adding(tile, cloud, cloud.drops[seat])
        for tile, cloud in state.clouds_of(seat)
        if cloud.drops[seat] <= state.within_reach(seat)
    ]


def next_double(state: State) -> None:
    if not state.queue:
        settle_clouds(state)
        ripen(state, "sun")
        state.step = "next_weather"
        return
    state.active = state.queue.pop(0)
    if doublings(state):
        state.step = "double"
    elif state.clouds_of(state.active):
        state.tell(events.AddedNone(state.active))


@question("double")
def ask_double(state: State) -> Prompt:
    ways = doublings(state)
    short = all(way.count > state.players[state.active].supply for way in ways)
    moves: list[Move] = [*ways, AddNone()] if short else [*ways]
    return Prompt("double", moves)


def double(state: State, move: AddDrops | AddNone | TakeBack) -> None:
    if supply.apply(state, move):
        state.step = "next_double"


def next_blow(state: State) -> None:
    """Let the next player blow a drop, or else go on to the next weather (P20)."""
    if state.queue and any(any(tile.drops) for tile in state.field.values()):
        state.step, state.active = "blow", state.queue.pop(0)
    else:
        state.step, state.queue = "next_weather", []


@question("blow")
def ask_blow(state: State) -> Prompt:
    moves = [
        Blow(tile.name, tile.crop, owner, to.name, to.crop, blow_outcome(state, tile, to))
        for tile in state.field.values()
        for owner, count in enumerate(tile.drops)
        if count
        for to in map(state.field.__getitem__, tile.neighbours)
    ]
    return Prompt("blow", moves)


def blow_outcome(state: State, tile: Tile, to: Tile) -> str:
    withers = growth_outcome(state, tile, -1) != "no_change"
    grows = growth_outcome(state, to, 1) != "no_change"
    if withers:
        return "first_withers_second_grows" if grows else "first_withers"
    return "second_grows" if grows else "no_change"


def blow(state: State, move: Blow) -> None:
    state.tell(events.Blew(state.active, owner_seat=move.seat, tile=move.tile, to=move.to))
    water(state, state.field[move.tile], move.seat, -1)
    water(state, state.field[move.to], move.seat, 1)
    next_blow(state)


def steps_won(votes: list[int]) -> dict[int, int]:
    """Count how far each seat advances for one weather (P22, and P30 with five players)."""
    leaders = ranked(votes) if any(votes) else []
    if len(votes) < 5 or len(leaders) != 1:
        return dict.fromkeys(leaders, 1)
    rest = [0 if seat in leaders else count for seat, count in enumerate(votes)]
    return {leaders[0]: 2} | dict.fromkeys(ranked(rest) if any(rest) else [], 1)


def reward_voters(state: State) -> None:
    track = state.voting_track
    for weather in state.top_two:
        for seat, steps in steps_won(state.votes[weather]).items():
            player = state.players[seat]
            player.track = min(player.track + steps, len(track) - 1)
            state.tell(events.Advanced(seat, weather, points=track[player.track]))
    for weather in state.happening:
        for player, count in zip(state.players, state.votes[weather], strict=True):
            player.markers += count
        state.votes[weather] = [0] * state.seats
    state.top_two, state.happening = [], []
