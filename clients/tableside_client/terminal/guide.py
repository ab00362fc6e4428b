"""The help that one player gets at one table: a lesson's pages, first-time tips, and hints."""

from dataclasses import dataclass

from rich.text import Text

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.terminal.tips import Tips
from tableside_protocol.values import Message


@dataclass(frozen=True)
class Page:
    text: Text
    choices: dict[str, str]
    """These are the labels of what can be done besides moving, by word: `next` or `skip`."""


def is_guided(scene: Scene) -> bool:
    return scene.you is not None and bool(scene.table.get("lesson", {}).get("guiding"))


class Guide:
    def __init__(self, tips: Tips | None) -> None:
        self.tips = tips
        self.hint: Message | None = None
        """This is the last reply to `hint`."""
        self._pages_turned = 0

    def prompt(self, scene: Scene) -> Message | None:
        """Give the prompt to offer. In a lesson, it has only the move that the page asks for."""
        prompt: Message | None = scene.view["prompt"]
        if not (prompt and is_guided(scene)):
            return prompt
        lesson = scene.table["lesson"]
        is_asked = lesson["move"] and self._index(scene) == len(lesson["pages"]) - 1
        return prompt | {"moves": [lesson["move"]], "open": {}} if is_asked else None

    def page(self, scene: Scene) -> Page | None:
        if not (is_guided(scene) and (lesson := scene.table["lesson"])["pages"]):
            return None
        index, choices = self._index(scene), {"skip": tr("Skip the lesson")}
        if index < len(lesson["pages"]) - 1:
            choices = {"next": tr("Next")} | choices
        elif not lesson["move"]:
            choices = {"skip": tr("Play on")}
        key = lesson["pages"][index]["text"]
        count = tr(
            "Lesson {page}/{pages}:", page=lesson["read"] + index + 1, pages=lesson["length"]
        )
        return Page(_headed(count, scene.texts.say(key, {}) or key), choices)

    def turn_page(self, scene: Scene, by: int) -> None:
        if is_guided(scene):
            self._pages_turned = scene.table["lesson"]["read"] + self._index(scene) + by

    def _index(self, scene: Scene) -> int:
        lesson = scene.table["lesson"]
        return int(max(0, min(self._pages_turned - lesson["read"], len(lesson["pages"]) - 1)))

    def take_tip(self, scene: Scene) -> bool:
        """Say whether the prompt's tip is due, and count it as given."""
        if self.tips is None or is_guided(scene) or not tip(scene):
            return False
        return self.tips.take(scene.table["game"], scene.view["prompt"]["key"])

    def hinted(self, scene: Scene) -> Message | None:
        """Give the hint's move, for as long as its prompt stands."""
        hint, prompt = self.hint, scene.view["prompt"]
        return hint["move"] if hint and prompt and hint["prompt"] == prompt["id"] else None


def tip(scene: Scene) -> Text:
    prompt = scene.view["prompt"]
    words = prompt and scene.texts.say(f"tip.{prompt['key']}", prompt["args"])
    return _headed(tr("Tip:"), words) if words else Text()


def advice(scene: Scene, move: Message) -> Text:
    return Text(tr("A bot would choose: {move}", move=scene.texts.move(move)), "bold cyan")


def _headed(heading: str, words: str) -> Text:
    # Japanese has no spaces, so after a plain one the whole sentence would move down a line.
    return Text.assemble((heading, "bold cyan"), "\xa0", words)
