"""Whom a connection comes from, and whether there is room for it."""

from collections import Counter
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address

import structlog

from tableside_protocol import Refused
from tableside_server.limits.token_buckets import Quota
from tableside_server.settings import Settings
from tableside_server.timers import Clock

log = structlog.get_logger()
WARNING_SECONDS = 60

THIS_MACHINE = ("127.0.0.1", f"{bytes(8).hex()}/64")
"""These are the origins of connections over loopback."""


class Admission:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        limits = settings.limits
        self._handshakes = Quota(limits.handshakes, "new connections from your address", clock)
        self._settings = settings
        self._clock = clock
        self._connections = Counter[str]()
        self._warned_at = -float("inf")

    def check_room(self, connections: int) -> None:
        most = self._settings.max_connections
        if connections > most:
            if self._clock.seconds() - self._warned_at >= WARNING_SECONDS:
                self._warned_at = self._clock.seconds()
                log.warning("the server is full, and turns connections away", limit=most)
            raise Refused("unavailable", f"This server is full, at {most} connections.")

    def enter(self, address: str) -> None:
        """Count a connection. Unless this raises, `leave` must follow."""
        self._handshakes.spend(address)
        most = self._settings.limits.connections
        if self._connections[address] >= most:
            message = f"Your address has {most} connections open, which is the limit."
            raise Refused("rate_limited", message, retry_after=1000)
        self._connections[address] += 1

    def count_request(self, address: str) -> None:
        """Count a further HTTP request on a connection that was kept alive."""
        self._handshakes.spend(address)

    def leave(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def is_proxy(self, address: str) -> bool:
        proxies = self._settings.trusted_proxies
        return bool(proxies and (ip := _parsed(address)) and any(ip in net for net in proxies))

    def origin(self, peer: str, forwarded_for: Iterable[str] = ()) -> str:
        """Find the address that counts. Each hop is believed only if a named proxy added it."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        while hops and self.is_proxy(peer) and _parsed(hops[-1]):
            peer = hops.pop()
        ip = _parsed(peer)
        # One household has a whole /64 to choose from.
        return f"{ip.packed[:8].hex()}/64" if ip and ip.version == 6 else str(ip or peer)


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(address)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip
