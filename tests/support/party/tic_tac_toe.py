from typing import Annotated

from tableside_server.kit import Everyone, GameState, Result, action, make_game, question

LINES = [(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]
EN = {"prompt.turn": "Mark a square.", "move.mark": "Mark square {square}"}
JA = {"prompt.turn": "マスを選んでください。", "move.mark": "{square}番のマスに印をつける"}


class State(GameState):
    board: Annotated[dict[int, int], Everyone] = {}

    @question
    def turn(self, seat):
        if seat == len(self.board) % 2:
            yield from (self.mark(square) for square in range(1, 10) if square not in self.board)

    @action
    def mark(self, seat, square: int):
        self.board[square] = seat

    def result(self):
        for seat in (0, 1):
            if any(all(self.board.get(square) == seat for square in line) for line in LINES):
                return Result([seat], [1 - seat, seat])
        return Result([0, 1], [0, 0]) if len(self.board) == 9 else None


GAME = make_game(State, "Tic-tac-toe", seats=2, texts={"en": EN, "ja": JA})
