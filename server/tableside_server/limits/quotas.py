"""How much each address and each player may still ask."""

from collections import Counter

from tableside_server.limits.token_buckets import Guesses, Quota
from tableside_server.settings import Limits
from tableside_server.timers import Clock


class Quotas:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.chat = Quota(limits.chat, "lines of chat", clock)
        self.new_players = Quota(limits.new_players, "new players from your address", clock)
        self.new_tables = Quota(limits.new_tables, "new tables from your address", clock)
        self.costly = Quota(limits.costly, "costly requests from your address", clock)
        self.proposals = Quota(limits.proposals, "proposals", clock)
        guesses = Quota(limits.guesses, "wrong passwords or codes from your address", clock)
        self.guesses = Guesses(guesses)
        self.seatings = Counter[int]()
        """This counts each player's requests that are under way and may give them a seat."""
