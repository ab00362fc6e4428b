"""The four lands, with everyone's notebooks lined up beneath them."""

from collections.abc import Iterable

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tableside_client.boards import Board, Scene, Zone, aligned, seat_mark
from tableside_client.language import tr

COLOURS = {
    "witch": "magenta",
    "shepherd": "green",
    "knight": "bright_blue",
    "royals": "yellow",
    "jester": "red",
    "wolf": "cyan",
    "storm": "bold reverse",
}


def draw(scene: Scene) -> RenderableType:
    public = scene.public
    lands = public["lands"]
    now = list(lands)[(public["space"] - 1) // 3]

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(heading(scene), no_wrap=True)
    for season in lands:
        name = scene.texts.term(season).capitalize()
        table.add_column(f"[{name}]" if season == now else name, min_width=10, no_wrap=True)
    table.add_row(tr("  Land"), *(_stack(scene, land) for land in lands.values()), end_section=True)
    for seat, player in enumerate(public["players"]):
        about = summary(scene, seat)
        notebooks = (_stack(scene, player["notebooks"][season], lands[season]) for season in lands)
        table.add_row(Text.assemble(scene.player(seat), (f"\n  {about}", "dim")), *notebooks)

    deck, discards = public["deck"], len(public["discard"])
    piles = (
        tr(
            "Deck {deck}, discards {discards}. The Storm is spent. * matches its land.",
            deck=deck,
            discards=discards,
        )
        if public["storm_used"]
        else tr(
            "Deck {deck}, discards {discards}. * matches its land.", deck=deck, discards=discards
        )
    )
    return Group(table, Text(piles, "dim"))


def hand(scene: Scene) -> Text:
    cards, drawn = _row(scene, scene.private["hand"]), scene.private["drawn"]
    return Text.assemble(cards, tr(". The Witch drew: "), _row(scene, drawn)) if drawn else cards


def _card(scene: Scene, card: str | None) -> Text:
    if card is None:
        return Text(tr("(hidden)"), "dim")
    return Text(scene.texts.term(card), COLOURS.get(card, ""))


def _stack(scene: Scene, cards: list[str | None], land: Iterable[str | None] = ()) -> Text:
    lines = [Text.assemble(_card(scene, card), " *" * (card in land)) for card in cards]
    return Text("\n").join(lines + [Text("-", "dim")] * (2 - len(lines)))


def _row(scene: Scene, cards: list[str]) -> Text:
    return Text(", ").join(_card(scene, card) for card in cards) or Text(tr("nothing"), "dim")


def zones(scene: Scene) -> list[Zone]:
    """Make a row for the lands and for each player, with two cards in each season."""
    lands, players = scene.public["lands"], scene.public["players"]
    now = list(lands)[(scene.public["space"] - 1) // 3]

    def pair(cards: list[str | None], land: Iterable[str | None] = ()) -> Text:
        cells = [Text.assemble(_card(scene, card), "*" * (card in land)) for card in cards]
        return Text(" ").join(cells) or Text("-", "dim")

    seasons = [Text(scene.texts.term(it), "bold reverse" if it == now else "bold") for it in lands]
    rows: list[list[Text | str]] = [["", *seasons], [tr("Land"), *map(pair, lands.values())]]
    rows += (
        [seat_mark(seat), *(pair(own["notebooks"][it], lands[it]) for it in lands)]
        for seat, own in enumerate(players)
    )
    grid = aligned(rows)
    grid.expand = True
    deck, discards = scene.public["deck"], len(scene.public["discard"])
    key = tr("Deck {deck}, discards {discards}. * matches its land.", deck=deck, discards=discards)
    return [Zone(tr("The table"), Group(grid, Text(key, "dim")))]


def summary(scene: Scene, seat: int) -> str:
    player = scene.public["players"][seat]
    if seat == scene.public["leader"]:
        return tr("won {won}, hand {hand}, first", won=player["collected"], hand=player["hand"])
    return tr("won {won}, hand {hand}", won=player["collected"], hand=player["hand"])


def heading(scene: Scene) -> str:
    return tr("Round {round} of {rounds}", round=scene.public["space"], rounds=12)


BOARD = Board(
    draw,
    hand,
    zones=zones,
    summary=summary,
    heading=heading,
    score=lambda scene, seat: scene.public["players"][seat]["collected"],
)
