"""Playing a game that one knows nothing of, at random."""

from random import Random

from tableside_client.conformance.probe import Probe, caught_up, mover_among, same
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession, Played
from tableside_protocol.values import Message, Scalar
from tableside_protocol.view import MAX_MOVES

LONGEST_GAME = 5000
LONGEST_SEARCH = 60


async def plays_to_its_end(session: CheckSession, game: Message) -> None:
    players, rng = await session.started_table(game), Random(game["id"])
    described = await players[0].ok("describe", game=game["id"], lang="xx")
    require({"texts", "schema", "pack"} <= described.keys(), "`describe` lacks a field.")
    answered, prompts = set(), []
    for step in range(LONGEST_GAME):
        if players[0].table["status"] == "finished":
            break
        mover = mover_among(players)
        number, moves = mover.first_move["prompt"], mover.view["prompt"]["moves"]
        require((mover, number) not in answered, "A prompt's id was used twice for a seat.")
        answered.add((mover, number))
        prompts.append(mover.view["prompt"])
        require(1 <= len(moves) <= MAX_MOVES, f"A prompt has {len(moves)} moves.")
        require(
            all(isinstance(v, Scalar) for m in moves for v in m.values()), "A move is not flat."
        )
        await mover.ok("move", prompt=number, move=rng.choice(moves))
        for player in await caught_up(players):
            require(
                same(player.view["public"], mover.view["public"]), "`public` differs by viewer."
            )
            if step % 20 == 0:
                await player.check_view()
    result = players[0].table["result"]
    require(result, f"There is no result after {LONGEST_GAME} moves, or at the end.")
    require(len(result["scores"]) == len(players), "`scores` lacks a seat.")
    require(set(result["winners"]) <= set(range(len(players))), "A winner is not a seat.")
    events = [event for player in players for event in player.events]
    token = players[0].greeting["token"]
    session.played[game["id"]] = Played(token, players[0].table, prompts, events)


async def played(session: CheckSession, game: Message) -> Played:
    if game["id"] not in session.played:
        await plays_to_its_end(session, game)
    return session.played[game["id"]]


async def back_at(session: CheckSession, game: Message) -> Probe:
    """Bring the host back to a finished game of that kind."""
    finished = await played(session, game)
    host = await session.player(token=finished.token)
    await host.ok("join", table=finished.table["code"])
    return host


async def finished_table(session: CheckSession) -> list[Probe]:
    """End a game in the quickest way that the server has."""
    players = await session.started_table()
    if players[0].has("hosting"):
        await players[0].ok("end")
    rng = Random(0)
    for _ in range(LONGEST_GAME):
        if players[0].table["status"] == "finished":
            break
        await random_move(players, rng)
    return await caught_up(players)


async def random_move(players: list[Probe], rng: Random) -> None:
    mover = mover_among(players)
    move = mover.first_move | {"move": rng.choice(mover.view["prompt"]["moves"])}
    await mover.ok("move", **move)
    await caught_up(players)


async def just_moved_undoably(session: CheckSession) -> tuple[list[Probe], Probe, Message]:
    """Play until a move can be undone. Return the players, its maker, and their view before it."""
    for game in await session.games():
        players, rng = await session.started_table(game), Random(game["id"])
        for _ in range(LONGEST_SEARCH):
            if players[0].table["status"] == "finished":
                break
            mover = mover_among(players)
            before = mover.view
            await random_move(players, rng)
            if mover.table["undo"] is not None:
                require(mover.table["undo"] == before["you"], "`table.undo` is not the mover.")
                return players, mover, before
    raise DoesNotApply("No move that it tried could be undone.")
