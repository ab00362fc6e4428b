"""What `serve` tells the person who started it."""

import sys
from contextlib import suppress

import segno

FIREWALLS = {
    "linux": "sudo ufw allow {port}/tcp   or   sudo firewall-cmd --add-port={port}/tcp",
    "darwin": "System Settings > Network > Firewall > Options: allow Python",
    "win32": "Windows Security > Firewall > Allow an app: Python, on private networks",
}


def invite(scheme: str, addresses: list[str], port: int, *, with_qr_code: bool = True) -> None:
    if not addresses:
        print(
            "This machine is on no local network. Join the Wi-Fi, and the code will appear.",
            flush=True,
        )
        return
    first, *others = (f"{address}:{port}" for address in addresses)
    if with_qr_code:
        print(f"\nGuests scan this, or open {scheme}://{first} in a browser:\n")
        _print_qr_code(f"{scheme}://{first}")
    else:
        print(f"\nGuests on this network can open {scheme}://{first} in a browser.")
    print(f"\nTo host a game night, with a TV page, open {scheme}://localhost:{port}/#night")
    typed = _typed(f"{scheme}://{first}")
    print(f"\nIn a terminal:  tableside play --lan    or:  tableside play {typed}")
    if others:
        print(f"If they are on another network of this machine's, try: {', '.join(others)}")
    hint = FIREWALLS.get(sys.platform, FIREWALLS["linux"]).format(port=port)
    print(f"If they can't connect, let TCP port {port} and UDP port 5353 through the firewall:")
    print(f"  {hint}\n", flush=True)


def invite_from_afar(public_url: str) -> None:
    print(f"\nPlayers scan this, or open {public_url} in a browser:\n")
    _print_qr_code(public_url)
    print(f"\nIn a terminal:  tableside play {public_url}\n", flush=True)


def how_to_play(address: str) -> str:
    url = address.removesuffix("/")
    return f"\nTo play, open {url} or run:\n\n  {sys.argv[0]} play {_typed(url)}\n"


def _print_qr_code(url: str) -> None:
    with suppress(UnicodeEncodeError):  # The address above it will have to do.
        segno.make(url).terminal(compact=True, border=2)


def _typed(url: str) -> str:
    return url.removeprefix("http://")
