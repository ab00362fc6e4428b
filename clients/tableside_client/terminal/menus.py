"""Questions with a way back, for menus that lead to other menus."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from tableside_client.language import tr
from tableside_client.terminal.ui import UI, UserCancelled
from tableside_protocol.typed import one_line

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]
Offers = list[tuple[object, str, Action]]
"""Each is whether it is on offer, its label, and what it does."""


async def choose(ui: UI, question: str, labels: Mapping[T, str]) -> T:
    """Return the key whose label is picked."""
    if (index := await ui.pick(question, [*labels.values(), tr("Back")])) == len(labels):
        raise UserCancelled
    return list(labels)[index]


async def offer(ui: UI, question: str, offers: Offers) -> None:
    """List the actions whose condition holds, and carry out the one that is picked."""
    labels = {at: label for at, (holds, label, _) in enumerate(offers) if holds}
    await offers[await choose(ui, question, labels)][2]()


async def confirm(ui: UI, question: str, yes: str) -> None:
    if not await ui.pick(question, [tr("No"), yes]):
        raise UserCancelled


async def tick(ui: UI, question: str, labels: Mapping[T, str], ticked: Sequence[T]) -> list[T]:
    """Let any number be ticked. Closing the list keeps the ticks, as Done does."""
    chosen = set(ticked)
    with suppress(UserCancelled):
        while True:
            boxes = (f"[{'x' if key in chosen else ' '}] {label}" for key, label in labels.items())
            if not (index := await ui.pick(question, [tr("Done"), *boxes])):
                break
            chosen ^= {list(labels)[index - 1]}
    return [key for key in labels if key in chosen]


async def ask_text(ui: UI, question: str, longest: int) -> str:
    """Ask for a line. No answer is a way back, and too long a one is given back to be cut."""
    text = one_line(await ui.ask(question))
    while len(text) > longest:
        again = tr("A shorter one, please: {most} letters at most.", most=longest)
        text = one_line(await ui.ask(again, draft=text))
    if not text:
        raise UserCancelled
    return text
