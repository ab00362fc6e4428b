"""Being found on the local network. Nothing here runs unless the host passes `--lan`."""

import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from ipaddress import IPv4Address, ip_network

import ifaddr
import structlog
from zeroconf import Error as ZeroconfError
from zeroconf import IPVersion, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from tableside_protocol.discovery import SERVICE_TYPE

log = structlog.get_logger()

# Adapters of containers, virtual machines and VPNs, which guests in the room can't reach.
_VIRTUAL_PREFIXES = (
    *("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "flannel", "vmnet", "vbox"),
    *("tun", "tap", "utun", "wg", "ppp", "zt", "ipsec", "awdl", "llw", "bridge", "nordlynx"),
)
_VIRTUAL_WORDS = (
    *("vpn", "tailscale", "wireguard", "zerotier", "hamachi", "tunnel", "anyconnect"),
    *("virtualbox", "vmware", "hyper-v", "wsl", "docker"),
)
_CARRIER_GRADE = ip_network("100.64.0.0/10")
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def guest_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """List the addresses for guests, likeliest first, judged from the list of adapters alone."""
    found = [
        IPv4Address(entry.ip)
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for entry in adapter.ips
        if isinstance(entry.ip, str) and not _is_virtual(adapter.nice_name, entry.network_prefix)
    ]
    usable = [ip for ip in found if not ip.is_loopback and ip not in _CARRIER_GRADE]

    def rank(address: IPv4Address) -> tuple[bool, list[bool]]:
        return address.is_link_local, [address not in network for network in _HOME_NETWORKS]

    return [str(address) for address in sorted(usable, key=rank)]


def _is_virtual(name: str, prefix_length: int) -> bool:
    name = name.lower()
    alone_on_its_network = prefix_length == 32
    by_name = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
    return alone_on_its_network or by_name


@asynccontextmanager
async def announced(addresses: list[str], port: int) -> AsyncIterator[None]:
    """Announce the server by mDNS, on the networks of those addresses only."""
    machine = socket.gethostname().partition(".")[0][:30] or "tableside"
    service = ServiceInfo(
        SERVICE_TYPE,
        f"Tableside on {machine}.{SERVICE_TYPE}",
        port=port,
        parsed_addresses=addresses,
        server=f"tableside-{addresses[0].replace('.', '-')}.local.",
    )
    zeroconf = None
    try:
        try:
            zeroconf = AsyncZeroconf(interfaces=addresses, ip_version=IPVersion.V4Only)
            await zeroconf.async_register_service(service, allow_name_change=True)
        except (OSError, ZeroconfError) as error:
            log.warning("mDNS is unavailable, so guests must type the address", cause=str(error))
        yield
    finally:
        if zeroconf:
            await zeroconf.async_close()
