"""What the players are told about their points, and about everything in the pack."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from tableside_server.games.cryptic_nature import scoring
from tableside_server.games.cryptic_nature.pack import ACTIVE_SKILLS, Cryptid, Pack, Tally
from tableside_server.games.cryptic_nature.state import A_REQUEST, State
from tableside_server.kit import Component, Earning, Line, Texts


def earnings(state: State, viewer: int | None) -> Iterator[Earning]:
    for seat in range(len(state.players)):
        yield from _scored(state, seat)
        yield from _at_the_end(state, seat, viewer)


def _scored(state: State, seat: int) -> Iterator[Earning]:
    player = state.players[seat]
    for name, fate in player.cryptids.items():
        card = state.pack.cryptids[name]
        yield Earning(seat, "discovery", card.points, "named", {"name": name})
        if fate == "rehomed":
            yield Earning(seat, "rehoming", card.home.points, "named", {"name": name})
    for request in player.requests:
        yield Earning(seat, "requests", A_REQUEST, "named", {"name": request})


def _at_the_end(state: State, seat: int, viewer: int | None) -> Iterator[Earning]:
    pack, player, pending = state.pack, state.players[seat], state.phase != "over"

    def tallied(source: str, name: str, rule: Tally) -> Earning:
        fields = {"name": name, "count": scoring.counted(pack, player, rule), **_worded(rule)}
        points = scoring.tally(pack, player, rule)
        return Earning(seat, source, points, rule.counts, fields, pending)

    yield tallied("shared_contract", state.contract, pack.contracts[state.contract])
    if pending and seat != viewer:
        yield Earning(seat, "secret_contract", None, "secret", pending=True)
    else:
        both = [
            tallied("secret_contract", it, pack.contracts[it]) for it in sorted(player.contracts)
        ]
        yield max(both, key=lambda earning: earning.points or 0)
    for name in player.cryptids:
        if rule := pack.cryptids[name].at_end:
            yield tallied("abilities", name, rule)
    lines = scoring.own_lines(state, player)
    yield Earning(seat, "experience", lines["experience"], "xp", {"count": player.xp}, pending)
    coins = {"count": scoring.wealth(pack, player)}
    yield Earning(seat, "wealth", lines["wealth"], "coins", coins, pending)
    housed = {"count": len(scoring.rehomed(pack, player)), "area": scoring.area(pack, player)}
    most = scoring.most_in_reserve(state, seat)
    yield Earning(seat, "most_in_reserve", most, "housed", housed, pending)


def catalogue(pack: Pack, texts: Texts) -> Iterator[Component]:
    for kind, lot in pack.evidence.items():
        token = {"price": lot.price, "count": len(lot.backs)}
        yield Component("evidence", kind, [("entry.evidence", token)])
    for skill, cost in {"fly": 0, **pack.skills}.items():
        does = "entry.active" if skill in ACTIVE_SKILLS else "entry.passive"
        price = ("entry.cost" if skill != "fly" else "entry.known", {"cost": cost})
        yield Component("skills", skill, [(does, {"does": f"{skill}_does"}), price])
    for name, rule in pack.contracts.items():
        yield Component("contracts", name, [_tally(rule)])
    for name, types in pack.requests.items():
        yield Component("requests", name, [("entry.request", {"types": list(types)})])
    for name, card in pack.cryptids.items():
        lore: list[Line] = [(f"term.{name}_lore", {})] * (f"term.{name}_lore" in texts.templates)
        yield Component("cryptids", name, [*_printed(card), *lore])
    yield Component("numbers", "challenge_die", [("entry.die", {"faces": pack.challenge_die})])
    yield Component(
        "numbers", "assistant_die", [("entry.die", {"faces": list(pack.assistant_die)})]
    )
    yield Component("numbers", "slots", [("entry.slots", {"count": pack.slots})])


def _printed(card: Cryptid) -> Iterator[Line]:
    yield "entry.cryptid", asdict(card)
    yield "entry.home", asdict(card.home)
    for when in ("on_discovery", "on_failure", "on_rehoming"):
        if reward := getattr(card, when):
            yield f"entry.{when}", asdict(reward)
    if card.at_end:
        yield _tally(card.at_end)


def _tally(rule: Tally) -> Line:
    return f"contract.{rule.counts}", _worded(rule)


def _worded(rule: Tally) -> dict[str, Any]:
    return {
        "points": rule.points,
        "every": rule.every,
        "of": f"of_{rule.of}" if rule.of else "of_any",
    }
