"""A night in words and columns: what to do now, the tables, the guests and the standings."""

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from tableside_client.boards import Zone, aligned
from tableside_client.language import tr
from tableside_client.names import isolated
from tableside_client.terminal.night.facts import Night
from tableside_protocol.values import Message


def heading(night: Night) -> str:
    view = night.view
    parts = [
        view["code"],
        tr("round {round}", round=view["round"]) * bool(view["tables"]),
        tr("closed to newcomers") * (not view["open"]),
        isolated(view["name"]),
    ]
    return " | ".join(filter(None, parts))


def announcement(view: Message) -> str:
    said = view["announcement"]
    return tr("Announcement: {text}", text=isolated(said["text"])) if said else ""


def claim(night: Night, guest: str) -> str:
    earlier = night.name(night.claims[guest])
    return tr("{name} says they are {other}.", name=night.name(guest), other=earlier)


def news_about_you(before: Message, me: Message) -> list[str]:
    muted = tr("An organiser has muted you.") if me["muted"] else tr("You can chat again.")
    leads = (
        tr("You are now an organiser.")
        if me["organiser"]
        else tr("You are no longer an organiser.")
    )
    return [
        news for key, news in (("muted", muted), ("organiser", leads)) if me[key] != before[key]
    ]


def notices(night: Night) -> Text:
    lines = [Text(_what_now(night), "bold"), Text(announcement(night.view), "bold yellow")]
    if night.me["organiser"] and night.claims:
        lines.append(Text(claim(night, next(iter(night.claims))), "bold yellow"))
    return Text("\n").join(filter(None, lines))


def _what_now(night: Night) -> str:
    me = night.me
    if code := night.places.get(night.you):
        return tr("Your seat is at {table}.", table=night.heading(code))
    if night.you in night.claims:
        return tr(
            "An organiser has yet to confirm that you are {name}.", name=night.name(me["claims"])
        )
    if me["status"] == "gone":
        return tr("You have gone home. Say so if you are back.")
    if me["organiser"] and len(night.with_status("here", "resting")) == 1:
        return tr("Nobody else is here yet. Show them the link.")
    if me["organiser"] and night.startable:
        return tr(
            "Tables yet to start: {count}. A table's host can start it, and so can you.",
            count=len(night.startable),
        )
    if me["organiser"] and (free := night.unseated("here"))[1:]:
        return tr("{count} guests are free. Propose tables when you are ready.", count=len(free))
    if me["organiser"] and night.places and me["status"] == "resting":
        return tr("The games are under way.")
    if me["status"] == "resting":
        return tr("You are resting, so you won't be given a seat.")
    return tr("You are free. You will be called when you have a table.")


def zones(night: Night) -> list[Zone]:
    return [
        Zone(tr("Tables"), tables(night)),
        Zone(tr("Guests"), guests(night)),
        Zone(tr("Standings"), standings(night)),
        Zone(tr("Results"), results(night)),
    ]


def whole(night: Night) -> RenderableType:
    parts = (part for zone in zones(night) for part in (Text(), zone.drawing))
    return Group(Text(heading(night), "bold"), notices(night), *parts)


def tables(night: Night) -> RenderableType:
    lines = []
    for code, table in night.unfinished.items():
        scores = table["scores"] or []
        players = [
            " ".join([name, *map(str, scores[at : at + 1])])
            + tr(" (called)") * (at in table["invited"])
            for at, name in enumerate(night.players(code))
        ]
        lines.append(Text.assemble((night.heading(code), "bold"), " | ", _progress(table)))
        lines.append(Text(f"  {', '.join(players)}"))
    return Group(*lines) if lines else Text(tr("No table is playing."), "dim")


def _progress(table: Message) -> str:
    if table["status"] == "open":
        return tr("Not started")
    if not (stage := table["stage"]):
        return tr("Playing")
    if stage.get("rounds") is None:
        return tr("round {round}", round=stage["round"])
    return tr("round {round} of {rounds}", round=stage["round"], rounds=stage["rounds"])


def guests(night: Night) -> RenderableType:
    groups = {
        tr("Free"): night.unseated("here"),
        tr("At tables"): [it for it in night.with_status("here", "resting") if it in night.places],
        tr("Resting"): night.unseated("resting"),
        tr("Gone home"): night.with_status("gone"),
        tr("Banned"): night.with_status("banned") * night.me["organiser"],
    }
    rows = [
        (Text(f"{group} ({len(ids)})", "bold"), Text(night.names(ids)))
        for group, ids in groups.items()
        if ids
    ]
    wishes = [it for id in night.with_status("here") for it in night.view["guests"][id]["wishes"]]
    if wishes:
        counts = (f"{night.title(game)} {wishes.count(game)}" for game in dict.fromkeys(wishes))
        rows.append((Text(tr("Wishes"), "bold"), Text(", ".join(counts))))
    return aligned(rows)


def standings(night: Night) -> RenderableType:
    banned = night.with_status("banned") * (not night.me["organiser"])
    rows = {id: row for id, row in night.view["standings"].items() if id not in banned}
    if not rows:
        return Text(tr("No game has counted for the standings yet."), "dim")
    numbers = (tr("Rating"), tr("Games"), tr("Wins"), tr("Resigned"))
    table = Table(
        Column(justify="right"),
        Column(tr("Standings"), overflow="fold"),
        *(Column(name, justify="right") for name in numbers),
        box=None,
        pad_edge=False,
    )
    merits = {id: (row["rating"], row["wins"]) for id, row in rows.items()}
    order = sorted(merits.values(), reverse=True)
    for id in sorted(rows, key=merits.__getitem__, reverse=True):
        cells = (str(rows[id][name]) for name in ("rating", "games", "wins", "resigned"))
        name = Text(night.name(id) + tr(" (you)") * (id == night.you))
        table.add_row(str(order.index(merits[id]) + 1), name, *cells)
    rule = tr(
        "A game gives 0 to 100 points: the share of the other guests in it whom you beat. "
        "A co-operative win gives 75 and a loss 25, and resigning gives 0. "
        "Your rating is the average, with one extra game of 50."
    )
    return Group(table, Text(rule, "dim"))


def results(night: Night) -> RenderableType:
    finished = {code: table for code, table in night.view["tables"].items() if table["result"]}
    lines = []
    for code in sorted(finished, key=lambda code: finished[code]["ended_at"] or 0, reverse=True):
        table = finished[code]
        notes = [tr("round {round}", round=table["round"])]
        notes += [tr("not counted")] * all(points is None for points in table["points"])
        lines.append(Text.assemble((night.heading(code), "bold"), " | ", " | ".join(notes)))
        lines.append(Text(f"  {', '.join(_places(table, night.players(code)))}"))
    return Group(*lines) if lines else Text(tr("No game has finished yet."), "dim")


def _places(table: Message, names: list[str]) -> list[str]:
    result, places = table["result"], []
    for seat, score in enumerate(result["scores"]):
        won, points = seat in result["winners"], next(iter(table["points"][seat:]), None)
        notes = [
            tr("won") * won,
            tr("resigned") * (seat in result.get("resigned", [])),
            "" if points is None else tr("{points} pts", points=points),
        ]
        remark = f" ({', '.join(filter(None, notes))})" * any(notes)
        places.append((won, score, f"{names[seat]} {score}{remark}"))
    return [text for *_, text in sorted(places, key=lambda place: place[:2], reverse=True)]
