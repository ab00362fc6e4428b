"""A server's address, in any form that a person would type."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from tableside_client.language import tr
from tableside_protocol import TablesideError
from tableside_protocol.typed import normalised

DEFAULT_PORT = 8765
_SCHEME_PORTS = {"ws": 80, "http": 80, "wss": 443, "https": 443}
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}


@dataclass(frozen=True)
class Address:
    secure: bool
    host: str
    port: int
    prefix: str = ""
    """A reverse proxy puts this path in front of the server's own."""
    table: str | None = None
    """This is the code in a table's link."""

    @classmethod
    def parse(cls, typed: str) -> "Address":
        text = normalised(typed).strip()
        if "://" not in text and "[" not in text and text.count(":") > 1:
            text = f"[{text}]"
        try:
            parts = urlsplit(text if "://" in text else f"//{text}")
            host, port = parts.hostname, parts.port
            if not host or " " in host or parts.scheme not in ("", *_SCHEME_PORTS):
                raise ValueError
            host.encode("idna")
        except ValueError:
            raise TablesideError(
                tr(
                    "{typed} is not an address. Write host, host:port or https://host.",
                    typed=repr(typed),
                )
            ) from None

        path = parts.path.rstrip("/")
        prefix, linked, code = path.rpartition("/t/")
        return cls(
            secure=parts.scheme in ("wss", "https"),
            host=host,
            port=port or _SCHEME_PORTS.get(parts.scheme, DEFAULT_PORT),
            prefix=prefix if linked else path.removesuffix("/ws"),
            table=code if linked else parts.fragment.partition("/")[0] or None,
        )

    @property
    def websocket(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self._location}/ws"

    @property
    def is_this_machine(self) -> bool:
        return self.host in _THIS_MACHINE

    @property
    def identity(self) -> str:
        """Return a string that is the same for each way of writing one server's address."""
        host = "localhost" if self.is_this_machine else self.host
        return f"{'wss' if self.secure else 'ws'}://{host}:{self.port}{self.prefix}"

    def link(self, table: str) -> str:
        return f"{self}/t/{table}"

    def __str__(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self._location}"

    @property
    def _location(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}{self.prefix}"
