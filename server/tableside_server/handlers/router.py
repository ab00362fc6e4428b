"""Which function answers each request, and what comes before it: `once`, quotas and relaying."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from tableside_protocol import Refused, night_requests, requests
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.handlers import (
    arriving,
    catalogue,
    costs,
    devices,
    greeting,
    home,
    hosting,
    moderating,
    new_tables,
    night_tables,
    nights,
    notifying,
    playing,
    programs,
    proposing,
)
from tableside_server.handlers.history import history
from tableside_server.handlers.relaying import Handler, wherever
from tableside_server.handlers.services import Services
from tableside_server.players.receipts import FirstReply
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Done, Job, Outcome
from tableside_server.rooms.ownership import RemoteRoom
from tableside_server.rooms.room import Room
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage.commits import AlreadyDone
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tableside_server.tables.table import Table
from tableside_server.tasks import Tasks

AT_TABLE: dict[type[Request], Callable[[Viewer, Any, Table, Audience], Outcome]] = {
    requests.Move: playing.move,
    requests.Undo: playing.undo,
    requests.WaveOn: playing.wave_on,
    requests.Hint: playing.hint,
    requests.Standing: playing.standing,
    requests.Sync: playing.sync,
    requests.Chat: playing.chat,
    requests.Transfer: playing.transfer,
    requests.Leave: playing.leave,
    requests.Start: hosting.start,
    requests.FreeSeat: hosting.free_seat,
    requests.SeatBot: hosting.seat_bot,
    requests.Resize: hosting.resize,
    requests.SetClock: hosting.set_clock,
    requests.Pause: hosting.pause,
    requests.EndLesson: hosting.end_lesson,
    requests.End: hosting.end,
    requests.Resign: playing.resign,
    requests.SwapSeats: hosting.swap_seats,
    requests.SetTeam: hosting.set_team,
    requests.ShuffleSeats: hosting.shuffle_seats,
    requests.SetTable: moderating.set_table,
    requests.Spectators: moderating.spectators,
    requests.RemoveSpectator: moderating.remove_spectator,
}
OTHERS: dict[type[Request], Handler] = {
    requests.Hello: greeting.hello,
    requests.Join: arriving.join,
    requests.Watch: arriving.watch,
    requests.Claim: arriving.claim,
    requests.Detach: arriving.detach,
    requests.Decline: arriving.decline,
    requests.AddBot: programs.add_bot,
    requests.OfferBot: programs.offer_bot,
    requests.Propose: proposing.propose,
    requests.Vote: proposing.vote,
    requests.Create: new_tables.create,
    requests.Learn: new_tables.learn,
    requests.Rematch: new_tables.rematch,
    requests.History: history,
    requests.Games: catalogue.games,
    requests.Describe: catalogue.describe,
    requests.Tables: catalogue.tables,
    requests.Lobby: catalogue.lobby,
    requests.Seen: home.seen,
    requests.FollowMine: home.follow_mine,
    requests.LinkDevice: devices.link_device,
    requests.Devices: devices.devices,
    requests.SignOut: devices.sign_out,
    requests.MakeRecoveryKey: devices.make_recovery_key,
    requests.DeleteIdentity: devices.delete_identity,
    requests.Notifications: notifying.notifications,
    requests.Notify: notifying.notify,
    requests.NotifyDevice: notifying.notify_device,
    night_requests.CreateNight: nights.create_night,
    night_requests.Nights: nights.list_nights,
    night_requests.Attend: nights.attend,
    night_requests.UnfollowNight: nights.unfollow,
    night_requests.SetNight: nights.set_night,
    night_requests.SetGuest: nights.set_guest,
    night_requests.ExportNight: nights.export_night,
    night_requests.PlanTables: night_tables.plan_tables,
    night_requests.SetTables: night_tables.set_tables,
    night_requests.SeatGuest: night_tables.seat_guest,
    night_requests.RunTable: night_tables.run_table,
}
_ARRIVALS = (requests.Create, requests.Learn, requests.Rematch, requests.Join, requests.Claim)


class Router:
    def __init__(self, services: Services, tasks: Tasks) -> None:
        self._services = services
        self._tasks = tasks

    def start(self, viewer: Viewer, request: Request, done: Done, relayed: bool = False) -> None:
        """Carry out a request, and call `done` with the fields of its `ok`, or with an exception.

        A `relayed` one has been paid for at the node that it came from.
        """
        kind, room = type(request), viewer.place
        is_ready = not request.once and kind not in costs.METERED
        if is_ready and isinstance(room, Room) and (step := AT_TABLE.get(kind)):
            room.submit(Job(partial(step, viewer, request), done, viewer))
        elif kind is requests.Ping:  # Every browser sends one every few seconds.
            done({"time": self._services.clock.unix_ms()})
        else:
            self._tasks.spawn(self._prepare_and_run(viewer, request, done, relayed))

    async def _prepare_and_run(
        self, viewer: Viewer, request: Request, done: Done, relayed: bool
    ) -> None:
        result: Message | Exception
        try:
            result = await self._at_most_once(viewer, request, relayed)
        except Exception as error:
            result = error
        done(result)

    async def _at_most_once(self, viewer: Viewer, request: Request, relayed: bool) -> Message:
        if request.once and not (viewer.player and type(request) in requests.CHANGING):
            request = msgspec.structs.replace(request, once=None)
        if not request.once:
            return await self._run(viewer, request, relayed)
        find = partial(self._services.receipts.find, viewer.player, request.once)
        if first := await find():
            return await wherever(partial(_repeat, first), self._services, viewer, request)
        try:
            return await self._run(viewer, request, relayed)
        except (Refused, AlreadyDone):
            # The first may have been on its way, over a link that has since broken.
            try:
                first = await find()
            except StoreError as error:
                raise OutcomeUnknown(str(error)) from None
            if first is None:
                raise
        return await wherever(partial(_repeat, first), self._services, viewer, request)

    async def _run(self, viewer: Viewer, request: Request, relayed: bool) -> Message:
        handler = OTHERS.get(type(request), _at_table)
        if relayed:
            return await wherever(handler, self._services, viewer, request)
        async with costs.paid(self._services, viewer, request):
            return await wherever(handler, self._services, viewer, request)


async def _at_table(services: Services, viewer: Viewer, request: Request) -> Message:
    step = partial(AT_TABLE[type(request)], viewer, request)
    return await services.at_own_table(viewer, step, request)


async def _repeat(
    first: FirstReply, services: Services, viewer: Viewer, request: Request
) -> Message:
    """Give the first reply, and move this connection as the first request moved its own."""
    place, code = viewer.place, first.fields.get("table", first.table)
    if isinstance(request, _ARRIVALS):
        try:
            await arriving.go_back(services, viewer, code, first.fields["seat"])
        except Refused as refusal:
            if refusal.code == "unavailable":
                raise OutcomeUnknown(str(refusal)) from None
    elif isinstance(request, requests.Leave):
        if isinstance(place, RemoteRoom):
            raise place.elsewhere()
        if isinstance(place, Room) and place.code == code:
            viewer.get_up()
    table = {"table": code} if isinstance(request, requests.Rematch) else {}
    return table | first.fields
