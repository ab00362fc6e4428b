"""The four exploration rounds of a loop (H6-H11)."""

from tableside_server.games.hiizuru import events
from tableside_server.games.hiizuru.attacks import printed_power
from tableside_server.games.hiizuru.moves import Explore, Recruit, Walk
from tableside_server.games.hiizuru.pack import FACES
from tableside_server.games.hiizuru.state import Player, State
from tableside_server.kit import Move, Prompt, answer, question

ROUNDS = 4


def begin_round(state: State) -> None:
    """Roll the dice for a new round (H6)."""
    state.dice = sorted(state.roll(FACES) for _ in state.players)
    state.step, state.active = "die", state.start_player
    state.tell(events.Round(state.round, state.dice))


@question("die")
def ask_die(state: State) -> Prompt:
    """Ask the active player to use a die (H7)."""
    player, faces = state.players[state.active], dict.fromkeys(state.dice)
    moves: list[Move] = []
    for face in faces:
        companion = state.slots[face - 1]
        if companion and (cost := cost_of(state, player, companion)) <= player.kb:
            card = state.pack.companions[companion]
            moves.append(Recruit(face, companion, card.kind, printed_power(card), cost))
    for face in faces:
        moves += [Explore(face, to, prospect(state, to)) for to in reach(state, player, face)]
    return Prompt("die", moves, {"kb": player.kb})


@question("move")
def ask_move(state: State) -> Prompt:
    assert state.die_taken
    spaces = reach(state, state.players[state.active], state.die_taken)
    moves = [Walk(to, prospect(state, to)) for to in spaces]
    return Prompt("move", moves, {"face": state.die_taken})


def cost_of(state: State, player: Player, companion: str) -> int:
    discount = sum(effect.amount for effect in state.party_effects(player, "discount"))
    return max(1, state.pack.companions[companion].cost - discount)


def reach(state: State, player: Player, steps: int) -> list[str]:
    """List the spaces that are exactly that many steps away, with no step straight back (H9)."""
    neighbours = state.pack.map.neighbours
    walks = {("", player.space)}
    for _ in range(steps):
        walks = {(here, on) for behind, here in walks for on in neighbours[here] if on != behind}
    return sorted({here for _, here in walks})


def prospect(state: State, space: str) -> str:
    """Say what the table knows to be there, for a move's text."""
    if space not in state.tiles:
        return "village"
    if space not in state.known_spaces:
        return "unexplored"
    tile = state.tiles[space]
    if tile.kind == "poison":
        return f"poison_{tile.poison}"
    return "nothing" if space in state.face_up or tile.kind == "blank" else tile.card


def take_die(state: State, face: int) -> None:
    state.dice.remove(face)
    state.die_taken = face


@answer
def recruit(state: State, move: Recruit) -> None:
    """Recruit a companion (H8)."""
    take_die(state, move.face)
    player = state.players[state.active]
    player.kb -= move.cost
    player.companions.append(move.companion)
    state.tell(events.Recruited(state.active, move.companion, move.cost))
    if refill := fill_slot(state, move.face):
        state.tell(events.Refilled(move.face, companion=refill))
    state.step = "move"


def fill_slot(state: State, face: int) -> str | None:
    state.slots[face - 1] = card = next(iter(state.draw(state.deck, 1)), None)
    state.reveal(card)
    return card


@answer
def walk(state: State, move: Explore | Walk) -> None:
    if isinstance(move, Explore):
        take_die(state, move.face)
    to = move.to
    state.players[state.active].space = to
    assert state.die_taken
    state.tell(events.Walked(state.active, face=state.die_taken, to=to))
    state.die_taken = None
    if to in state.tiles:
        turn_up(state, to)
    end_turn(state)


def turn_up(state: State, space: str) -> None:
    """Turn up a tile (H10). One already face up gives nothing, but its poison works again."""
    seat, player, tile = state.active, state.players[state.active], state.tiles[space]
    fresh = space not in state.face_up
    if fresh:
        state.reveal(tile)
        state.face_up.append(space)
    match tile.kind:
        case "poison" if state.party_effects(player, "antidote"):
            state.tell(events.Immune(seat))
        case "poison":
            lost = min(tile.poison, player.kb)
            player.kb -= lost
            state.tell(events.Poisoned(seat, tile.poison, count=lost))
        case "companion" | "item" if fresh:
            state.aside.remove(tile.card)
            (player.items if tile.kind == "item" else player.companions).append(tile.card)
            event = events.FoundItem if tile.kind == "item" else events.FoundCompanion
            state.tell(event(seat, tile.card))
        case _:
            state.tell(events.FoundNothing(seat))


def end_turn(state: State) -> None:
    seats = len(state.players)
    if state.dice:
        state.step, state.active = "die", (state.active + 1) % seats
        return
    state.start_player = (state.start_player + 1) % seats  # H11
    if state.round < ROUNDS:
        state.round += 1
        begin_round(state)
    else:
        state.step = "fight"
        state.tell(events.Fight(oni=state.oni[0], strength=state.strength(state.oni[0])))
