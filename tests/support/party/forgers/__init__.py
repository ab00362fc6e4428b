"""Two paintings are sold by sealed bids. Two bidders are forgers, and know which are fakes."""

from typing import Annotated, Literal

from msgspec import Struct

from tableside_server import kit
from tableside_server.kit import Everyone, Group, Number, Owner, Prompt, action, question

Role, Painting = Literal["collector", "forger"], Literal["genuine", "fake"]
PAINTINGS, LOTS, WORTH, TOP_BID = ("genuine", "fake"), 2, 4000, 5000


class Sale(Struct):
    seat: int
    price: int


def is_over(state):
    return len(state.sales) == LOTS


def is_forger(state, seat):
    return state.roles[seat] == "forger"


def knows_role(state, seat, owner):
    return seat == owner or is_forger(state, seat)


class State(kit.GameState):
    sales: Annotated[list[Sale], Everyone] = []
    ready: Annotated[list[bool], Everyone] = []
    roles: Annotated[list[Role], Group(knows_role, until=is_over)] = []
    paintings: Annotated[list[Painting], Group(is_forger, until=is_over, anew=PAINTINGS)] = []
    bids: Annotated[list[int | None], Owner(shows="set", anew=range(TOP_BID + 1), mine="bid")] = []

    def set_up(self, setup):
        self.roles = ["forger"] * 2 + ["collector"] * (setup.seats - 2)
        self.shuffle(self.roles)
        self.paintings = [self.roll(PAINTINGS) for _ in range(LOTS)]
        self.ready, self.bids = [False] * setup.seats, [None] * setup.seats

    @question
    def ask(self, seat):
        """Talk each painting over until all are ready or the time is up. Then bid in secret."""
        lot, done, nothing = {"lot": len(self.sales) + 1}, self.finish_talking(), self.bid(0)
        if not self.ready[seat]:
            return Prompt("talk", [done], lot, seconds=90, default=done)
        if all(self.ready) and self.bids[seat] is None:
            return Prompt("bid", [nothing], lot, secret=True, open={"amount": Number(0, TOP_BID)})
        return None

    @action
    def finish_talking(self, seat):
        self.ready[seat] = True

    @action
    def bid(self, seat, amount: int):
        """The bids turn up together. The highest buys, and a tie goes to the earlier seat."""
        self.bids[seat] = amount
        if None not in self.bids:
            self.reveal(self.bids)
            self.sales.append(sale := Sale(self.bids.index(max(self.bids)), max(self.bids)))
            self.tell("sold", amounts=self.bids, seat=sale.seat, price=sale.price)
            self.ready, self.bids = [False] * len(self.roles), [None] * len(self.roles)

    def result(self):
        """A fake is worth nothing, and its price goes to the forgers. The best profit wins."""
        if not is_over(self):
            return None
        profits = [0] * len(self.roles)
        for sale, painting in zip(self.sales, self.paintings, strict=True):
            profits[sale.seat] += WORTH * (painting == "genuine") - sale.price
            for seat in range(len(profits)):
                profits[seat] += sale.price // 2 * (painting == "fake" and is_forger(self, seat))
        return kit.Result(kit.ranked(profits), profits)


GAME = kit.make_game(State, "Forgers", seats=(4, 8))
