"""The order of play: what each step asks, and where each answer goes."""

from tableside_server.games.hiizuru import exploring, fighting, loops
from tableside_server.games.hiizuru.moves import (
    Attack,
    AttackWithItem,
    ChooseHero,
    Explore,
    Recruit,
    Walk,
)
from tableside_server.games.hiizuru.state import State
from tableside_server.kit import Prompt

Answer = ChooseHero | Recruit | Explore | Walk | Attack | AttackWithItem

PROMPT_ARGS: dict[str, dict[str, object]] = {
    "die": {"kb": int},
    "move": {"face": int},
    "attack": {"oni": str, "strength": int, "number": int},
}


def prompt(state: State, seat: int) -> Prompt | None:
    match state.step:
        case "fight":
            return fighting.ask(state, seat)
        case "heroes" if seat == state.active:
            return loops.ask_hero(state)
        case "die" if seat == state.active:
            return exploring.ask_die(state)
        case "move" if seat == state.active:
            return exploring.ask_move(state)
    return None


def apply(state: State, seat: int, move: Answer) -> None:
    match move:
        case ChooseHero():
            loops.choose_hero(state, move)
        case Recruit():
            exploring.recruit(state, move)
        case Explore(face, to):
            exploring.take_die(state, face)
            exploring.walk(state, to)
        case Walk(to):
            exploring.walk(state, to)
        case Attack(card):
            fighting.attack(state, seat, card, None)
        case AttackWithItem(item, card):
            fighting.attack(state, seat, card, item)
