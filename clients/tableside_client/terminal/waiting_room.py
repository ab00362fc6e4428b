"""Starting a full table, and keeping a seat at one while its player takes a lesson."""

from collections.abc import Callable
from contextlib import suppress

from tableside_client import Client, TablesideError
from tableside_client.boards import Scene
from tableside_client.language import explain, tr
from tableside_client.terminal.home import Home
from tableside_client.terminal.pictures import absent, why_detached
from tableside_client.terminal.teams import members
from tableside_client.terminal.ui import UI, UserCancelled


def is_ready_to_start(client: Client, home: Home, sides_are_settled: bool = False) -> bool:
    """Say whether this is the host's client, and should now start the game by itself.

    A game in teams waits for the host's word, or the last to come could never choose a side.
    """
    if client.view is None:
        return False
    scene, connected = Scene(client.view, {}, None), client.connected
    table = scene.table
    full = None not in table["seats"] and len(connected) == len(table["seats"])
    mine = table["status"] == "open" and scene.you == table["host"]
    waits = table.get("invited") or table["code"] in home.held_starts
    waits = waits or (members(scene) and not sides_are_settled)
    return mine and full and not waits and not absent(scene, connected)


async def ask_to_start_without(ui: UI, names: str, with_bots: bool = True) -> None:
    go_on = tr("Start, and let bots play until they come") if with_bots else tr("Start now")
    if not await ui.pick(tr("No answer yet from {names}.", names=names), [tr("Wait"), go_on]):
        raise UserCancelled


async def keep_seat(client: Client, home: Home, alert: Callable[[str], None]) -> None:
    """Follow the table that a learner is waiting at, until there is something to tell them."""
    try:
        async for update in client.updates():
            if update.view is None:
                return alert(why_detached(update.reason))
            if update.view["table"]["status"] != "open":
                return alert(tr("Your real game has started! Leave the lesson to play: q"))
            if update.kind != "chat" and is_ready_to_start(client, home):
                with suppress(TablesideError):  # The next update says why.
                    await client.start()
    except TablesideError as error:
        alert(explain(error))
