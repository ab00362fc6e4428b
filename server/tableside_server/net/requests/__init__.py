"""What each request does. A handler returns the fields of its `ok`."""

from collections.abc import Awaitable

from tableside_protocol import requests
from tableside_protocol.values import Message
from tableside_server.net.guest import Guest
from tableside_server.net.requests import arriving, catalogue, hosting, playing
from tableside_server.net.requests.relaying import Handler, wherever

HANDLERS: dict[type[requests.Request], Handler] = {
    requests.Hello: arriving.hello,
    requests.Ping: catalogue.ping,
    requests.Games: catalogue.games,
    requests.Describe: catalogue.describe,
    requests.Tables: catalogue.tables,
    requests.Lobby: catalogue.lobby,
    requests.Create: arriving.create,
    requests.Learn: arriving.learn,
    requests.Join: arriving.join,
    requests.Watch: arriving.watch,
    requests.Leave: arriving.leave,
    requests.Detach: arriving.detach,
    requests.Rematch: arriving.rematch,
    requests.Transfer: arriving.transfer,
    requests.Claim: arriving.claim,
    requests.Move: playing.move,
    requests.Undo: playing.undo,
    requests.WaveOn: playing.wave_on,
    requests.Hint: playing.hint,
    requests.Standing: playing.standing,
    requests.Sync: playing.sync,
    requests.Chat: playing.chat,
    requests.History: playing.history,
    requests.AddBot: hosting.add_bot,
    requests.Start: hosting.start,
    requests.FreeSeat: hosting.free_seat,
    requests.SeatBot: hosting.seat_bot,
    requests.Resize: hosting.resize,
    requests.SetClock: hosting.set_clock,
    requests.Pause: hosting.pause,
    requests.EndLesson: hosting.end_lesson,
    requests.End: hosting.end,
}


def carry_out(guest: Guest, request: requests.Request) -> Awaitable[Message]:
    return wherever(HANDLERS[type(request)], guest, request)
