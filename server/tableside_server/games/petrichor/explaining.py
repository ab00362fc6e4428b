"""What the players are told about their points, and about the crops in the pack."""

from collections.abc import Iterator

from tableside_server.games.petrichor import scoring
from tableside_server.games.petrichor.pack import Pack
from tableside_server.games.petrichor.state import WEATHERS, Reaping, State
from tableside_server.kit import Component, Earning, Line, Texts


def earnings(state: State, viewer: int | None) -> Iterator[Earning]:
    """What is pending is what a last harvest and the final scoring would add now."""
    pending, ended = state.step != "over", state.copy()
    if pending:
        scoring.harvest(ended)
    for seat, (player, then) in enumerate(zip(state.players, ended.players, strict=True)):
        for number, reaping in enumerate(then.reapings):
            yield _reaped(state, seat, reaping, pending=number >= len(player.reapings))
        for source, points in player.points.items():
            noted = (it.points for it in player.reapings if state.field[it.tile].crop == source)
            # Besides the dice, these are the crops of a game saved before reapings were noted.
            if rest := points - sum(noted):
                yield Earning(seat, source, rest, "dice" if source == "dice" else "")
        track = state.voting_track[player.track]
        yield Earning(seat, "voting_track", track, "track", {"spaces": player.track}, pending)
        bonus = scoring.wheat_bonus(ended, seat)
        reason = "wheat" if then.wheat == player.wheat else "wheat_due"
        yield Earning(seat, "most_wheat", bonus, reason, {"tokens": then.wheat}, pending)


def _reaped(state: State, seat: int, reaping: Reaping, pending: bool) -> Earning:
    where = {"round": reaping.round, "tile": reaping.tile, "place": f"place_{reaping.place}"}
    reason = "growing" if pending else "reaped"
    return Earning(seat, state.field[reaping.tile].crop, reaping.points, reason, where, pending)


def catalogue(pack: Pack, texts: Texts) -> Iterator[Component]:
    for weather in WEATHERS:
        fields = {"card": f"{weather}_action", "weather": f"{weather}_weather"}
        yield Component("weathers", weather, [("entry.weather", fields)])
    for name, crop in pack.crops.items():
        early = {"weather": crop.ripens_in, "pays": crop.sprout_points}
        lines: list[Line] = [
            ("entry.crop", {"needs": crop.needs, "pays": crop.points, "tiles": crop.tiles}),
            *[("entry.sprout", early)] * bool(crop.ripens_in),
            *[("board.token", {})] * crop.token,
            *[("entry.left_out", {})] * (name in pack.left_out_with_two),
        ]
        yield Component("crops", name, lines)
    tracks = {"short": pack.voting_track, "long": pack.long_voting_track or pack.voting_track}
    yield Component("numbers", "voting_track", [("entry.track", tracks)])
    faces = [face or "harvest" for face in pack.die]
    yield Component("numbers", "die", [("entry.die", {"faces": faces})])
