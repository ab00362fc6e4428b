"""Addresses to give to other people and devices, as text and as a QR code."""

import io
import shutil

import segno
from rich.text import Text

from tableside_client import Client
from tableside_client.address import Address

ROWS_FOR_WORDS = 5
COLUMNS_FOR_WORDS = 30


def public_address(client: Client, address: Address) -> str:
    return (client.public_url or str(address)).rstrip("/")


def table_link(client: Client, address: Address, code: str) -> str:
    return f"{public_address(client, address)}/t/{code}"


def address_for_another_device(client: Client, address: Address) -> str:
    if address.is_this_machine and client.guest_url and not client.public_url:
        return client.guest_url.rstrip("/")
    return public_address(client, address)


def qr_code(link: str) -> Text | None:
    """Draw the link, or return None if the terminal has no room for that and some words."""
    drawn = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawn, compact=True, border=2)
    rows, size = drawn.getvalue().splitlines(), shutil.get_terminal_size()
    if len(rows) + ROWS_FOR_WORDS > size.lines or len(rows[0]) + COLUMNS_FOR_WORDS > size.columns:
        return None
    return Text("\n".join(rows), "bright_white on black", no_wrap=True)
