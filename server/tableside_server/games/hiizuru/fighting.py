"""The fight that ends a loop (H12-H14)."""

from tableside_server.games.hiizuru import events, loops
from tableside_server.games.hiizuru.attacks import Blow, blow
from tableside_server.games.hiizuru.moves import Attack, AttackWithItem
from tableside_server.games.hiizuru.pack import FACES, ONI_TO_BEAT
from tableside_server.games.hiizuru.state import Player, State
from tableside_server.kit import Move, Prompt, answer, question


def blow_now(state: State, player: Player, card: str, item: str | None) -> Blow:
    return blow(state.pack, player, card, item, state.oni[state.beaten], state.beaten)


@question("fight")
def ask(state: State, seat: int) -> Prompt | None:
    player, oni = state.players[seat], state.oni[state.beaten]
    if player.has_attacked:
        return None
    moves: list[Move] = [Attack(c, blow_now(state, player, c, None).span) for c in player.party]
    moves += [
        AttackWithItem(item, card, blow_now(state, player, card, item).span)
        for item in player.items
        for card in player.party
    ]
    # The oni is in the args, so its fall makes an attack in flight stale. The running total is
    # not, so a team-mate's attack that leaves it standing does not.
    args = {"oni": oni, "strength": state.strength(oni), "number": state.beaten + 1}
    return Prompt("attack", moves, args, people_first=True)


@answer
def attack(state: State, seat: int, move: Attack | AttackWithItem) -> None:
    card, item = move.card, move.item if isinstance(move, AttackWithItem) else None
    player, oni = state.players[seat], state.oni[state.beaten]
    struck = blow_now(state, player, card, item)
    event = events.AttackedWithItem if item else events.Attacked
    state.tell(event(seat, card, item))
    if item:
        player.items.remove(item)
        state.aside.append(item)
    for trait in struck.traits:
        state.tell(events.TRAITS[trait](oni, struck.kind, struck.die_limit, count=state.beaten))
    if rolled := [state.roll(FACES) for _ in range(struck.dice)]:
        state.tell(events.Rolled(seat, dice=rolled))
    player.has_attacked = True
    state.total += struck.worth(rolled)
    state.tell(events.Hit(struck.worth(rolled), state.total, state.strength(oni)))

    if state.total >= state.strength(oni):
        fell(state)
    elif all(player.has_attacked for player in state.players):
        loops.lose_fight(state)


def fell(state: State) -> None:
    """Defeat the present oni (H13)."""
    state.tell(events.Fell(oni=state.oni[state.beaten]))
    state.beaten, state.total = state.beaten + 1, 0
    for player in state.players:
        player.has_attacked = False
    if state.beaten == ONI_TO_BEAT:
        state.step = "over"
        state.reveal(state.seen_before)
        state.tell(events.Won(state.loop))
        return
    oni = state.oni[state.beaten]
    state.reveal(oni)
    state.tell(events.NextOni(oni, strength=state.strength(oni), number=state.beaten + 1))
