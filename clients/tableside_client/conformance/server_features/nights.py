"""The feature `nights`."""

from tableside_client.conformance.probe import Probe, same
from tableside_client.conformance.results import require
from tableside_client.conformance.session import CheckSession
from tableside_protocol import patched
from tableside_protocol.values import Message


async def guests_share_one_view_and_only_an_organiser_runs_it(session: CheckSession) -> None:
    code, organiser, guest = await _night(session)
    listed = (await guest.ok("nights"))["nights"]
    require(
        [(it["code"], it["organiser"]) for it in listed] == [(code, False)], f"It has {listed}."
    )
    await guest.refused("not_allowed", "set_night", night=code, open=False)
    await guest.refused("not_allowed", "set_guest", night=code, organiser=True)
    await organiser.ok("set_night", night=code, open=False, announcement="Supper")
    night = _view(organiser)
    require(night["open"] is False, "A `night_patch` did not come before the `ok`.")
    await guest.until(lambda: same(_view(guest), night), "Two guests have different views.")
    await guest.ok("attend", night=code)
    require(same(_view(guest), night), "The view plus its patches is not a fresh view.")
    await (await session.player()).refused("not_allowed", "attend", night=code)
    banned = (await guest.pushed("night"))["you"]
    await organiser.ok("set_guest", night=code, guest=banned, status="banned")
    await guest.pushed("night", view=None, you=None)


async def a_plan_becomes_a_table_for_its_guests_alone(session: CheckSession) -> None:
    code, organiser, guest = await _night(session)
    game = (await session.game_for_two(organiser))["id"]
    await organiser.ok("set_guest", night=code, status="here")
    plan = (await organiser.ok("plan_tables", night=code, games=[game]))["tables"]
    planned = sorted(each for table in plan for each in table["guests"])
    require(planned == sorted(_view(organiser)["guests"]), f"The plan for two guests is {plan}.")
    require(not _view(organiser)["tables"], "Planning made a table.")
    tables = [{"game": game, "guests": planned}]
    await guest.refused("not_allowed", "set_tables", night=code, tables=tables)
    (table,) = (await organiser.ok("set_tables", night=code, tables=tables))["codes"]
    require(_view(organiser)["tables"][table]["invited"] == [0, 1], "Its guests are not invited.")
    await (await session.player()).refused("not_allowed", "watch", table=table)
    await guest.ok("join", table=table)
    require(guest.table.get("night") == code, "`table.night` is not the night's code.")
    for action, status in [("start", "playing"), ("end", "finished")]:
        await organiser.ok("run_table", night=code, table=table, action=action)
        await _until_it_shows(guest, table, status)
    exported = await organiser.ok("export_night", night=code, format="standings.csv")
    require(exported["filename"] and exported["text"], "The export is empty.")


async def _until_it_shows(guest: Probe, table: str, status: str) -> None:
    await guest.until(
        lambda: _view(guest)["tables"].get(table, {}).get("status") == status,
        f"The night does not show that its table is {status}.",
    )


async def _night(session: CheckSession) -> tuple[str, Probe, Probe]:
    organiser, guest = await session.player(), await session.player(name="Guest")
    code = (await organiser.ok("create_night", name="Conform"))["night"]
    for probe in (guest, organiser):
        own = (await probe.ok("attend", night=code))["guest"]
        require(own in _view(probe).get("guests", ()), "The view did not come before the `ok`.")
    return code, organiser, guest


def _view(probe: Probe) -> Message:
    view: Message = {}
    for push in probe.pushes:
        if push["type"] == "night":
            view = push["view"]
        elif push["type"] == "night_patch":
            view = patched(view, push["ops"])
    return view


CHECKS = {
    "nights": [
        guests_share_one_view_and_only_an_organiser_runs_it,
        a_plan_becomes_a_table_for_its_guests_alone,
    ]
}
