"""Learning, using and restoring skills (C19-C21, C23)."""

from collections.abc import Iterator

from tableside_server.games.cryptic_nature import events
from tableside_server.games.cryptic_nature.moves import Decline, Learn, Restore, Using
from tableside_server.games.cryptic_nature.pack import Skill
from tableside_server.games.cryptic_nature.state import Player, State
from tableside_server.kit import Move, answer

BASE_STEPS = 2


def steps_a_move(player: Player) -> int:
    return BASE_STEPS + ("stride" in player.skills) + ("long_stride" in player.skills)


def means(state: State, skill: Skill) -> list[Using]:
    """List the ways in which the active player could now do that deed."""
    ways: dict[Using, bool] = {
        "main_action": not state.turn.acted,
        "a_skill": state.player.ready(skill),
    }
    return [way for way, is_open in ways.items() if is_open]


def use(state: State, using: Using, skill: Skill) -> None:
    if using == "main_action":
        state.turn.acted = True
    else:
        state.player.spent_skills.append(skill)
        state.tell(events.UsedSkill(state.active, skill))


def cost_of(state: State, skill: Skill) -> int:
    return state.pack.skills[skill] + (len(state.players) == 2)


def lessons(state: State) -> Iterator[Learn | Restore]:
    """List the skills to learn or restore, after a compulsory step that went up."""
    player = state.player
    for skill in state.pack.skills:
        if skill not in player.skills and cost_of(state, skill) <= player.xp:
            yield Learn(skill, f"{skill}_does", cost_of(state, skill))
    if player.coins:
        yield from (Restore(skill, cost=1) for skill in player.spent_skills)


@answer
def learn(state: State, move: Learn) -> None:
    state.player.xp -= move.cost
    state.player.skills.append(move.skill)
    state.tell(events.Learned(state.active, move.skill, move.does))


def free_restores(state: State) -> list[Move]:
    restores = [Restore(skill, cost=0) for skill in state.player.spent_skills]
    return [*restores, Decline()] if restores else []


@answer
def restore(state: State, move: Restore) -> None:
    if not move.cost:
        state.tasks.pop(0)
    state.player.coins -= move.cost
    state.player.spent_skills.remove(move.skill)
    state.tell(events.Restored(state.active, move.skill))
