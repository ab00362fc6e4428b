"""The order of play: what is asked, and where each answer goes."""

from collections.abc import Callable, Iterable
from typing import Any

from tableside_server.games.cryptic_nature import (
    assistant,
    discovery,
    display,
    evidence,
    moves,
    rehoming,
    researcher,
    reserve,
    rounds,
    skills,
    track,
)
from tableside_server.games.cryptic_nature.pack import Colour, Pack
from tableside_server.games.cryptic_nature.state import State, Task
from tableside_server.kit import Move, Prompt, Setup

CHOICES: dict[Task, Callable[[State], Iterable[Move]]] = {
    "city": rounds.free_cities,
    "markers": display.markings,
    "refill": evidence.refills,
    "replace": display.replacements,
    "reset_bonus": lambda state: researcher.RESET_BONUSES,
    "step": track.shifts,
    "restore": skills.free_restores,
    "challenge": discovery.ways_out,
    "settle": rehoming.settlings,
    "lay": reserve.layings,
    "draw_terrain": reserve.draws,
}

EFFECTS: dict[type[Move], Callable[[State, Any], object]] = {
    moves.Arrive: rounds.arrive,
    moves.Mark: display.mark,
    moves.MarkOne: display.mark,
    moves.Travel: researcher.travel,
    moves.Fly: researcher.fly,
    moves.Collect: evidence.collect,
    moves.Track: discovery.track,
    moves.TrackKeeping: discovery.track,
    moves.Dare: discovery.dare,
    moves.Reroll: discovery.reroll,
    moves.CountYellow: discovery.count_yellow,
    moves.Fail: discovery.fail,
    moves.Rehome: rehoming.rehome,
    moves.Settle: rehoming.settle,
    moves.FillRequest: rehoming.fill_request,
    moves.Reset: researcher.reset,
    moves.Refill: evidence.refill,
    moves.Replace: display.replace,
    moves.TakeBonus: researcher.take_bonus,
    moves.Shift: track.shift,
    moves.Decline: lambda state, move: state.take_run(state.tasks[0]),
    moves.StepUp: assistant.step_up,
    moves.StepDown: assistant.step_down,
    moves.PaidStep: assistant.paid_step,
    moves.Learn: skills.learn,
    moves.Restore: skills.restore,
    moves.NewMarket: evidence.new_market,
    moves.NewCards: display.new_cards,
    moves.Buy: evidence.buy,
    moves.Sell: evidence.sell,
    moves.Lay: reserve.lay,
    moves.DrawTerrain: reserve.draw,
    moves.EndTurn: rounds.end_turn,
}

PROMPT_ARGS: dict[str, dict[str, object]] = {
    **{task: {"count": int} for task in CHOICES},
    "challenge": {"cryptid": str, "dice": list[Colour]},
    "settle": {"cryptid": str},
    "researcher": {"moves": int, "actions": int},
}


def set_up(setup: Setup[Pack]) -> State:
    state = rounds.new_game(setup)
    carry_on(state)
    return state


def prompt(state: State, seat: int) -> Prompt | None:
    if state.phase == "over" or seat != state.active:
        return None
    if state.tasks:
        task = state.tasks[0]
        return Prompt(task, list(CHOICES[task](state)), about(state, task))
    if state.phase == "researchers":
        left = {"moves": int(not state.turn.moved), "actions": int(not state.turn.acted)}
        return Prompt("researcher", list(researcher.choices(state)), left)
    key = "assistant" if state.turn.stepped is None else "assistant_stepped"
    if state.turn.stepped and display.must_mark(state):
        key = "assistant_must_mark"
    return Prompt(key, list(assistant.choices(state)))


def about(state: State, task: Task) -> dict[str, Any]:
    if state.challenge:
        return {"cryptid": state.challenge.cryptid, "dice": list(state.challenge.dice)}
    return {"cryptid": state.settling} if state.settling else {"count": state.run_of(task)}


def apply(state: State, seat: int, move: Move) -> None:
    EFFECTS[type(move)](state, move)
    carry_on(state)


def carry_on(state: State) -> None:
    """Advance up to the next thing that there is to decide."""
    while state.tasks:
        if state.tasks[0] == "next_turn":
            state.tasks.pop(0)
            rounds.next_turn(state)
        elif any(CHOICES[state.tasks[0]](state)):
            return
        else:
            state.tasks.pop(0)
