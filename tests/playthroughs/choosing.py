"""Who moves in a playthrough, and how.

Every choice is a lottery whose tickets are hashes. So it owes nothing to a bot's strategy, to
`random`, or to the order in which a prompt lists its moves.
"""

import hashlib
import json

import msgspec

# An action's tickets, where it should not have the usual number. With equal chances, players
# would pass at once and wander about, and most rules would never come up.
USUAL_TICKETS = 4
TICKETS = {
    "story-of-stories": {"pass": 1, "draw": 6, "place": 8},
    "petrichor": {"pass": 1, "play": 24, "end_turn": 12, "add_none": 1, "vote": 8},
    "hiizuru": {"recruit": 12},
    "cryptic-nature": {
        **dict.fromkeys(["track", "track_keeping", "rehome", "fill_request"], 100),
        **dict.fromkeys(["challenge", "collect", "learn", "reroll", "count_yellow"], 30),
        **dict.fromkeys(["sell", "paid_step", "new_market", "new_cards", "reset", "mark"], 1),
    },
}
# An optional prompt, such as the Storm, is answered at one step in this many.
STEPS_TO_AN_OFFER = 12


def digest(value):
    """The digest is the same whatever the order of a map's keys, which clients can't rely on."""
    text = json.dumps(msgspec.to_builtins(value, str_keys=True), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def lottery(entrants, occasion, tickets=lambda entrant: 1):
    def best_ticket(entrant):
        name = digest([occasion, entrant])
        return min(hashlib.sha256(f"{name}{n}".encode()).digest() for n in range(tickets(entrant)))

    return min(entrants, key=best_ticket)


def action_of(move):
    return move.__struct_config__.tag


def cryptid_errands(match, seat, moves):
    """Journeys that end where there is something to do. Aimless ones hardly ever do."""
    view = match.public()
    player = view["players"][seat]
    if "held" in player["cryptids"].values() and view["round"] % 2:
        goals = match.state.pack.map.cities
    elif player["evidence"]:
        goals = [card["habitat"] for card in view["display"] if seat in card["markers"]]
    else:
        goals = view["tokens"]
    return [move for move in moves if move.to in goals]


# For an action of a game: which of its moves to prefer, if there are any.
PREFERRED = {
    ("cryptic-nature", "travel"): cryptid_errands,
    ("cryptic-nature", "fly"): cryptid_errands,
}


def next_seat(match, occasion):
    offered = [seat for seat, prompt in enumerate(match.prompts) if prompt and prompt.optional]
    if offered and lottery(range(STEPS_TO_AN_OFFER), occasion) == 0:
        return lottery(offered, occasion)
    return lottery(match.waiting, occasion)


def next_move(match, seat, occasion):
    """The action is drawn first, so that one with many moves does not crowd out the others."""
    moves, tickets = match.prompts[seat].moves, TICKETS.get(match.game.id, {})
    actions = set(map(action_of, moves))
    action = lottery(actions, occasion, lambda action: tickets.get(action, USUAL_TICKETS))
    moves = [move for move in moves if action_of(move) == action]
    if prefer := PREFERRED.get((match.game.id, action)):
        moves = prefer(match, seat, moves) or moves
    return lottery(moves, occasion)
