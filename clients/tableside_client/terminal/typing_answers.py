"""Asking for an open answer line by line, where any word may be the answer."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.terminal.keyboard import Keyboard
from tableside_client.terminal.open_answers import Answer
from tableside_client.terminal.screen import Screen
from tableside_client.terminal.ui import UI
from tableside_protocol.typed import normalised
from tableside_protocol.values import Message


@dataclass
class AnswerReader:
    ui: UI
    screen: Screen
    keys: Keyboard
    run_command: Callable[[str], Awaitable[bool]]
    answer: Answer | None = None
    """It outlives the question, which is asked again if another's move renews the prompt."""

    def hear(self, scene: Scene, events: list[Message]) -> None:
        if self.answer and not self.answer.follow(scene.view["prompt"], events, scene.you):
            self.answer = None

    async def read(self, scene: Scene, send: Callable[[Message, Message], Awaitable[bool]]) -> bool:
        """Ask until the `answer` has been sent, and return False if they go back instead."""
        answer, refused = self.answer, []
        assert answer
        while await self._fill_in(answer, scene):
            # A script that gives the same line for ever must still get to the end of the game.
            is_stuck = answer.move in refused and not self.keys.interactive
            self.answer = None
            if await send(answer.prompt, self._listed(answer, scene) if is_stuck else answer.move):
                return True
            refused.append(answer.move)
            answer.refuse("")
            self.answer = answer
        self.answer = None
        return False

    def _listed(self, answer: Answer, scene: Scene) -> Message:
        move = scene.texts.move(answer.listed)
        self.screen.say(tr("The listed move is made instead: {move}", move=move), "yellow")
        return answer.listed

    async def _fill_in(self, answer: Answer, scene: Scene) -> bool:
        unfit = None
        while answer.asked:
            self.screen.say(answer.question(scene), "bold")
            is_number = answer.bounds["kind"] == "number"
            # A number on its own is what was refused, so there is no use in keeping it.
            can_keep = is_number and len(answer.refused) > 1
            kept = str(answer.refused.get(answer.asked, "")) if can_keep else ""
            keeps = tr("An empty line keeps {number}, and b goes back.", number=kept)
            self.screen.say(keeps if kept else tr("An empty line goes back."), "dim")
            self.screen.show_cursor()
            typed = await self.keys.take() or kept
            is_back = normalised(typed).lower() in ("b", "back") and is_number
            if is_back or not (typed or await self._means_nothing(answer)):
                if not answer.back():
                    return False
            elif answer.take(typed):
                unfit = None
            elif typed == unfit and not self.keys.interactive:
                answer.values = dict(self._listed(answer, scene))
            elif not (is_number and await self.run_command(typed)):
                unfit = typed
                self.screen.say(answer.complaint, "yellow")
        return True

    async def _means_nothing(self, answer: Answer) -> bool:
        """Find out what an empty line means, where an empty text would be an answer."""
        if answer.bounds["kind"] == "number" or answer.bounds["min"]:
            return False
        return not await self.ui.pick(tr("Leave it empty?"), [tr("Leave it empty"), tr("Back")])
