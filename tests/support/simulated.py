"""Figures from simulated games, and fair comparisons of bots."""

from collections import Counter, deque
from dataclasses import dataclass
from random import Random

from tableside_server.bots.choosing import choose
from tableside_server.bots.search import Budget
from tableside_server.bots.simulation import play_to_the_end
from tableside_server.kit.match import Match
from tests.support.playing import seed

MOST_CHANCE_OF_LUCK = 0.05


@dataclass(frozen=True)
class Comparison:
    """How a bot did beside its rival, on deals that both had from every seat."""

    games: int
    wins: int
    """A game that two rivals tie is a win for neither."""
    rival_wins: int
    leads: list[int]
    """For each deal, how far the bot came out ahead over all its games."""

    @property
    def chance_of_luck(self):
        """How often an equal bot would lead by as much, since each deal could go either way.

        This is the exact one-sided permutation test for paired samples.
        """
        totals = Counter([0])
        for lead in self.leads:
            ahead = Counter({total + lead: ways for total, ways in totals.items()})
            totals = ahead + Counter({total - lead: ways for total, ways in totals.items()})
        as_good = sum(ways for total, ways in totals.items() if total >= sum(self.leads))
        return as_good / totals.total()

    @property
    def is_stronger(self):
        return self.chance_of_luck <= MOST_CHANCE_OF_LUCK


def dealt(game, deal, seats=2, options=None):
    """The same `deal` is the same set-up and the same luck, whoever sits where."""
    return Match.start(game, game.pack, seats, options or {}, seed(deal))


def endgame(game, deal, moves):
    """The position that many moves before the end of that deal, as `normal` bots play it."""
    match, rng, positions = dealt(game, deal), Random(deal), deque(maxlen=moves)
    while match.result is None:
        positions.append(match.copy())
        seat = match.waiting[0]
        match.play(seat, choose("normal", match, seat, rng, Budget()))
    return positions[0]


def duel(game, level, rival, deals, playouts=None, last_moves=None):
    """Two bots play each deal twice, swapping seats, and a lead is counted in games won.

    With `last_moves` they play only its endgame, and a lead is counted in points. The two games
    then differ by little but skill, so that a slow bot shows its strength in far less time.
    """
    wins, leads = Counter(), []
    for deal in range(deals):
        start, lead = endgame(game, deal, last_moves) if last_moves else dealt(game, deal), 0
        for seat in (0, 1):
            # The bots' own luck differs with the seating, or equal bots would tie by construction.
            rng, budget = Random(f"{deal} {[seat, 1 - seat]}"), Budget(playouts=playouts)
            played = play_to_the_end(start.copy(), [level, rival], [seat, 1 - seat], rng, budget)
            scores, winners = played.result.scores, played.result.winners
            won, lost = seat in winners, 1 - seat in winners
            wins.update(bot=won and not lost, rival=lost and not won)
            lead += scores[seat] - scores[1 - seat] if last_moves else won - lost
        leads.append(lead)
    return Comparison(2 * deals, wins["bot"], wins["rival"], leads)


def team_wins(game, level, deals, playouts=None, luck=0, **options):
    """For a co-operative game: whether two such bots win each deal.

    Another `luck` changes the bots' own guesses, so that a control is not its rival's twin.
    """

    def wins(deal):
        rng, budget = Random(f"{deal + luck * 1000} [0, 0]"), Budget(playouts=playouts)
        played = play_to_the_end(dealt(game, deal, 2, options), [level], [0, 0], rng, budget)
        return bool(played.result.winners)

    return [wins(deal) for deal in range(deals)]


def compare_teams(wins, rival_wins):
    """Both teams had the same deals. Each fills every seat, so there are none to swap."""
    leads = [won - rival_won for won, rival_won in zip(wins, rival_wins, strict=True)]
    return Comparison(len(wins), sum(wins), sum(rival_wins), leads)


def shares_by_place(played, order_of):
    """Each place in the first turn order: its wins as a multiple of a fair share."""
    wins = Counter()
    for each in played:
        order = order_of(each)
        for winner in each.result.winners:
            wins[order.index(winner)] += len(order) / len(each.result.winners) / len(played)
    return [round(wins[place], 2) for place in range(played[0].match.seats)]


def decisions_blind_to_secrets(game, level, up_to):
    """Each move must be the same in a redealt twin. Counts those whose secrets did differ."""
    match, rng, differed = Match.start(game, game.pack, 3, {}, seed(1)), Random(1), 0
    while match.result is None and differed < up_to:
        seat, number = match.waiting[0], rng.getrandbits(32)
        twin, budget = match.redealt(seat, rng), Budget(playouts=16)
        differed += game.hidden(twin.state, seat) != game.hidden(match.state, seat)
        move = choose(level, match, seat, Random(number), budget)
        assert choose(level, twin, seat, Random(number), budget) == move
        match.play(seat, move)
    return differed
