"""Two teams dive for the same five pearls, which only their captains see. Three pearls win."""

from typing import Annotated

from tableside_server import kit
from tableside_server.kit import Everyone, Group, Known, Number, Prompt, Text, action, question

WORDS = ["bell", "bridge", "candle", "cloud", "horse", "ladder", "moon", "piano", "salt"]
TEAMS, PEARLS, TO_WIN, TURNS = ("red", "blue"), 5, 3, 8
Key = Annotated[list[str], Group(lambda state, seat: seat in state.captains, ordered=False)]


class State(kit.GameState):
    shells: Annotated[list[str], Everyone] = []
    found: Annotated[dict[str, int], Everyone] = {}
    dives_left: Annotated[int, Everyone] = 0
    pearls: Key = []
    empty: Key = []
    clues: Annotated[dict[str, str], kit.Team] = {}
    teams: Annotated[list[str], Known] = []
    captains: Annotated[list[int], Known] = []
    turn: Annotated[int, Known] = 0

    def set_up(self, setup):
        self.teams, self.captains = list(setup.teams), [setup.teams.index(it) for it in TEAMS]
        self.shells, self.empty, self.found = list(WORDS), list(WORDS), dict.fromkeys(TEAMS, 0)
        self.shuffle(self.empty)
        self.pearls = self.draw(self.empty, PEARLS)

    @question
    def ask(self, seat):
        """A captain gives a clue. Then any of the crew may dive, for one minute in all."""
        team = TEAMS[self.turn % 2]
        if not self.dives_left and seat == self.captains[self.turn % 2]:
            blanks = {"word": Text(20), "count": Number(1, TO_WIN)}
            return Prompt("clue", [self.clue("?", 1)], open=blanks)
        if self.dives_left and self.teams[seat] == team and seat not in self.captains:
            moves, args = [*map(self.dive, self.shells), self.stop()], {"word": self.clues[team]}
            return Prompt("dive", moves, args, seconds=60, period=self.turn, default=self.stop())
        return None

    @action
    def clue(self, seat, word: str, count: int):
        """It is one word, with no shell's name in it. The other team hears only the number."""
        for shell in self.shells:
            if shell in word.lower() or GAME.texts("ja")[f"term.{shell}"] in word:
                raise kit.Objection("names_a_shell", shell=shell)
        if " " in word:
            raise kit.Objection("one_word")
        self.clues[self.teams[seat]], self.dives_left = word, count
        crew = [it for it, team in enumerate(self.teams) if team == self.teams[seat]]
        self.tell("signalled", seat=seat, count=count)
        self.whisper(crew, "clued", word=word)

    @action
    def dive(self, seat, shell: str):
        """An empty shell ends the turn, and so does the last dive."""
        self.reveal(has_pearl := shell in self.pearls)
        self.shells.remove(shell)
        (self.pearls if has_pearl else self.empty).remove(shell)
        self.found[self.teams[seat]] += has_pearl
        self.tell("found" if has_pearl else "missed", seat=seat, shell=shell)
        self.dives_left = self.dives_left - 1 if has_pearl else 0
        self.turn += not self.dives_left

    @action
    def stop(self, seat):
        self.dives_left, self.turn = 0, self.turn + 1
        self.tell("stopped", seat=seat)

    def result(self):
        """After the last turn the team with more pearls wins. Blue went second, and wins a tie."""
        if self.turn < TURNS and TO_WIN not in self.found.values():
            return None
        best = max(reversed(TEAMS), key=self.found.get)
        winners = [seat for seat, team in enumerate(self.teams) if team == best]
        return kit.Result(winners, [self.found[team] for team in self.teams])


GAME = kit.make_game(State, "Pearls", seats=(4, 16), teams=kit.Teams(TEAMS, smallest=2))
