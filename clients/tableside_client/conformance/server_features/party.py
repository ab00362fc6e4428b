"""Features that only some games use: open answers and teams."""

from random import Random

from tableside_client.conformance.probe import Probe, caught_up, mover_among, same
from tableside_client.conformance.results import DoesNotApply, require
from tableside_client.conformance.session import CheckSession
from tableside_client.conformance.whole_games import LONGEST_SEARCH, played, random_move
from tableside_protocol.values import MAX_INT, Message, Scalar

LONGEST_TEXT = 500


async def _asked_openly(session: CheckSession, kind: str) -> tuple[Probe, Message, str]:
    """Play until a field of that kind is open. Return who is asked, a move with it, its name."""
    for game in await session.games():
        players, rng = await session.started_table(game), Random(game["id"])
        for _ in range(LONGEST_SEARCH):
            if players[0].table["status"] == "finished":
                break
            mover = mover_among(players)
            for name, field in mover.view["prompt"].get("open", {}).items():
                moves = [move for move in mover.view["prompt"]["moves"] if name in move]
                require(moves, f"`{name}` is open, but no listed move has it.")
                require(field["min"] <= field["max"], f"`{name}` is open as {field}.")
                if field["kind"] == kind:
                    return mover, moves[0], name
            await random_move(players, rng)
    raise DoesNotApply(f"No game that it tried asked for a {kind}.")


async def _refuses_only(
    mover: Probe, move: Message, name: str, unfit: list[Scalar], fit: list[Scalar]
) -> None:
    prompt, seq = mover.view["prompt"], mover.seq
    for value in unfit:
        await mover.refused("illegal_move", "move", prompt=prompt["id"], move=move | {name: value})
    require((mover.seq, mover.view["prompt"]) == (seq, prompt), "A refusal changed the table.")
    for value in fit:
        reply = await mover.ask("move", prompt=prompt["id"], move=move | {name: value})
        if reply["type"] == "ok":
            return
        # The game may have a reason of its own.
        require(reply["code"] == "illegal_move", f"{value!r} got `{reply['code']}`.")
        require(reply["message"], "A refusal gives no reason.")
    await mover.ok("move", prompt=prompt["id"], move=move)


async def a_field_that_is_not_open_takes_no_other_value(session: CheckSession) -> None:
    mover = mover_among(await session.started_table())
    prompt = mover.view["prompt"]
    for name in prompt["moves"][0].keys() - prompt.get("open", {}).keys():
        move = prompt["moves"][0] | {name: "none of the listed values"}
        await mover.refused("illegal_move", "move", prompt=prompt["id"], move=move)


async def a_number_must_be_whole_and_in_its_range(session: CheckSession) -> None:
    mover, move, name = await _asked_openly(session, "number")
    least, most = (mover.view["prompt"]["open"][name][end] for end in ("min", "max"))
    require(least <= move[name] <= most, f"The listed move {move} is out of its range.")
    beyond = [it for it in (least - 1, most + 1) if abs(it) <= MAX_INT]
    await _refuses_only(mover, move, name, [*beyond, str(least), True], [most, least])


async def a_text_must_fit_its_length(session: CheckSession) -> None:
    mover, move, name = await _asked_openly(session, "text")
    least, most = (mover.view["prompt"]["open"][name][end] for end in ("min", "max"))
    require(most <= LONGEST_TEXT, f"A text may have {most} code points.")
    require(least <= len(move[name]) <= most, f"The listed move {move} does not fit.")
    blank = [" \u200b"] * bool(least)
    await _refuses_only(mover, move, name, ["x" * (most + 1), 1, *blank], ["語" * most, "x" * most])


async def _team_game(session: CheckSession) -> Message:
    for game in await session.games():
        if game["teams"] and len(game["teams"]["names"]) > 1:
            return game
    raise DoesNotApply("No game is played in teams.")


def _teams(probe: Probe) -> list[str]:
    return [seat.get("team") for seat in probe.table["seats"]]


async def a_game_without_teams_has_none_to_choose(session: CheckSession) -> None:
    if not (games := [game for game in await session.games() if game["teams"] is None]):
        raise DoesNotApply("Every game is played in teams.")
    host, *_ = await session.open_table(games[0])
    require(not any(_teams(host)), "A seat has a `team`.")
    require((await host.ask("set_team", team="red"))["type"] == "error", "`set_team` got `ok`.")


async def people_choose_sides_and_the_host_moves_anyone(session: CheckSession) -> None:
    game = await _team_game(session)
    host, guest, *_ = players = await session.open_table(game)
    names, before = game["teams"]["names"], _teams(host)
    sizes = [before.count(name) for name in names]
    require(sum(sizes) == len(players) and max(sizes) - min(sizes) < 2, f"The teams are {before}.")
    await guest.refused("not_allowed", "set_team", seat=0, team=before[1])
    await guest.ok("set_team", team=before[0])
    guest.heard("team_chosen", seat=1, team=before[0])
    require(_teams(guest)[1] == before[0], "`seats[].team` has not changed.")
    if min(map(_teams(guest).count, names)) < game["teams"]["smallest"]:
        await host.refused("not_allowed", "start")
    await host.ok("set_team", seat=1, team=before[1])
    require(_teams(host) == before, "The host's `set_team` did not move that seat.")
    await host.ok("start")
    reply = await guest.ask("set_team", team=before[0])
    require(reply["type"] == "error", "A team was changed after the start.")


async def a_team_line_reaches_that_team_alone(session: CheckSession) -> None:
    host, *_ = players = await session.started_table(await _team_game(session))
    if not host.has("chat"):
        raise DoesNotApply("It needs `chat`.")
    teams, watcher = _teams(host), await session.spectator(host.code)
    await host.ok("chat", text="Ours", team=True)
    await host.ok("chat", text="Everyone's")
    listeners = [*zip(await caught_up(players), teams, strict=True), (watcher, None)]
    for player, team in listeners[:2]:
        again = await session.player(token=player.greeting["token"])
        await again.ok("join", table=host.code)
        listeners.append((again, team))
    for probe, team in listeners:
        wanted = [["Ours", teams[0]]] * (team == teams[0]) + [["Everyone's", None]]
        heard = await _heard_until(probe, "Everyone's")
        require(same(heard, wanted), f"Someone whose team is {team} heard {heard}.")


async def _heard_until(probe: Probe, last: str) -> list[list[str | None]]:
    def heard() -> list[list[str | None]]:
        lines = (it for push in probe.pushes if push["type"] == "chat" for it in push["lines"])
        return [[line["text"], line.get("team")] for line in lines]

    await probe.until(lambda: any(text == last for text, _ in heard()), "A line did not come.")
    return heard()


async def the_result_names_the_winning_teams(session: CheckSession) -> None:
    table = (await played(session, await _team_game(session))).table
    winning = {table["seats"][seat]["team"] for seat in table["result"]["winners"]}
    named = table["result"].get("teams", [])
    require(sorted(named) == sorted(winning), f"`result.teams` is {named}.")


CHECKS = {
    "open_answers": [
        a_field_that_is_not_open_takes_no_other_value,
        a_number_must_be_whole_and_in_its_range,
        a_text_must_fit_its_length,
    ],
    "teams": [
        a_game_without_teams_has_none_to_choose,
        people_choose_sides_and_the_host_moves_anyone,
        a_team_line_reaches_that_team_alone,
        the_result_names_the_winning_teams,
    ],
}
