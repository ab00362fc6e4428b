"""What a request costs its address or its player, beyond the connection's own rate."""

from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from tableside_protocol import Refused, codes, requests
from tableside_protocol.values import Message
from tableside_server.net.guest import Guest
from tableside_server.net.requests import carry_out
from tableside_server.net.requests.relaying import Handler

_WRONG_GUESS = ("unauthorized", "not_found", "wrong_password")


async def _guess(guest: Guest, request: requests.Request, guesser: Hashable) -> Message:
    async with guest.hall.gate.guesses.making(guesser, _WRONG_GUESS):
        return await carry_out(guest, request)


async def _hello(guest: Guest, request: requests.Hello) -> Message:
    hall = guest.hall
    if guest.player or not hall.settings.password:
        return await carry_out(guest, request)
    # A neighbour's wrong guesses must not keep out those who have been let in before.
    known = request.token and await hall.find_player(request.token)
    return await _guess(guest, request, known or guest.address)


async def _tables_held(guest: Guest) -> list[str]:
    return await guest.hall.in_time(guest.hall.store.seated_at(guest.player))


@asynccontextmanager
async def _seating(guest: Guest, request: requests.Request) -> AsyncIterator[bool]:
    """Refuses a player who has too many seats. Gives whether this one is theirs already."""
    seatings = guest.hall.gate.seatings
    under_way = seatings[guest.player]
    seatings[guest.player] += 1
    try:
        held, most = await _tables_held(guest), guest.hall.settings.limits.tables
        returning = isinstance(request, requests.Join) and codes.normal_code(request.table) in held
        # Whoever asked for a rematch first has given this player its seat already.
        count = len(held) + under_way - isinstance(request, requests.Rematch)
        if count >= most and not returning:
            raise Refused("not_allowed", f"You may have seats at {most} tables. Finish one first.")
        yield returning
    finally:
        seatings[guest.player] -= 1
        if not seatings[guest.player]:
            del seatings[guest.player]


async def _create(guest: Guest, request: requests.Request) -> Message:
    async with _seating(guest, request):
        guest.hall.gate.new_tables.spend(guest.address)
        return await carry_out(guest, request)


async def _join(guest: Guest, request: requests.Join | requests.Claim) -> Message:
    async with _seating(guest, request) as returning:
        return await (carry_out if returning else _by_code)(guest, request)


async def _by_code(guest: Guest, request: requests.Request) -> Message:
    guest.hall.gate.costly.spend(guest.address)
    return await _guess(guest, request, guest.address)


async def _describe(guest: Guest, request: requests.Describe) -> Message:
    code = request.table and codes.normal_code(request.table)
    if code is None or code in await _tables_held(guest):
        return await _costly(guest, request)
    return await _by_code(guest, request)


async def _costly(guest: Guest, request: requests.Request) -> Message:
    guest.hall.gate.costly.spend(guest.address)
    return await carry_out(guest, request)


async def _chat(guest: Guest, request: requests.Chat) -> Message:
    guest.hall.gate.chat.spend(guest.player)
    return await carry_out(guest, request)


WITHIN_QUOTA: dict[type[requests.Request], Handler] = {
    requests.Hello: _hello,
    requests.Create: _create,
    requests.Rematch: _create,
    requests.Learn: _create,
    requests.Join: _join,
    requests.Watch: _by_code,
    requests.Claim: _join,
    requests.Describe: _describe,
    requests.History: _costly,
    requests.Hint: _costly,
    requests.Standing: _costly,
    requests.Transfer: _costly,
    requests.Chat: _chat,
}
