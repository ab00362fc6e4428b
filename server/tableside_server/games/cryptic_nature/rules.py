"""The order of play: what is asked, and what is skipped."""

from collections.abc import Callable, Iterable
from typing import Any

from tableside_server.games.cryptic_nature import (
    assistant,
    discovery,
    display,
    evidence,
    rehoming,
    researcher,
    reserve,
    rounds,
    skills,
    track,
)
from tableside_server.games.cryptic_nature.pack import Colour
from tableside_server.games.cryptic_nature.state import State, Task
from tableside_server.kit import Move, Prompt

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

MODULES = [
    assistant,
    discovery,
    display,
    evidence,
    rehoming,
    researcher,
    reserve,
    rounds,
    skills,
    track,
]

PROMPT_ARGS: dict[str, dict[str, object]] = {
    **{task: {"count": int} for task in CHOICES},
    "challenge": {"cryptid": str, "dice": list[Colour]},
    "settle": {"cryptid": str},
    "researcher": {"moves": int, "actions": int},
}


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
