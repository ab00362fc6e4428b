"""Who is on which team, in words."""

from rich.text import Text

from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_protocol.values import Message


def team_of(scene: Scene, seat: int | None) -> str | None:
    return None if seat is None else (scene.table["seats"][seat] or {}).get("team")


def members(scene: Scene, teams: Message | None = None) -> dict[str, list[int]]:
    """Give each team's seats. With the game's `teams`, an empty one is there too."""
    found: dict[str, list[int]] = {name: [] for name in (teams or {}).get("names", [])}
    for seat in range(len(scene.table["seats"])):
        if team := team_of(scene, seat):
            found.setdefault(team, []).append(seat)
    return found


def line_up(scene: Scene, teams: Message | None = None) -> Text:
    lines, names = [], scene.texts.names
    for team, seats in members(scene, teams).items():
        players = ", ".join(names[seat] + tr(" (you)") * (seat == scene.you) for seat in seats)
        heading = tr("Team {team}", team=scene.texts.term(team))
        lines.append(Text.assemble((f"{heading}: ", "bold"), players or tr("(nobody yet)")))
    return Text("\n").join(lines)


def shortfall(scene: Scene, teams: Message | None) -> str:
    """Say why these teams can't start, if they can't."""
    smallest = teams["smallest"] if teams else 0
    short = [team for team, seats in members(scene, teams).items() if len(seats) < smallest]
    if not short:
        return ""
    return tr(
        "The game can't start until each team has at least {smallest}. Too small: {teams}.",
        smallest=smallest,
        teams=", ".join(map(scene.texts.term, short)),
    )
