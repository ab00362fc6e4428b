"""What is shown around any game's board."""

from rich.text import Text

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.names import isolated, program_label, seat_names, speaker_label
from tableside_client.terminal.durations import HOUR, in_words
from tableside_client.terminal.teams import line_up, shortfall
from tableside_protocol.values import Message


def why_detached(reason: str, last: Scene | None = None) -> str:
    takeovers = (last.table.get("takeovers") or []) if last else []
    if reason == "moved" and last and any(it["seat"] == last.you for it in takeovers):
        return tr("Your seat has been taken back, or has moved to another device.")
    if reason == "removed" and last and last.you is None:
        return tr("The host has sent you away from the table.")
    return {
        "closed": tr("The table has been closed."),
        "removed": tr("The host has freed your seat."),
        "moved": tr("Your seat has moved to another device."),
        "left": tr("You have left the table."),
    }.get(reason, tr("You are no longer at the table."))


def event_line(scene: Scene, event: Message) -> str:
    if event.get("event") == "clock_set" and event["seconds"] >= HOUR:
        return tr("The clock now gives {time} for each decision.", time=in_words(event["seconds"]))
    return scene.texts.event(event)


def since_line() -> Text:
    return Text(tr("--- Since you last looked ---"), "bold cyan")


def seated(seats: list[Message | None]) -> str:
    return ", ".join(name or tr("(free)") for name in seat_names(seats))


def lesson_mark() -> str:
    return tr("lesson, fixed deal")


def invitation(
    scene: Scene, link: str, connected: list[bool], is_held: bool, teams: Message | None = None
) -> Text:
    table, sides = scene.table, line_up(scene, teams)
    players = seated(table["seats"])
    if sides:  # They name everyone.
        taken = len([*filter(None, table["seats"])])
        players = tr("{taken} of {seats} seats taken", taken=taken, seats=len(table["seats"]))
    lines = Text.assemble(
        (tr("Table {code}: {players}", code=table["code"], players=players), "bold")
    )
    if "lesson" in table:
        lines.append(f" ({lesson_mark()})")
    if sides:
        lines.append("\n").append_text(sides)
    for seat in table["seats"]:
        if seat and "program" in seat:
            lines.append("\n" + program_label(seat["label"], seat["program"]))
    if table["status"] != "open":
        return lines
    if invited := table.get("invited"):
        names = ", ".join(scene.texts.names[seat] for seat in invited)
        lines.append(tr("\nInvited, and yet to answer: {names}.", names=names))
    if None in table["seats"] and table.get("night"):
        lines.append(tr("\nAny guest of the night can take a free seat."))
    elif None in table["seats"]:
        lines.append(tr("\nFriends join with:\n  tableside play {link}", link=link))
    if sides and (start := _when_teams_start(scene, teams)):
        lines.append_text(start)
    elif is_held and scene.you == table["host"]:
        lines.append("\n" + tr("The game will wait until you start it."))
    else:
        lines.append(_when_it_starts(scene, connected))
    return lines.append(_terms(table))


def _terms(table: Message) -> str:
    lines = []
    if table.get("take_backs"):
        lines.append(tr("\nTake-backs are allowed, if everyone agrees."))
    if table.get("private"):
        lines.append("\n" + tr("This table is closed to spectators."))
    if table.get("slow"):
        lines.append(tr("\nThis game is played over days. You can quit, and your seat is kept."))
        if clock := table["clock"]:
            lines.append(tr("\nEach decision may take {time}.", time=in_words(clock["seconds"])))
    return "".join(lines)


def _when_teams_start(scene: Scene, teams: Message | None) -> Text:
    table = scene.table
    if None not in table["seats"] and (why_not := shortfall(scene, teams)):
        return Text("\n" + why_not, "bold yellow")
    if table.get("auto_start") or table.get("night"):
        return Text()
    if scene.you == table["host"]:
        return Text(tr("\nWhen everyone has chosen a side, start the game."))
    host = scene.texts.names[table["host"]]
    return Text(tr("\nWhen everyone has chosen a side, {host} starts the game.", host=host))


def _when_it_starts(scene: Scene, connected: list[bool]) -> str:
    table = scene.table
    if None in table["seats"]:
        if table.get("night"):
            return ""
        if table.get("slow") and not table.get("auto_start"):
            return tr("\nOnce it is full, it starts when all are here or the host says so.")
        return tr("\nThe game starts when the table is full.")
    if away := absent(scene, connected):
        names = ", ".join(scene.texts.names[seat] for seat in away)
        return tr("\nThe game starts when everyone is here. Still to come: {names}.", names=names)
    if table.get("night"):
        return tr("\nEveryone is here. The host or an organiser starts the game.")
    return ""


def absent(scene: Scene, connected: list[bool]) -> list[int]:
    """List the people who hold a seat but are not connected to it."""
    seats = enumerate(zip(scene.table["seats"], connected, strict=False))
    return [number for number, (seat, here) in seats if seat and not seat["bot"] and not here]


def presence_changes(scene: Scene, absent_before: list[int], connected: list[bool]) -> list[str]:
    names, now = scene.texts.names, absent(scene, connected)
    gone = [
        tr("{name} is not connected. Their seat is kept.", name=names[s])
        for s in now
        if s not in absent_before
    ]
    back = [
        tr("{name} is connected.", name=names[s])
        for s in absent_before
        if any(connected[s : s + 1])
    ]
    return gone + back


def chat_line(scene: Scene, line: Message) -> Text:
    name = speaker_label(line, scene.table["seats"])
    who = tr("{name} (watching)", name=name) if line["seat"] is None else name
    # The mark comes first, where no name or text can put one.
    team = tr("[{team} only] ", team=scene.texts.term(line["team"])) if "team" in line else ""
    return Text.assemble(
        (team, "bold green"), (f"<{who}> ", "bold magenta"), isolated(line["text"])
    )


def at_the_deadline(scene: Scene) -> str:
    """Say what happens when the viewer's time runs out, unless it is the table's usual bot."""
    if default := (scene.view["prompt"] or {}).get("default"):
        return tr("If time runs out: {move}", move=scene.texts.move(default))
    return tr("If time runs out, a bot moves.") if scene.table["clock"].get("by_game") else ""
