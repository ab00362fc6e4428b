"""The vote, or the turn of a die, that ends every action (P13)."""

from tableside_server.games.petrichor import events
from tableside_server.games.petrichor.moves import FinishDie, LowerDie, MoveVote, NoVote, Vote
from tableside_server.games.petrichor.state import HARVEST_FACE, WEATHERS, State, Weather
from tableside_server.kit import Move, Prompt, question

Ballot = Vote | MoveVote | NoVote | LowerDie | FinishDie


@question("vote")
def ask(state: State) -> Prompt:
    assert state.played
    seat = state.active
    following = WEATHERS[(WEATHERS.index(state.played) + 1) % len(WEATHERS)]
    moves: list[Move] = []
    for weather in (state.played, following):
        does = f"{weather}_weather"
        if state.players[seat].markers:
            moves.append(Vote(weather, does))
        else:
            sources = [w for w in WEATHERS if w != weather and state.votes[w][seat]]
            moves += [MoveVote(weather, does, source) for source in sources]
    faces = sorted(set(state.dice) - {HARVEST_FACE})
    moves += [FinishDie() if face == 1 else LowerDie(face) for face in faces]
    if not state.players[seat].markers:
        moves.append(NoVote())
    return Prompt("vote", moves)


def cast(state: State, move: Ballot) -> None:
    seat, player = state.active, state.players[state.active]
    match move:
        case Vote(weather):
            player.markers -= 1
            add_vote(state, weather)
        case MoveVote(weather, _, source):
            state.votes[source][seat] -= 1
            state.tell(events.TookVote(seat, weather=source))
            add_vote(state, weather)
        case NoVote():
            state.tell(events.DidNotVote(seat))
        case LowerDie(face):
            state.dice[state.dice.index(face)] -= 1
            player.score("dice", 1)
            state.tell(events.LoweredDie(seat, face=face - 1))
        case FinishDie():
            state.dice[state.dice.index(1)] = HARVEST_FACE
            player.score("dice", 2)
            state.tell(events.FinishedDie(seat, count=state.dice.count(HARVEST_FACE)))


def add_vote(state: State, weather: Weather) -> None:
    state.votes[weather][state.active] += 1
    state.tell(events.Voted(state.active, weather, count=sum(state.votes[weather])))
