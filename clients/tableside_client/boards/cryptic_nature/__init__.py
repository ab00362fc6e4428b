"""The map, the display, the track, the reserve and the players' boards."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client.boards import Board, Scene, Zone, aligned, seat_mark
from tableside_client.boards.cryptic_nature.reserve import (
    bonus_marks,
    draw_reserve,
    legend,
    preview,
    spotlight,
)
from tableside_client.boards.maps import draw_map
from tableside_client.language import tr

LETTERS = "abcdefghij"
COLUMN = 11
ABILITIES = ("on_discovery", "on_failure", "on_rehoming")


def draw(scene: Scene) -> RenderableType:
    """Draw the board. What the present decision is about comes last, next to the question."""
    public = scene.public
    heading = Text(_heading(public), "bold")
    seats = sorted(range(len(public["players"])), key=lambda seat: seat == scene.you)
    if public["task"] in ("lay", "settle", "draw_terrain"):
        others = (_purse(scene, seat) for seat in seats[:-1])
        return Group(heading, *others, _player(scene, seats[-1]), _track_and_reserve(scene))

    players = [_player(scene, seat) for seat in seats]
    if public["phase"] == "researchers":
        parts = [_track_and_reserve(scene), _market(scene), *players, _display(scene), _map(scene)]
    else:
        parts = [_map(scene), _track_and_reserve(scene), *players, _display(scene), _market(scene)]
    if public["task"] == "city":
        parts.append(parts.pop(0))
    return Group(heading, _goals(scene), *parts)


def zones(scene: Scene) -> list[Zone]:
    seats = sorted(range(len(scene.public["players"])), key=lambda seat: seat != scene.you)
    on_the_map = ("arrive", "travel", "fly", "collect", "reset")
    on_display = ("mark", "mark_one", "track", "track_keeping", "challenge", "replace", "new_cards")
    in_the_market = ("buy", "sell", "new_market", "refill", "fill_request")
    on_the_track = ("step_up", "step_down", "paid_step", "shift")
    players = Group(*(_player(scene, seat) for seat in seats))
    return [
        Zone(tr("Map"), _map(scene, compact=True), on_the_map),
        Zone(tr("Cryptids"), _display(scene, with_details=False), on_display),
        Zone(tr("Cards"), _display(scene)),
        Zone(tr("Market"), Group(_market(scene), _goals(scene)), in_the_market),
        Zone(tr("Track"), _flat_track(scene), on_the_track),
        Zone(tr("Reserve"), _track_and_reserve(scene), ("lay", "settle")),
        Zone(tr("Piles"), Text(", ".join(_piles(scene))), ("draw_terrain",)),
        Zone(tr("Players"), players, ("learn", "restore", "rehome")),
    ]


def summary(scene: Scene, seat: int) -> str:
    player = scene.public["players"][seat]
    return tr(
        "coins {coins}, XP {xp}, evidence {evidence}, cryptids {cryptids}",
        coins=player["coins"],
        xp=player["xp"],
        evidence=len(player["evidence"]),
        cryptids=len(player["cryptids"]),
    )


def _flat_track(scene: Scene) -> RenderableType:
    seats = {player["row"]: seat for seat, player in enumerate(scene.public["players"])}
    rows = [
        seat_mark(seats[row]) if row in seats else "·" for row in range(scene.pack["track_rows"])
    ]
    up, down = map(scene.texts.term, ("up", "down"))
    dice = Text.assemble(
        (tr("\nDice\n").strip() + ": ", "bold"), _listed(scene, scene.public["dice"])
    )
    return Group(aligned([[f"{up} <", *rows, f"> {down}"]]), dice)


def _piles(scene: Scene) -> list[str]:
    closed = scene.public["closed"]
    return [
        f"{scene.texts.term(terrain)} {tr('closed') if terrain in closed else count}"
        for terrain, count in scene.public["piles"].items()
    ]


def _heading(public: Any) -> str:
    phases = {
        "arrival": tr("setting up"),
        "researchers": tr("researchers"),
        "assistants": tr("assistants"),
        "over": tr("the end"),
    }
    phase = phases.get(public["phase"], public["phase"])
    if last := public["last_round"]:
        return tr(
            "Round {round} of {rounds}: {phase}", round=public["round"], rounds=last, phase=phase
        )
    return tr("Round {round}: {phase}", round=public["round"], phase=phase)


def hand(scene: Scene) -> Text:
    player = scene.public["players"][scene.you]
    evidence = _listed(scene, player["evidence"])
    secret = _contracts(scene, scene.private["contracts"])
    return Text(
        tr(
            "coins {coins}, XP {xp}, evidence: {evidence}. Secret: {contracts}",
            coins=player["coins"],
            xp=player["xp"],
            evidence=evidence,
            contracts=secret,
        )
    )


def _listed(scene: Scene, values: list[str]) -> str:
    return scene.texts.field("", values) or tr("none")


def _map(scene: Scene, compact: bool = False) -> RenderableType:
    public = scene.public

    def label(space: str) -> list[Text]:
        here = [seat_mark(seat) for seat, p in enumerate(public["players"]) if p["space"] == space]
        cards = [LETTERS[i] for i, card in enumerate(public["display"]) if card["habitat"] == space]
        style = "bold underline" if space in scene.pack["map"]["cities"] else "bold"
        habitat = Text(f"({''.join(cards)})" if cards else "", "bold red")
        token = scene.texts.term(public["tokens"].get(space, ""))
        name = Text(scene.texts.term(space), style)
        title = Text.assemble(name, *here, habitat)
        if space in scene.pack["map"]["cities"] and title.cell_len >= COLUMN and not token:
            return [name, Text.assemble(*here, habitat)]  # A long name must hide no piece.
        return [title, Text(token, "yellow")]

    return draw_map(scene.pack["map"], label, column_width=COLUMN, compact=compact)


def _display(scene: Scene, with_details: bool = True) -> RenderableType:
    rows: list[tuple[Text | str, ...]] = []
    for letter, card in zip(LETTERS, scene.public["display"], strict=False):
        printed = scene.pack["cryptids"][card["name"]]
        name = Text.assemble(
            (scene.texts.term(card["name"]), "bold"), " ", *map(seat_mark, card["markers"])
        )
        found, rehomed = printed["points"], printed["home"]["points"]
        rows.append(
            (
                Text(f"({letter})", "bold red"),
                name,
                tr(
                    "at {habitat}, {found}+{rehomed} points: {evidence}",
                    habitat=scene.texts.term(card["habitat"]),
                    found=found,
                    rehomed=rehomed,
                    evidence=_listed(scene, card["evidence"]),
                ),
            )
        )
        kind = tr(
            "level {level} {type}", level=printed["level"], type=scene.texts.term(printed["type"])
        )
        rows.append(
            (
                "",
                Text(kind, "dim"),
                Text(f"{_home(scene, printed)}; {_ability(scene, printed)}", "dim"),
            )
        )
    return aligned(rows if with_details else rows[::2])


def _home(scene: Scene, printed: Any) -> str:
    home = printed["home"]
    return f"{scene.texts.term(home['terrain'])} {scene.texts.term(home['shape'])}"


def _ability(scene: Scene, printed: Any) -> str:
    texts = [
        scene.texts.say(f"ability.{when}", printed[when]) for when in ABILITIES if printed[when]
    ]
    if printed["at_end"]:
        texts.append(scene.texts.say("ability.at_end", {"tally": _tally(scene, printed["at_end"])}))
    return "; ".join(filter(None, texts))


def _tally(scene: Scene, rule: Any) -> str:
    every = f"{rule['every']} " if rule["every"] > 1 else ""
    fields = {"points": rule["points"], "every": every, "of": rule["of"] or "cryptid"}
    return scene.texts.say(f"tally.{rule['counts']}", fields) or str(rule)


def _contracts(scene: Scene, names: list[str]) -> str:
    return tr(" or ").join(_tally(scene, scene.pack["contracts"][name]) for name in names)


def _goals(scene: Scene) -> RenderableType:
    public = scene.public
    requests = [
        "+".join(map(scene.texts.term, scene.pack["requests"][n])) for n in public["requests"]
    ]
    shared = _contracts(scene, [public["contract"]])
    return aligned([(tr("Contract"), shared), (tr("Requests"), ", ".join(requests) or tr("none"))])


def _market(scene: Scene) -> Text:
    prices = scene.pack["evidence"]
    offers = [
        f"{scene.texts.term(kind)} {prices[kind]['price']}" for kind in scene.public["market"]
    ]
    return Text.assemble((tr("Market: "), "bold"), ", ".join(offers) or tr("empty"))


def _track_and_reserve(scene: Scene) -> RenderableType:
    public = scene.public
    track = [Text(tr("Track"), "bold")]
    for row in range(scene.pack["track_rows"]):
        sides = {
            p["column"]: seat_mark(s) for s, p in enumerate(public["players"]) if p["row"] == row
        }
        track.append(Text.assemble(sides.get("left", "·"), " │ ", sides.get("right", "·")))
    notes = Text.assemble((tr("Terrain piles\n"), "bold"), "\n".join(_piles(scene)))
    if public["dice"]:
        dice = "\n".join(map(scene.texts.term, public["dice"]))
        notes += Text.assemble((tr("\nDice\n"), "bold"), dice)
    row_of_three = (Text("\n").join(track), " ", draw_reserve(scene), " ", notes)
    return Group(aligned([row_of_three]), Text(legend(), "dim"))


def _purse(scene: Scene, seat: int) -> Text:
    player = scene.public["players"][seat]
    space, coins, xp = player["space"], player["coins"], player["xp"]
    purse = (
        tr(
            ": at {space}; coins {coins}, XP {xp}",
            space=scene.texts.term(space),
            coins=coins,
            xp=xp,
        )
        if space
        else tr(": at home; coins {coins}, XP {xp}", coins=coins, xp=xp)
    )
    return Text.assemble(scene.player(seat, marked=True), purse)


def _player(scene: Scene, seat: int) -> RenderableType:
    player, term = scene.public["players"][seat], scene.texts.term
    designs = scene.pack["terrain"]["designs"]
    tiles = [
        " ".join([term(tile["terrain"]), bonus_marks(designs[tile["design"]]["bonuses"])])
        for tile in player["tiles"]
    ]
    skills = [term(s) + tr(" (spent)") * (s in player["spent_skills"]) for s in player["skills"]]
    slots = tr("Evidence {held}/{slots}", held=len(player["evidence"]), slots=scene.pack["slots"])
    rows = [(slots, _listed(scene, player["evidence"])), (tr("Skills"), ", ".join(skills))]
    rows.append((tr("Tiles"), ", ".join(tiles) or tr("none")))
    if player["cryptids"]:
        rows.append(
            (tr("Cryptids"), ", ".join(_found(scene, *pair) for pair in player["cryptids"].items()))
        )
    if secret := player["contracts"]:
        rows.append((tr("Secret"), _contracts(scene, secret)))
    return Group(
        _purse(scene, seat), aligned([("   ", Text(label, "dim"), text) for label, text in rows])
    )


def _found(scene: Scene, name: str, fate: str) -> str:
    printed = scene.pack["cryptids"][name]
    needs = tr(
        "{type}, needs {home}", type=scene.texts.term(printed["type"]), home=_home(scene, printed)
    )
    fates = {"held": needs, "rehomed": tr("rehomed"), "given": tr("given")}
    return f"{scene.texts.term(name)} ({fates.get(fate, fate)})"


BOARD = Board(
    draw,
    hand,
    preview,
    spotlight,
    zones=zones,
    summary=summary,
    heading=lambda scene: _heading(scene.public),
    score=lambda scene, seat: scene.public["players"][seat]["points"],
)
