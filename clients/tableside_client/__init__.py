"""The client SDK. The names below are its whole public surface; `docs/sdk.md` describes them."""

from tableside_client.client import Client
from tableside_client.errors import ConnectionLost, SignedOut
from tableside_client.following import Update
from tableside_client.staying_online import stay_online
from tableside_protocol import Refused, TablesideError, Texts

__all__ = [
    "Client",
    "ConnectionLost",
    "Refused",
    "SignedOut",
    "TablesideError",
    "Texts",
    "Update",
    "stay_online",
]
