"""What the players are told about their score, and about the cards in the pack."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from tableside_server.games.hiizuru.pack import Attacker, Effect, Item, Pack, Trait
from tableside_server.games.hiizuru.state import State
from tableside_server.kit import Component, Earning, Line, Texts


def earnings(state: State, viewer: int | None) -> Iterator[Earning]:
    """List the points (H16). Only the last fight counts, so they are lost when time turns back."""
    for seat in range(len(state.players)):
        for oni in state.oni[: state.beaten]:
            yield Earning(seat, "oni_beaten", 1, "beaten", {"oni": oni})


def catalogue(pack: Pack, texts: Texts) -> Iterator[Component]:
    for name, hero in pack.heroes.items():
        yield Component("heroes", name, [*_attack(hero), ("board.starts_with", {"kb": hero.kb})])
    for name, hired in pack.companions.items():
        yield Component("companions", name, [*_attack(hired), ("board.costs", asdict(hired))])
    for name, found in pack.unique_companions.items():
        yield Component("unique_companions", name, _attack(found))
    for name, item in pack.items.items():
        kind = [("board.changes_kind", {"kind": item.kind})] * bool(item.kind)
        yield Component("items", name, [_power("item", item), *kind, *_explained(item.effects)])
    for name, oni in pack.oni.items():
        strength = ("entry.oni", {"strength": oni.strength})
        yield Component("oni", name, [strength, *_explained(oni.traits)])
    yield Component("numbers", "difficulty", [("entry.difficulty", pack.difficulty)])
    poisons = {"poison": len(pack.poison_tiles), "most": max(pack.poison_tiles, default=0)}
    yield Component("numbers", "tile", [("entry.tiles", {"blank": pack.blank_tiles, **poisons})])


def _attack(card: Attacker) -> list[Line]:
    return [_power("attack", card), *_explained(card.effects)]


def _power(key: str, card: Attacker | Item) -> Line:
    return f"entry.{key}{'_with_dice' * bool(card.dice)}", asdict(card)


def _explained(parts: Iterable[Effect | Trait]) -> list[Line]:
    # On the board, an oni's vengeance is already multiplied by its place in the row.
    return [
        ("entry.avenges" if part.does == "avenges" else f"explained.{part.does}", asdict(part))
        for part in parts
    ]
