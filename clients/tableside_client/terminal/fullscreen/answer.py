"""The line for an open answer. It takes the menu's place, so that the table stays in sight."""

from dataclasses import dataclass

from rich.text import Text
from textual.message import Message as Notice
from textual.widgets import Input

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.terminal.open_answers import Answer
from tableside_client.terminal.screen import printable
from tableside_protocol.values import Message


class AnswerLine(Input):
    @dataclass
    class Changes(Notice):
        """It has something new to say, or has closed. `whole` is an answer to send."""

        whole: Answer | None = None

    def __init__(self) -> None:
        super().__init__(id="answer", compact=True, select_on_focus=False)
        self.display = self.can_focus = False
        self._answer: Answer | None = None
        self._drafts: dict[tuple[str, str, str | None], str] = {}

    def ask(self, answer: Answer) -> None:
        self._answer = answer
        self.display = self.can_focus = True
        self.value = self._drafts.get(_draft_key(answer), "")
        self.cursor_position = len(self.value)
        self.screen.set_focus(self)
        self.post_message(self.Changes())

    def hear(self, scene: Scene, events: list[Message]) -> None:
        """If its question is off it stays open, or the rest of a word would be read as keys."""
        if self._answer and not self._answer.follow(scene.view["prompt"], events, scene.you):
            self._answer = None

    def forget(self, answer: Answer) -> None:
        sent = _draft_key(answer)[:2]
        self._drafts = {key: it for key, it in self._drafts.items() if key[:2] != sent}

    def question(self, scene: Scene) -> str:
        return self._answer.question(scene) if self._answer else ""

    def note(self, scene: Scene) -> Text:
        if self._answer is None:
            return Text(
                tr("The table has changed, so that question is off. Press Enter."), "bold yellow"
            )
        if self._answer.complaint:
            return Text(self._answer.complaint, "bold yellow")
        return Text(scene.texts.prompt(self._answer.prompt))

    def back(self) -> None:
        self._keep_draft()
        if self._answer and self._answer.back():
            self.ask(self._answer)
        else:
            self._close(None)

    def validate_value(self, value: str) -> str:
        return printable(value)

    def on_input_submitted(self) -> None:
        self._keep_draft()
        if (answer := self._answer) and not answer.take(self.value):
            self.post_message(self.Changes())
        elif answer and answer.asked:
            self.ask(answer)
        else:
            self._close(answer)

    def _keep_draft(self) -> None:
        if self._answer:
            self._drafts[_draft_key(self._answer)] = self.value

    def _close(self, whole: Answer | None) -> None:
        self._answer = None
        self.display = self.can_focus = False
        self.post_message(self.Changes(whole))


def _draft_key(answer: Answer) -> tuple[str, str, str | None]:
    return answer.prompt["key"], answer.listed["action"], answer.asked
