"""Reading `--public-url`."""

import re
import unicodedata
from urllib.parse import quote, urlsplit

from tableside_protocol import TablesideError

_USUAL_PORTS = {"http": 80, "https": 443}


def checked(typed: str) -> str:
    """Write the address as a browser would, ending in a slash."""
    text = unicodedata.normalize("NFKC", typed).strip()
    try:
        parts = urlsplit(text)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        is_sound = parts.scheme in _USUAL_PORTS and re.fullmatch(r"[\w.:-]+", host) and port != 0
    except ValueError:
        is_sound = False
    if not is_sound or re.search(r"[\s?#\\]", text) or "@" in parts.netloc:
        example = "such as https://example.org or https://example.org/games"
        raise TablesideError(f"--public-url takes the address that players open, {example}.")
    place = f"[{host}]" if ":" in host else host
    if port not in (None, _USUAL_PORTS[parts.scheme]):
        place += f":{port}"
    return f"{parts.scheme}://{place}{quote(parts.path.rstrip('/'), safe='/%')}/"


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
