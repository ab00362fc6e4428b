"""Telling a player, line by line, what the table looks like and what has happened."""

from rich.table import Column, Table
from rich.text import Text

from tableside_client import Client
from tableside_client.boards import Board, Scene, hand_line
from tableside_client.language import tr
from tableside_client.names import seat_label
from tableside_client.terminal import notices, pictures, rules
from tableside_client.terminal.bookmark import Missed
from tableside_client.terminal.changes import Changes
from tableside_client.terminal.commands import Command
from tableside_client.terminal.durations import in_words, seconds_until
from tableside_client.terminal.screen import Screen
from tableside_client.terminal.teams import line_up, team_of
from tableside_protocol.values import Message


class Narrator:
    def __init__(self, screen: Screen, board: Board, link: str) -> None:
        self._screen = screen
        self._board = board
        self._link = link
        self._drawn: object = None
        self._absent: list[int] = []
        self._noticed: list[str] = []
        self._open_matters: list[str] = []
        """These notices are repeated under each board, which would scroll them away."""
        self._last_looked_at: Message | None = None

    @property
    def has_not_drawn(self) -> bool:
        return self._drawn is None

    def welcome(self, scene: Scene) -> None:
        self._screen.say()
        if goal := scene.texts.say("help.goal", {}):
            self._screen.say(goal)
        self._screen.say(tr("Type help at any time for the rules and commands."), "dim")
        if scene.table["status"] != "open":
            self.open_table(scene, [])

    def events(self, scene: Scene, events: list[Message]) -> None:
        for event in events:
            self._screen.say(f"  {pictures.event_line(scene, event)}")

    def missed(self, scene: Scene, missed: Missed) -> None:
        self._screen.show(pictures.since_line())
        for entry in missed.entries:
            self.events(Scene(entry.view, scene.templates, scene.pack), [entry.event or {}])
        self._last_looked_at = missed.before

    def notices(self, scene: Scene, client: Client, commands: list[Command], rematch: str) -> None:
        """Tell each notice when it first holds, with the command that answers it."""
        lines = []
        if held := notices.held_notice(scene, client):
            lines.append(held + tr(" Type reclaim to take your seat back."))
        if proposal := notices.proposal_notice(scene):
            words = tr(" or ").join(notices.answers(scene, client))
            lines.append(proposal + tr(" Type {words}.", words=words) * bool(words))
        if rematch:
            replies = (it.word for it in commands if it.word in ("rematch", "decline", "follow"))
            lines.append(rematch + tr(" Type {words}.", words=tr(" or ").join(replies)))
        self._open_matters = list(lines)
        if any(command.word == "ask" for command in commands):
            lines.append(tr("Type ask to ask for an absent player's seat."))
        for line in lines:
            if line not in self._noticed:
                self._screen.say(line, "bold yellow")
        self._noticed = lines

    def after_game(self, commands: list[Command]) -> None:
        self._screen.say()
        for command in commands:
            if command.word in ("rematch", "decline", "another", "follow", "next", "quit"):
                self._screen.show(
                    Text.assemble((f"{command.word:>9}  ", "bold cyan"), command.label)
                )

    def other_games(self, count: int) -> None:
        if count:
            self._screen.say(
                tr("Other games waiting for you: {count}. Type next.", count=count), "cyan"
            )

    def chat(self, scene: Scene, lines: list[Message]) -> None:
        for line in lines:
            self._screen.show(pictures.chat_line(scene, line))

    def board(self, scene: Scene, again: bool = False) -> None:
        picture, is_first = (scene.public, scene.private), self.has_not_drawn
        if scene.public is not None and (again or picture != self._drawn):
            self._drawn = picture
            self._screen.say()
            drawing = self._board.draw(scene)
            if before := self._last_looked_at:
                self._screen.say(tr("What has changed is underlined."), "dim")
                drawing = Changes(
                    drawing, self._board.draw(Scene(before, scene.templates, scene.pack))
                )
                self._last_looked_at = None
            self._screen.show(drawing)
            if sides := line_up(scene):
                self._screen.show(sides)
            if is_first and team_of(scene, scene.you):
                self._screen.say(tr("Type teamsay and a line to tell your team alone."), "dim")
            for line in [*notices.seat_notices(scene), *self._open_matters]:
                self._screen.say(line, "yellow")
            if scene.you is not None:
                self._screen.show(hand_line(self._board, scene))

    def preview(self, scene: Scene, choices: list[list[Message]]) -> None:
        if self._board.preview and (drawing := self._board.preview(scene, choices)):
            self._screen.show(drawing)

    def presence(self, scene: Scene, connected: list[bool]) -> None:
        for news in pictures.presence_changes(scene, self._absent, connected):
            self._screen.say(f"  {news}", "dim")
        self._absent = pictures.absent(scene, connected)

    def open_table(
        self,
        scene: Scene,
        connected: list[bool],
        can_learn: bool = False,
        is_held: bool = False,
        teams: Message | None = None,
    ) -> None:
        self._screen.show(pictures.invitation(scene, self._link, connected, is_held, teams))
        if teams and scene.you == scene.table["host"]:
            self._screen.say(tr("Type team to change sides, assign to move anyone, or start."))
        elif teams and scene.you is not None:
            self._screen.say(tr("Type team to change sides."))
        if scene.you == scene.table["host"] and None in scene.table["seats"]:
            self._screen.say(tr("Type bot to add one."))
        elif scene.you == scene.table["host"] and scene.table.get("invited"):
            self._screen.say(tr("Type start to begin without them."))
        for line in notices.seat_notices(scene) if scene.public is None else []:
            self._screen.say(line, "yellow")
        if can_learn:
            self._screen.say(tr("New to this game? Type learn. Your seat is kept."))

    def waiting(self, scene: Scene) -> None:
        seats = [scene.table["seats"][seat] for seat in scene.table["waiting"]]
        if people := [seat_label(seat) for seat in seats if not seat["bot"]]:
            self._screen.say(tr("Waiting for {names}.", names=", ".join(people)), "dim")

    def clock(self, scene: Scene, now: int) -> None:
        clock = scene.table["clock"]
        if clock and (deadline := clock["deadlines"][scene.you]):
            left = tr("You have {time}.", time=in_words(seconds_until(deadline, now)))
            self._screen.say(f"{left} {pictures.at_the_deadline(scene)}".rstrip(), "yellow")

    def offer(self, scene: Scene, prompt: Message) -> None:
        words = tr(" or ").join(dict.fromkeys(move["action"] for move in prompt["moves"]))
        self._screen.say(
            tr("{prompt} To do so, type {words}.", prompt=scene.texts.prompt(prompt), words=words),
            "cyan",
        )

    def help(self, scene: Scene, commands: list[Command]) -> None:
        self._screen.show(rules.aid(scene))
        always = {
            tr("a number"): tr("Choose from the list"),
            "b": tr("Go back a step"),
            tr("an action's name"): tr("Jump to it; out of turn, play it if the game lets you"),
            tr("a card or a place"): tr("Keep only the moves that name it"),
            tr("look and a number"): tr("Read the rules for that choice"),
            "board": tr("Draw the board again"),
        }
        table = Table(tr("Type"), Column(overflow="fold"), box=None)
        for row in [*always.items(), *((command.word, command.label) for command in commands)]:
            table.add_row(*row)
        self._screen.say()
        self._screen.show(table)
