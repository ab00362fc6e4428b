"""The bag, the market and the tokens on the map."""

from collections.abc import Iterator

from tableside_server.games.cryptic_nature import events, skills
from tableside_server.games.cryptic_nature.moves import Buy, Collect, NewMarket, Refill, Sell
from tableside_server.games.cryptic_nature.pack import MARKET_SIZE, TOKENS_ON_MAP
from tableside_server.games.cryptic_nature.state import State, Token, kinds
from tableside_server.kit import answer


def draw(state: State) -> Token | None:
    """Draw a token (C17). Spent tokens refill the bag, and with both empty any draw stops."""
    token = next(iter(state.draw(state.bag, 1, state.spent)), None)
    state.reveal(token.kind if token else None)
    return token


def take(tokens: list[Token], kind: str) -> Token:
    """Backs are hidden, so one token of a kind is as good as another."""
    return tokens.pop(next(index for index, token in enumerate(tokens) if token.kind == kind))


def spend(state: State, kind: str) -> None:
    state.spent.append(take(state.player.tokens, kind))


def has_free_slot(state: State) -> bool:
    return len(state.player.tokens) < state.pack.slots


def fill_market(state: State) -> None:
    while len(state.market) < MARKET_SIZE and (token := draw(state)):
        state.market.append(token)


def scatter(state: State, last_drawn: Token | None) -> None:
    """Place a chain of tokens (C17). Each token's back names the space for the next."""
    wilds = state.pack.map.wilds
    while last_drawn and len(state.on_map) < TOKENS_ON_MAP:
        named = wilds.index(last_drawn.back)
        space = next(s for s in wilds[named:] + wilds[:named] if s not in state.on_map)
        if token := draw(state):
            state.on_map[space] = token
            event = events.Scattered if space == last_drawn.back else events.PassedOn
            state.tell(event(last_drawn.back, space, evidence=token.kind))
        last_drawn = token


def discards(state: State) -> list[str]:
    """List what the acting player may throw out of the market to begin the chain."""
    return [*dict.fromkeys(kinds(state.market))] or ["nothing"]


def refill_map(state: State, discard: str) -> None:
    """Replace one token of the market, and then put new tokens on the map (C17)."""
    if state.market:
        state.spent.append(take(state.market, discard))
    if replacement := draw(state):
        state.market.append(replacement)
        state.tell(events.Refill(state.active, evidence=discard, new_evidence=replacement.kind))
    scatter(state, replacement)


def refills(state: State) -> Iterator[Refill]:
    return map(Refill, discards(state))


@answer
def refill(state: State, move: Refill) -> None:
    state.tasks.pop(0)
    refill_map(state, move.evidence)


def within_reach(state: State, space: str) -> list[str]:
    near = state.pack.map.neighbours[space] if "reach" in state.player.skills else []
    return [each for each in [space, *near] if each in state.on_map]


def collections(state: State, here: str) -> Iterator[Collect]:
    """List the ways to collect a token (C10)."""
    if has_free_slot(state):
        for space in within_reach(state, here):
            for using in skills.means(state, "collect"):
                yield Collect(state.on_map[space].kind, space, using)


@answer
def collect(state: State, move: Collect) -> None:
    skills.use(state, move.using, "collect")
    state.player.tokens.append(state.on_map.pop(move.space))
    event = events.Collected if move.space == state.player.space else events.CollectedNearby
    state.tell(event(state.active, move.evidence, move.space))
    if not state.on_map:  # C18
        state.first("refill")


def trades(state: State) -> Iterator[Buy | Sell | NewMarket]:
    """List the ways to buy, to sell or to renew the market (C25)."""
    player, tokens = state.player, state.pack.evidence
    for kind in dict.fromkeys(kinds(state.market)):
        if has_free_slot(state) and tokens[kind].price <= player.coins:
            yield Buy(kind, tokens[kind].price)
    yield from (Sell(kind, tokens[kind].price) for kind in dict.fromkeys(player.evidence))
    if player.coins:
        yield NewMarket()


@answer
def buy(state: State, move: Buy) -> None:
    state.player.coins -= move.price
    state.player.tokens.append(take(state.market, move.evidence))
    state.tell(events.Bought(state.active, move.evidence, move.price))


@answer
def sell(state: State, move: Sell) -> None:
    state.player.coins += move.price
    spend(state, move.evidence)
    state.tell(events.Sold(state.active, move.evidence, move.price))


@answer
def new_market(state: State, move: NewMarket) -> None:
    state.player.coins -= 1
    state.spent += state.market
    state.market = []
    fill_market(state)
    state.tell(events.NewMarket(state.active, market=kinds(state.market)))
