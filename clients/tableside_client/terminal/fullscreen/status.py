"""The top of a table: whose turn it is, and a line for each player."""

from rich.text import Text

from tableside_client import Client
from tableside_client.boards import Board, Scene, seat_colour, seat_mark
from tableside_client.language import tr
from tableside_client.terminal import notices
from tableside_client.terminal.durations import countdown, seconds_until
from tableside_client.terminal.night.pictures import announcement
from tableside_client.terminal.pictures import absent, at_the_deadline, lesson_mark
from tableside_client.terminal.teams import members, team_of

NAME_WIDTH = 12
CELL_WIDTH = 18
TEAM_WIDTH = 7
MOST_TEAM_ROWS = 4
MOST_NAMED = 4
ANNOUNCEMENT_MS = 60_000


def status(scene: Scene, client: Client, board: Board, other_games: int) -> str:
    table = scene.table
    if not client.online:
        return tr(" RECONNECTING… The link is down. Your seat is kept.")
    parts = [table["code"], _waiting(scene, client)]
    if client.night and table["code"] in client.night["tables"]:
        parts[0] = tr("Table {number}", number=client.night["tables"][table["code"]]["number"])
    if other_games:
        parts.append(tr("n: next game ({count})", count=other_games))
    if "lesson" in table:
        parts.append(lesson_mark())
    if scene.public is not None and board.heading:
        parts.append(board.heading(scene))
    if table["clock"] and table["clock"]["paused"]:
        parts.append(tr("clock paused"))
    if scene.you is None:
        parts.append(tr("watching"))
    elif _time_left(scene, client, scene.you):
        parts += filter(None, [at_the_deadline(scene)])
    return " " + " | ".join(parts)


def notice(scene: Scene, client: Client, commands: list[str], has_news: bool, rematch: str) -> Text:
    """Give what goes above the players, each with the key that answers it."""
    lines = notices.seat_notices(scene) if scene.public is None else []
    if held := notices.held_notice(scene, client):
        lines.append(held + tr(" Press t to take your seat back."))
    if proposal := notices.proposal_notice(scene):
        answers = notices.answers(scene, client)
        key = tr(" Press v to withdraw.") if "withdraw" in answers else tr(" Press v to vote.")
        lines.append(proposal + key * bool(answers))
    if rematch:
        lines.append(rematch)
    if (said := client.night and client.night["announcement"]) and client.night:
        lines += [announcement(client.night)] * (client.now() - said["time"] < ANNOUNCEMENT_MS)
    if "ask" in commands:
        lines.append(tr("Press a to ask for an absent player's seat."))
    if has_news and not lines:
        return Text(
            tr("Since you last looked: changes are underlined, and l tells the story."), "cyan"
        )
    return Text("\n".join(lines), "bold yellow")


def player_lines(scene: Scene, client: Client, board: Board) -> Text:
    if scene.public is None:
        return Text()
    away, seats = absent(scene, client.connected), range(len(scene.table["seats"]))
    names = [scene.player(seat, NAME_WIDTH, marked=True) for seat in seats]
    widest, lines = max(name.cell_len for name in names), []
    for seat, name in enumerate(names):
        name.pad_right(widest - name.cell_len)
        newcomers, own = ", ".join(notices.newcomers(scene, seat)), scene.table["seats"][seat]
        notes = [
            scene.texts.term(team_of(scene, seat)),
            # A crowd's lines are a zone, which is not drawn anew each second.
            _time_left(scene, client, seat).strip() * (not scene.is_crowded),
            tr("given to {name}", name=newcomers) * bool(newcomers),
            tr("missed a deadline") * notices.has_missed(scene, seat),
            tr("resigned") * notices.has_resigned(scene, seat),
            tr("away") * (seat in away),
            (tr("program") if "program" in own else tr("bot")) * own["bot"],
            board.summary(scene, seat) if board.summary else "",
        ]
        lines.append(Text.assemble(name, "  ", "  ".join(filter(None, notes))))
    return Text("\n", no_wrap=True, overflow="ellipsis").join(lines)


def strip(scene: Scene, client: Client, board: Board, width: int) -> Text:
    """Give each player a line or, in a crowd, a cell in their team's rows."""
    if scene.public is None or not scene.is_crowded:
        return player_lines(scene, client, board)
    groups = members(scene)
    if not 0 < len(groups) <= MOST_TEAM_ROWS:
        groups = {"": list(range(len(scene.table["seats"])))}
    indent = 0 if "" in groups else TEAM_WIDTH + 1
    abreast, lines = max(1, (width - indent) // CELL_WIDTH), []
    for team, seats in groups.items():
        for at in range(0, len(seats), abreast):
            label = Text(scene.texts.term(team) * (not at), "bold")
            if indent:
                label.truncate(TEAM_WIDTH, overflow="ellipsis", pad=True)
            row = seats[at : at + abreast]
            cells = (_cell(scene, client, board, it, (width - indent) // abreast) for it in row)
            lines.append(Text.assemble(label, " " * bool(indent), *cells))
    return Text("\n", no_wrap=True, overflow="ellipsis").join(lines)


def _cell(scene: Scene, client: Client, board: Board, seat: int, width: int) -> Text:
    """Draw a mark, a name, and the one thing that matters most about that player."""
    notes = [
        tr("you") * (seat == scene.you),
        tr("away") * (seat in absent(scene, client.connected)),
        _time_left(scene, client, seat).strip(),
        board.summary(scene, seat) if board.summary else "",
    ]
    note = Text(next(filter(None, notes), ""), "reverse" * (seat == scene.you))
    note.truncate(width // 3, overflow="ellipsis")
    name = Text(scene.texts.names[seat], seat_colour(seat))
    name.truncate(width - 4 - (note.cell_len + 1) * bool(note), overflow="ellipsis")
    turn = ">" if seat in scene.table["waiting"] else " "
    cell = Text.assemble((turn, "bold"), seat_mark(seat, " "), name, " ", note)
    cell.truncate(width, pad=True)
    return cell


def _time_left(scene: Scene, client: Client, seat: int) -> str:
    clock = scene.table["clock"]
    if not (deadline := clock and clock["deadlines"][seat]):
        return ""
    return " " + countdown(seconds_until(deadline, client.now()))


def _waiting(scene: Scene, client: Client) -> str:
    table = scene.table
    if table["status"] != "playing":
        return tr("Not started") if table["status"] == "open" else tr("Game over")
    if scene.you in table["waiting"] and not notices.has_resigned(scene, scene.you):
        return tr("YOUR TURN{time}", time=_time_left(scene, client, scene.you))
    if len(table["waiting"]) > MOST_NAMED:
        return tr("waiting for {count} players", count=len(table["waiting"]))
    return tr(
        "waiting for {names}", names=", ".join(scene.texts.names[s] for s in table["waiting"])
    )
