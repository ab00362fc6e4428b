"""What an attack is worth (H12, H17)."""

from msgspec import Struct

from tableside_server.games.hiizuru.pack import FACES, ONI_TO_BEAT, Attacker, Item, Kind, Pack
from tableside_server.games.hiizuru.state import Player

NO_ITEM = Item(power=0)


class Blow(Struct, frozen=True):
    """An attack with everything counted but its dice."""

    kind: Kind
    power: int
    dice: int
    die_limit: int
    traits: tuple[str, ...]
    """These are the oni's traits that affect the attack."""

    def worth(self, rolled: list[int]) -> int:
        return max(0, self.power + sum(min(die, self.die_limit) for die in rolled))

    @property
    def span(self) -> str:
        least, most = self.worth([FACES[0]] * self.dice), self.worth([FACES[-1]] * self.dice)
        return str(least) if least == most else f"{least}-{most}"


def printed_power(card: Attacker | Item) -> str:
    parts = [str(card.power)] * bool(card.power) + [f"{card.dice}d6"] * bool(card.dice)
    return "+".join(parts) or "0"


def blow(pack: Pack, player: Player, card: str, item: str | None, oni: str, fallen: int) -> Blow:
    """Work out an attack. `fallen` is how many oni are beaten before this one."""
    attacker, spent = pack.attackers[card], pack.items[item] if item else NO_ITEM
    kind, effects = spent.kind or attacker.kind, attacker.effects + spent.effects
    power, dice, die_limit = attacker.power + spent.power, attacker.dice + spent.dice, FACES[-1]
    for effect in effects:
        match effect.does:
            case "per_companion":
                power += effect.amount * len(player.companions)
            case "per_item":
                power += effect.amount * len(player.items)
            case "per_kb":
                power += effect.amount * player.kb
            case "against_last" if fallen == ONI_TO_BEAT - 1:
                power += effect.amount

    bearing = []
    for trait in pack.oni[oni].traits:
        match trait.does:
            case "proof" if trait.kind == kind and all(e.does != "pierce" for e in effects):
                return Blow(kind, 0, 0, die_limit, ("proof",))
            case "weak" if trait.kind == kind:
                power += trait.amount
            case "dulls_dice" if dice:
                die_limit = trait.amount
            case "wards_items" if item:
                power -= trait.amount
            case "scorns_heroes" if card == player.hero:
                power -= trait.amount
            case "avenges" if fallen:
                power -= trait.amount * fallen
            case _:
                continue
        bearing.append(trait.does)
    return Blow(kind, power, dice, die_limit, tuple(bearing))
