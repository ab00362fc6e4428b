"""The final score and its tie-breaks (C31, C32)."""

from tableside_server.games.cryptic_nature.pack import Cryptid, Pack, Tally
from tableside_server.games.cryptic_nature.state import A_REQUEST, Player, State
from tableside_server.kit import Result, ScoreLine, ranked

MOST_IN_RESERVE = 2
XP_A_POINT = 3
COINS_A_POINT = 5


def discovered(pack: Pack, player: Player) -> list[Cryptid]:
    return [pack.cryptids[name] for name in player.cryptids]


def rehomed(pack: Pack, player: Player) -> list[Cryptid]:
    return [pack.cryptids[name] for name, fate in player.cryptids.items() if fate == "rehomed"]


def area(pack: Pack, player: Player) -> int:
    return sum(len(pack.shapes[card.home.shape]) for card in rehomed(pack, player))


def wealth(pack: Pack, player: Player) -> int:
    """Count a player's coins as if all their evidence were sold."""
    return player.coins + sum(pack.evidence[kind].price for kind in player.evidence)


def tally(pack: Pack, player: Player, rule: Tally) -> int:
    """Count what a contract or an end-of-game ability scores."""
    return counted(pack, player, rule) // rule.every * rule.points


def counted(pack: Pack, player: Player, rule: Tally) -> int:
    match rule.counts:
        case "discovered" | "rehomed":
            cards = (discovered if rule.counts == "discovered" else rehomed)(pack, player)
            count = sum(rule.of in (None, card.type, card.home.terrain) for card in cards)
        case "types":
            count = len({card.type for card in discovered(pack, player)})
        case "levels":
            count = sum(card.level for card in discovered(pack, player))
        case "area":
            count = area(pack, player)
        case "requests":
            count = len(player.requests)
        case "skills":
            count = sum(skill != "fly" for skill in player.skills)
    return count


def own_lines(state: State, player: Player) -> dict[str, int]:
    """Score every line but the one that compares players."""
    pack, cards = state.pack, discovered(state.pack, player)
    return {
        "discovery": sum(card.points for card in cards),
        "rehoming": sum(card.home.points for card in rehomed(pack, player)),
        "requests": A_REQUEST * len(player.requests),
        "shared_contract": tally(pack, player, pack.contracts[state.contract]),
        "secret_contract": max(tally(pack, player, pack.contracts[c]) for c in player.contracts),
        "abilities": sum(tally(pack, player, card.at_end) for card in cards if card.at_end),
        "experience": player.xp // XP_A_POINT,
        "wealth": wealth(pack, player) // COINS_A_POINT,
    }


def most_in_reserve(state: State, seat: int) -> int:
    housed = [(len(rehomed(state.pack, each)), area(state.pack, each)) for each in state.players]
    return MOST_IN_RESERVE * (seat in ranked(housed) and housed[seat][0] > 0)


def result(state: State) -> Result | None:
    if state.phase != "over":
        return None
    pack, players = state.pack, state.players
    sheets = [own_lines(state, player) for player in players]
    for seat, sheet in enumerate(sheets):
        sheet["most_in_reserve"] = most_in_reserve(state, seat)

    scores = [sum(sheet.values()) for sheet in sheets]
    standings = [
        (
            score,
            len(player.cryptids),
            sum(fate != "held" for fate in player.cryptids.values()),
            player.xp + wealth(pack, player),
        )
        for score, player in zip(scores, players, strict=True)
    ]
    breakdown = [ScoreLine(line, [sheet[line] for sheet in sheets]) for line in sheets[0]]
    return Result(ranked(standings), scores, breakdown)
