"""What the menu offers at a table: a move step by step, its confirmation, or a moment to read."""

from dataclasses import dataclass, field

from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.terminal.fullscreen.menu import Item, items_for
from tableside_client.terminal.guide import Guide, advice, is_guided, tip
from tableside_client.terminal.open_answers import distinct_moves, with_blanks
from tableside_protocol.values import Message


@dataclass
class Decision:
    guide: Guide
    trail: list[Item] = field(default_factory=list)
    """This holds the prompt's moves, and then each narrower list that has been chosen."""
    confirming: Message | None = None
    moments: list[tuple[Message, list[Message]]] = field(default_factory=list)
    """This holds the view and the events of each moment that has yet to be dismissed."""
    tip_for: str | None = None
    """This is the key of the prompt whose tip is being shown."""

    def begin(self, prompt: Message | None) -> None:
        self.trail = [Item("", moves=distinct_moves(prompt))] if prompt else []
        self.confirming = None

    def turn_page(self, scene: Scene, by: int) -> None:
        self.guide.turn_page(scene, by)
        self.begin(self.guide.prompt(scene))

    def follow_hint(self, scene: Scene) -> None:
        """Narrow the moves until the hint's is listed by itself."""
        if not (self.trail and (move := self.guide.hinted(scene))):
            return
        self.moments.clear()
        self.begin(self.guide.prompt(scene))
        while wider := [it for it in self.items(scene) if move in it.moves and it.moves[1:]]:
            self.trail.append(wider[0])

    def back(self, scene: Scene) -> bool:
        """Take a step back, and say whether there was one to take."""
        if self.moments:
            self.moments.clear()
        elif self.confirming:
            self.confirming = None
        elif self.trail[1:]:
            self.trail.pop()
        elif self.guide.page(scene):
            self.turn_page(scene, -1)
        elif self.tip_for:
            self.tip_for = None
        else:
            return False
        return True

    def note(self, scene: Scene) -> Text:
        """Give the lesson's page, the hint or the tip. A tip counts as given once it is here."""
        if self.moments:
            return Text()
        if page := self.guide.page(scene):
            return page.text
        if not self.trail:
            return Text()
        if move := self.guide.hinted(scene):
            return advice(scene, move)
        key = scene.view["prompt"]["key"]
        if self.guide.take_tip(scene):
            self.tip_for = key
        is_wanted = self.tip_for == key and self.guide.tips and self.guide.tips.are_on
        return tip(scene) if is_wanted and not self.trail[1:] else Text()

    def question(self, scene: Scene) -> str:
        if self.moments or not self.trail or is_guided(scene):
            return ""
        if self.confirming:
            return tr("{move}. This can't be undone.", move=scene.texts.move(self.confirming))
        if self.trail[1:]:
            so_far = " > ".join(item.short.removesuffix(" …") for item in self.trail[1:])
            return tr("{so_far}: which one? (Esc goes back)", so_far=so_far)
        prompt = scene.view["prompt"]
        short = scene.texts.say(f"instruction.{prompt['key']}", prompt["args"])
        return short or scene.texts.prompt(prompt)

    def items(self, scene: Scene) -> list[Item]:
        if self.moments:
            return [Item(tr("Continue"), word="continue")]
        if self.confirming:
            return [Item(tr("Confirm"), moves=[self.confirming]), Item(tr("Back"), word="back")]
        texts = with_blanks(scene.texts, self.guide.prompt(scene))
        items = items_for(self.trail[-1].moves, texts) if self.trail else []
        if page := self.guide.page(scene):
            items += (Item(label, word=word) for word, label in page.choices.items())
        return items


def moment_title(scene: Scene, events: list[Message]) -> str:
    for event in reversed(events):
        is_own = scene.you is not None and event.get("seat") == scene.you
        for kind in ["moment", *["own_moment"] * is_own]:
            if title := scene.texts.say(f"{kind}.{event['event']}", event):
                return title
    return ""


def moment_card(scene: Scene, events: list[Message]) -> RenderableType:
    title = Text(f" {moment_title(scene, events)} ", "bold reverse")
    return Group(title, *(Text(scene.texts.event(event)) for event in events))
