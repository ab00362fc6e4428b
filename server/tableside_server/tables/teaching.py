"""A table that follows its game's lesson. Any move off the script ends the lesson, not the game."""

from typing import Any

import msgspec

from tableside_protocol.view import LessonPage, LessonView
from tableside_server.kit import Game, Move
from tableside_server.kit.lesson import LEARNER, Step
from tableside_server.kit.match import Match
from tableside_server.tables.record import Record


def current_step(game: Game[Any], record: Record, match: Match | None) -> Step | None:
    """Return the lesson's step, if any. A lesson that was rewritten and no longer fits has none."""
    number, lesson = record.lesson_step, game.lesson
    if number is None or lesson is None or match is None or record.status != "playing":
        return None
    for step in lesson.steps[number : number + 1]:
        if step.seat in match.waiting and (
            not step.move or step.moves_in(match.prompts[step.seat])
        ):
            return step
    return None


def note_move(record: Record, match: Match, seat: int, move: Move) -> None:
    """Call it before the move is played."""
    step = current_step(match.game, record, match)
    is_scripted = step and step.seat == seat and move in step.moves_in(match.prompts[seat])
    record.lesson_step = (record.lesson_step or 0) + 1 if is_scripted else None


def lesson_view(game: Game[Any], record: Record, match: Match | None) -> LessonView:
    step, lesson = current_step(game, record, match), game.lesson
    if step is None or lesson is None or match is None:
        return LessonView(guiding=False)
    read = sum(len(earlier.say) for earlier in lesson.steps[: record.lesson_step])
    pages = [LessonPage(f"lesson.{name}", lesson.show.get(name, [])) for name in step.say]
    moves = step.moves_in(match.prompts[LEARNER]) if step.say else []
    length = sum(len(each.say) for each in lesson.steps)
    return LessonView(True, read, length, pages, msgspec.to_builtins(next(iter(moves), None)))
