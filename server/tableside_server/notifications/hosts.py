"""Which URLs the server may send to. They are parsed by yarl, as aiohttp does when it sends."""

import re
import unicodedata
from collections.abc import Iterable
from ipaddress import ip_address
from typing import NamedTuple

from yarl import URL

from tableside_protocol import Refused, TablesideError

DISCORD = ("discord.com", "discordapp.com", "canary.discord.com", "ptb.discord.com")
SLACK = "hooks.slack.com"
USUAL_HOSTS = (
    *DISCORD,
    SLACK,
    "ntfy.sh",
    # The push services of Chrome, Firefox, Safari and Edge.
    "fcm.googleapis.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)

_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)


class AllowedHost(NamedTuple):
    name: str
    """With a leading `*.`, it stands for every name under the rest."""
    port: int | None
    """Without one, only the scheme's usual port is allowed."""

    def __str__(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return name if self.port is None else f"{name}:{self.port}"

    def allows(self, url: URL) -> bool:
        host = url.raw_host or ""
        named = host.endswith(self.name[1:]) if self.name.startswith("*.") else host == self.name
        return named and (url.is_default_port() if self.port is None else url.port == self.port)


class Destination(NamedTuple):
    url: URL
    host: str
    """This is the entry of the list that allows it."""


class AllowedHosts:
    def __init__(self, typed: Iterable[str]) -> None:
        self._hosts = list(dict.fromkeys(map(allowed_host, typed)))
        self.names = [str(host) for host in self._hosts]

    def check(self, typed: str) -> Destination:
        """Give the URL to send to, or refuse it. A refusal quotes none of it, as it is a secret."""
        text = _tidy(typed)
        text = text if _SCHEME.match(text) else f"https://{text}"
        url = _parsed(text)
        if url is None:
            raise Refused("bad_request", "That is not a URL. Paste the whole of it.")
        host = next((host for host in self._hosts if host.allows(url)), None)
        if host is None:
            raise Refused("not_allowed", "This server does not send notifications to that host.")
        if url.raw_user is not None or url.raw_password is not None:
            raise Refused("not_allowed", "That URL can't have a user name or password in it.")
        if url.scheme != "https" and not (url.scheme == "http" and _is_loopback(host.name)):
            raise Refused("not_allowed", "That URL must begin with https://.")
        # A token or a signature may depend on its exact escapes, which yarl would rewrite.
        given = URL(text, encoded=True) if text.isascii() else url
        path, query = given.raw_path, given.raw_query_string
        authority = url.host_port_subcomponent or ""
        exact = URL.build(
            scheme=url.scheme, authority=authority, path=path, query_string=query, encoded=True
        )
        return Destination(exact, str(host))


def allowed_host(typed: str) -> AllowedHost:
    """Read the value of one `--notify-host`."""
    text = _tidy(typed)
    rest = text.removeprefix("*.")
    url = None if re.search(r"[/@?#]", rest) else _parsed(f"//{rest}")
    if not (url and url.raw_host) or url.explicit_port == 0:
        # What was typed may be a whole webhook, which is not for the log.
        example = "such as ntfy.example.org, 127.0.0.1:8080 or [::1]:8080"
        raise TablesideError(f"--notify-host takes a host with no scheme or path, {example}.")
    return AllowedHost(text.removesuffix(rest) + url.raw_host, url.explicit_port)


def _tidy(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()


def _parsed(text: str) -> URL | None:
    """Parse a URL, with its host in the one form that is both compared and sent to."""
    if re.search(r"[\s\\]", text) or not text.isprintable():
        return None
    try:
        url = URL(text)
        if not url.raw_host:
            return url if url.scheme not in ("", "http", "https") else None
        host = url.raw_host.removesuffix(".")
        is_sound = _NAME.fullmatch(host) or ip_address(host)
        return url.with_host(host) if is_sound else None
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
