"""Hang all your kites in one rising row. You see every hand but your own."""

from typing import Annotated, NewType

from tableside_server import kit
from tableside_server.kit import AllButOwner, Everyone, Number, Prompt, action, question

Kite = NewType("Kite", int)
HIGHEST, HAND, DROPS_TO_LOSE = 20, 2, 3


class State(kit.GameState):
    row: Annotated[list[Kite], Everyone] = []
    dropped: Annotated[list[Kite], Everyone] = []
    clues_left: Annotated[int, Everyone] = 0
    clues: Annotated[list[list[str]], Everyone] = []
    hands: Annotated[list[list[Kite]], AllButOwner] = []
    box: list[Kite] = []
    active: Annotated[int, kit.Known] = 0

    def set_up(self, setup):
        self.box = [Kite(number) for number in range(1, HIGHEST + 1)]
        self.shuffle(self.box)
        self.hands = [self.draw(self.box, HAND) for _ in range(setup.seats)]
        self.clues = [["?"] * HAND for _ in self.hands]
        self.clues_left = setup.seats + 1

    @question
    def turn(self):
        """Hang a kite of your own at one end of the row, or spend a clue on someone else."""
        places = range(1, len(self.hands[self.active]) + 1)
        moves = [self.hang(place, end) for place in places for end in ("low", "high")]
        if not self.clues_left or not (others := self.holders()[:-1]):
            return Prompt("hang", moves)
        moves += [self.clue(other, HIGHEST // 2) for other in others]
        return Prompt("turn", moves, open={"number": Number(1, HIGHEST - 1)})

    @action
    def clue(self, seat, to_seat: int, number: int):
        """Name a number. Everyone learns which of that player's kites are above it."""
        signs = [f">{number}" if it > number else f"≤{number}" for it in self.hands[to_seat]]
        self.reveal(signs)
        pairs = zip(self.clues[to_seat], signs, strict=True)
        self.clues[to_seat] = [f"{old} {new}".removeprefix("? ") for old, new in pairs]
        self.clues_left -= 1
        self.tell("clued", seat=seat, to_seat=to_seat, signs=signs)
        self.active = self.holders()[0]

    @action
    def hang(self, seat, place: int, end: str):
        """A kite that would spoil the row's order is dropped."""
        kite = self.hands[seat].pop(place - 1)
        del self.clues[seat][place - 1]
        self.reveal(kite)
        row = [kite, *self.row] if end == "low" else [*self.row, kite]
        if row == sorted(row):
            self.row = row
        else:
            self.dropped.append(kite)
        self.tell("hung" if kite in self.row else "dropped", seat=seat, kite=kite)
        self.active = next(iter(self.holders()), seat)

    def holders(self):
        """List who still has a kite, from the next player round to this one."""
        return [it for it in kit.clockwise(self.active + 1, len(self.hands)) if self.hands[it]]

    def result(self):
        seats, lost = range(len(self.hands)), len(self.dropped) == DROPS_TO_LOSE
        if lost or not any(self.hands):
            return kit.Result([] if lost else list(seats), [len(self.row) for _ in seats])
        return None


GAME = kit.make_game(State, "Kites", seats=(2, 5), cooperative=True)
