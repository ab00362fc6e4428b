"""The countryside while exploring, the encounter area, the oni, and each player's party."""

from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client.boards import Board, Scene, Zone, aligned, seat_mark
from tableside_client.boards.maps import draw_map
from tableside_client.language import tr

KINDS = {"blade": "bright_blue", "beast": "yellow", "might": "red", "spirit": "magenta"}
CARD_GROUPS = ("heroes", "companions", "unique_companions", "items")


def draw(scene: Scene) -> RenderableType:
    step = scene.public["step"]
    parts: list[RenderableType] = [Text(heading(scene), "bold")]
    if step == "heroes":
        parts += [_heroes(scene), _encounters(scene)]
    elif step != "fight":
        parts += [_map(scene), _map_key(scene), _encounters(scene)]
    return Group(*parts, _oni(scene), _players(scene))


def zones(scene: Scene) -> list[Zone]:
    oni = Zone(tr("Oni"), _oni(scene), ("attack", "attack_with_item"))
    players = Zone(tr("Players"), _players(scene))
    if scene.public["step"] in ("fight", "over"):
        return [oni, players]
    hire = Zone(tr("Companions"), _encounters(scene), ("recruit",))
    if scene.public["step"] == "heroes":
        return [Zone(tr("Heroes"), _heroes(scene), ("choose_hero",)), oni, hire]
    country = Zone(tr("Map"), _map(scene, compact=True), ("explore", "walk"))
    return [country, Zone(tr("Map key"), _map_key(scene)), hire, oni, players]


def heading(scene: Scene) -> str:
    public, loop = scene.public, scene.public["loop"]
    return {
        "heroes": tr("Loop {loop} of 3, choosing heroes", loop=loop),
        "fight": tr("Loop {loop} of 3, the fight", loop=loop),
        "over": tr("Loop {loop} of 3, the end", loop=loop),
    }.get(
        public["step"], tr("Loop {loop} of 3, round {round} of 4", loop=loop, round=public["round"])
    )


def summary(scene: Scene, seat: int) -> str:
    player = scene.public["players"][seat]
    purse = tr("attacked") if player["has_attacked"] else f"{player['kb']} KB"
    return scene.texts.field("", [purse, *_held(player)])


def _heroes(scene: Scene) -> RenderableType:
    heroes = scene.pack["heroes"].items()
    return aligned([(_card(scene, hero), f"{card['kb']} KB") for hero, card in heroes])


def hand(scene: Scene) -> Text:
    player = scene.public["players"][scene.you]
    return Text(scene.texts.field("", [f"{player['kb']} KB", *_held(player)]))


def _held(player: Any) -> list[str]:
    return [name for name in [player["hero"], *player["companions"], *player["items"]] if name]


def _map(scene: Scene, compact: bool = False) -> RenderableType:
    tiles = scene.public["tiles"]

    def label(space: str) -> list[Text]:
        here = [
            seat for seat, player in enumerate(scene.public["players"]) if player["space"] == space
        ]
        title = Text.assemble((space, "bold"), *map(seat_mark, here))
        if space == scene.pack["map"]["village"]:
            return [title, Text(tr("Village"), "green")]
        return [title, _tile(tiles[space]) if space in tiles else Text("?", "dim")]

    return draw_map(scene.pack["map"], label, column_width=9, compact=compact)


def _map_key(scene: Scene) -> RenderableType:
    finds = [
        Text.assemble(f"{space} ", _card(scene, tile["card"]))
        for space, tile in scene.public["tiles"].items()
        if tile["card"] and tile["remembered"]
    ]
    key = Text(
        tr("? unexplored   - nothing left   (brackets) remembered from an earlier loop"), "dim"
    )
    parts = [key]
    if finds:
        parts.append(Text(tr("Remembered: "), "bold") + Text("; ").join(finds))
    return Group(*parts)


def _tile(tile: Any) -> Text:
    word, style = "-", "dim"
    if tile["kind"] == "poison":
        word, style = f"-{tile['poison']} KB", "red"
    elif tile["card"] and tile["remembered"]:
        word, style = (tr("ally") if tile["kind"] == "companion" else tr("item")), "bold green"
    return Text(f"({word})" if tile["remembered"] else word, style)


def _card(scene: Scene, name: str) -> Text:
    group = next(group for group in CARD_GROUPS if name in scene.pack[group])
    card = scene.pack[group][name]
    power = "+".join(
        [str(card["power"])] * bool(card["power"]) + [f"{card['dice']}d6"] * bool(card["dice"])
    )
    kind = Text()
    if card["kind"]:
        word = scene.texts.term(card["kind"])
        kind = Text(tr("as {kind} ", kind=word) if group == "items" else f"{word} ")
        kind.highlight_words([word], KINDS[card["kind"]])
    if group == "items":
        power = f"+{power}"
    effects = "".join(f", {_effect(scene, effect)}" for effect in card["effects"])
    return Text.assemble(scene.texts.term(name), " (", kind, power, effects, ")")


def _effect(scene: Scene, effect: Any) -> str:
    return scene.texts.say(f"effect.{effect['does']}", effect) or str(effect["does"])


def _trait(scene: Scene, trait: Any, fallen: int) -> str:
    """Describe a trait as it affects the fight at this place in the stack."""
    if trait["does"] == "avenges":
        return tr("all -{amount}", amount=trait["amount"] * fallen) if fallen else ""
    return _effect(scene, trait)


def _encounters(scene: Scene) -> RenderableType:
    public = scene.public
    rows: list[tuple[Text | str, ...]] = [
        (
            Text(f"  [{face}]" + "*" * public["dice"].count(face), "bold"),
            f"{scene.pack['companions'][name]['cost']} KB" if name else "",
            _card(scene, name) if name else Text(tr("empty"), "dim"),
        )
        for face, name in enumerate(public["slots"], 1)
    ]
    heading = Text.assemble(
        (tr("Companions"), "bold"),
        tr(" ({deck} in the deck; * a die to take)", deck=public["deck"]),
    )
    return Group(heading, aligned(rows))


def _oni(scene: Scene) -> RenderableType:
    public = scene.public
    rows: list[tuple[Text | str, ...]] = []
    for place, oni in enumerate(public["oni"]):
        if oni is None:
            rows.append((f"  {place + 1}.", Text(tr("not yet met"), "dim"), "", "", ""))
            continue
        printed = scene.pack["oni"][oni["name"]]["traits"]
        traits = ", ".join(filter(None, (_trait(scene, trait, place) for trait in printed)))
        note = Text(tr("beaten") if place < public["beaten"] else tr("(noted)") * oni["remembered"])
        if place == public["beaten"] and public["step"] in ("fight", "over"):
            note = Text(
                tr("< {total} of {strength}", total=public["total"], strength=oni["strength"]),
                "bold",
            )
        name = Text(scene.texts.term(oni["name"]), "bold red")
        rows.append(
            (
                f"  {place + 1}.",
                name,
                tr("strength {strength}", strength=oni["strength"]),
                traits,
                note,
            )
        )
    return Group(Text(tr("Oni"), "bold"), aligned(rows))


def _players(scene: Scene) -> RenderableType:
    rows: list[tuple[Text | str, ...]] = []
    for seat, player in enumerate(scene.public["players"]):
        purse = tr("attacked") if player["has_attacked"] else f"{player['kb']} KB"
        cards = Text("\n").join(_card(scene, name) for name in _held(player))
        rows.append((scene.player(seat, width=10, marked=True), purse, cards))
    return Group(Text(tr("Players"), "bold"), aligned(rows))


BOARD = Board(
    draw,
    hand,
    zones=zones,
    summary=summary,
    heading=heading,
    score=lambda scene, _: scene.public["beaten"],
)
