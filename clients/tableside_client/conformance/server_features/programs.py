"""The feature `programs`."""

import secrets
from random import Random

from tableside_client.conformance.probe import Probe, caught_up, mover_among
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import LONGEST_SEARCH, random_move
from tableside_protocol.values import Message

NOTE = "It only checks this server."


async def an_offer_is_listed_under_a_name_of_its_own(session: CheckSession) -> None:
    program, name, game = await _on_offer(session)
    for entry in (await program.ok("games"))["games"]:
        notes = [it["note"] for it in entry["programs"] if it["name"] == name]
        wanted = [NOTE] if entry["id"] == game["id"] else []
        require(notes == wanted, f"{entry['id']} lists its note as {notes}, and not {wanted}.")
    for taken in (name, game["bots"][0]):
        await (await session.player(name=taken)).refused("not_allowed", "offer_bot")


async def a_program_is_marked_finds_its_seat_and_moves(session: CheckSession) -> None:
    program, name, game = await _on_offer(session)
    host = await session.player()
    await host.ok("create", game=game["id"], seats=2, listed=False)
    await host.ok("add_bot", level=name)
    seat = host.table["seats"][1]
    require((seat["bot"], seat.get("program")) == (True, NOTE), f"Its seat is {seat}.")
    await program.pushed("mine", code=host.code)
    # It sits down first, since the server's own bot moves for one that is not connected.
    playing = await session.player(name=name, token=program.greeting["token"])
    require((await playing.ok("join", table=host.code, seat=1))["seat"] == 1, "It has no seat.")
    await host.ok("start")
    rows = (await program.ok("tables", mine=True))["tables"]
    found = [(row["code"], row["you"], row.get("program")) for row in rows]
    require(found == [(host.code, 1, True)], f"Its own tables are {rows}.")
    players, rng = await caught_up([host, playing]), Random(0)
    for _ in range(LONGEST_SEARCH):
        is_its_turn = mover_among(players) is playing
        await random_move(players, rng)
        if is_its_turn:
            break
    require(host.table["seats"][1]["bot"] is True, "Its seat no longer counts as a bot's.")


async def _on_offer(session: CheckSession) -> tuple[Probe, str, Message]:
    name = f"Conform {secrets.token_hex(4)}"
    program = await session.player(name=name)
    game = await session.game_for_two(program)
    offer = await program.ask("offer_bot", games=[game["id"]], note=NOTE)
    if offer.get("code") == "not_allowed":
        raise DoesNotApply("The server's host does not let this player offer a bot.")
    require(offer["type"] == "ok", f"`offer_bot` got `{offer.get('code')}`.")
    require(offer["seconds"] > 0 and offer["pause_ms"] >= 0, f"`offer_bot` got {offer}.")
    return program, name, game


CHECKS = {
    "programs": [
        an_offer_is_listed_under_a_name_of_its_own,
        a_program_is_marked_finds_its_seat_and_moves,
    ]
}
