"""What has to stay in sight at a table: who plays your seat, a proposal, and each takeover."""

from tableside_client import Client
from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.names import isolated
from tableside_protocol.labels import legible


def held_notice(scene: Scene, client: Client) -> str:
    if (seat := client.held) is None or scene.you is not None or scene.table["result"]:
        return ""
    if (scene.table["seats"][seat] or {}).get("bot"):
        return tr("A bot is playing for you.")
    if names := newcomers(scene, seat):
        return tr("Your seat was given to {name}.", name=names[-1])
    return tr("You are only watching your seat.")


def newcomers(scene: Scene, seat: int) -> list[str]:
    """Name those who have been given that seat, and so have seen its secrets."""
    takeovers = scene.table.get("takeovers") or []
    return [*dict.fromkeys(isolated(it["name"]) for it in takeovers if it["seat"] == seat)]


def has_missed(scene: Scene, seat: int) -> bool:
    return seat in (scene.table.get("missed") or [])


def seat_notices(scene: Scene) -> list[str]:
    lines = []
    for seat, owner in enumerate(scene.texts.names):
        if names := newcomers(scene, seat):
            lines.append(
                tr("{owner}'s seat was given to {name}.", owner=owner, name=", ".join(names))
            )
        if has_missed(scene, seat):
            lines.append(tr("{name} has missed a deadline.", name=owner))
    return lines


def proposal_notice(scene: Scene) -> str:
    if not (proposal := scene.table.get("proposal")):
        return ""
    names, name = scene.texts.names, isolated(proposal["name"])
    if proposal["by"] is None:  # Someone who wants their own seat back has its name too.
        name = tr("{name} (watching)", name=name)
    owner = "" if proposal["seat"] is None else names[proposal["seat"]]
    asked = {
        "seat": tr(
            "{name} asks for {owner}'s seat, and would see its secrets.", name=name, owner=owner
        ),
        "bot": tr("{name} proposes that a bot plays for {owner}.", name=name, owner=owner),
        "end": tr("{name} proposes to end the game.", name=name),
    }.get(proposal["kind"], tr("{name} has made a proposal.", name=name))
    if due := [names[seat] for seat in proposal["needed"] if seat not in proposal["agreed"]]:
        return asked + tr(" Still to agree: {names}.", names=", ".join(due))
    return asked


def answers(scene: Scene, client: Client) -> list[str]:
    """List the commands with which this viewer can answer the proposal."""
    if not (proposal := scene.table.get("proposal")):
        return []
    if scene.you is None:
        # The view gives only the asker's name. The server refuses a namesake.
        is_asker = proposal["by"] is None and proposal["name"].startswith(legible(client.name))
        return ["withdraw"] * is_asker
    if proposal["by"] == scene.you:
        return ["withdraw"]
    return ["refuse"] if scene.you in proposal["agreed"] else ["agree", "refuse"]
