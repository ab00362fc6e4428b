"""What has to stay in sight at a table: who plays your seat, a proposal, and each takeover."""

from tableside_client import Client
from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.names import isolated
from tableside_client.terminal.home import Home, needs_your_vote
from tableside_protocol.labels import legible
from tableside_protocol.values import Message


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
        "take_back": _take_back(proposal, name),
    }.get(proposal["kind"], tr("{name} has made a proposal.", name=name))
    if due := [names[seat] for seat in proposal["needed"] if seat not in proposal["agreed"]]:
        return asked + tr(" Still to agree: {names}.", names=", ".join(due))
    return asked


def _take_back(proposal: Message, name: str) -> str:
    asked = tr(
        "{name} asks to take back their last turn. Moves undone: {count}.",
        name=name,
        count=proposal.get("moves"),
    )
    if proposal.get("revealed"):
        return asked + tr(" Luck or a secret has been revealed since.")
    return asked + tr(" Nothing has been revealed since.")


def has_resigned(scene: Scene, seat: int | None) -> bool:
    return seat in scene.table.get("resigned", [])


def other_people(scene: Scene) -> list[int]:
    """List their seats. Someone who has resigned is still there, though a bot plays for them."""
    seats = enumerate(scene.table["seats"])
    people = (at for at, seat in seats if seat and (not seat["bot"] or has_resigned(scene, at)))
    return [at for at in people if at != scene.you]


def is_asked_again(scene: Scene, home: Home) -> bool:
    return not home.is_going_on and scene.table["rematch"] not in (None, *home.declined)


def asks_anew(before: Scene, scene: Scene) -> bool:
    """Say whether a vote or a rematch has just begun to wait for this viewer."""
    is_vote = needs_your_vote(scene.view) and not needs_your_vote(before.view)
    return is_vote or scene.table["rematch"] != before.table["rematch"]


def rematch_notice(scene: Scene, home: Home, titles: dict[str, str]) -> str:
    if not is_asked_again(scene, home):
        return ""
    game = scene.table.get("rematch_game", scene.table["game"])
    if scene.you is None:
        return tr("They are going on to a game of {title}.", title=titles.get(game, game))
    return tr(
        "You are asked to play {title} next, with the same people.", title=titles.get(game, game)
    )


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
    if has_resigned(scene, scene.you):
        return []
    return ["refuse"] if scene.you in proposal["agreed"] else ["agree", "refuse"]
