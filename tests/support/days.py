"""Letting days pass on the fake clock, without the server taking them for an outage."""

from tableside_server import settings
from tableside_server.rooms import outages

HOUR, DAY = 3600, 24 * 3600


def beat_hourly(monkeypatch):
    """Call this before the server starts. Its seconds would otherwise take minutes to tick by."""
    monkeypatch.setattr(settings, "PULSE_MS", 1000 * HOUR)
    monkeypatch.setattr(outages, "TICK_SECONDS", HOUR / 2)
    monkeypatch.setattr(outages, "STALL_SECONDS", 2 * HOUR)


async def pass_hours(hours, *nodes):
    """Nobody should be connected, since nobody answers pings meanwhile."""
    for _ in range(hours):
        for node in nodes:
            await node.settle()
            node.clock.advance(HOUR)
        for node in nodes:
            await node.settle()
