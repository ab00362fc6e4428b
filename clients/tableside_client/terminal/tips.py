"""Which tips a player has had, and whether they want any. It is kept by name, for every server."""

import hashlib
from contextlib import suppress

import platformdirs

from tableside_protocol.values import Message

OFF = "off"


class Tips:
    """The file has a line for each tip that has been given. A run can do without it."""

    def __init__(self, name: str) -> None:
        key = hashlib.sha256(name.encode(errors="replace")).hexdigest()
        self._path = platformdirs.user_data_path("tableside", appauthor=False) / "tips" / key[:32]
        self._lines: set[str] = set()
        with suppress(OSError):
            self._lines = set(self._path.read_text("utf-8", errors="ignore").splitlines())

    @property
    def are_on(self) -> bool:
        return OFF not in self._lines

    def switch(self) -> None:
        self._lines ^= {OFF}
        self._save()

    def take(self, game: str, prompt_key: str) -> bool:
        """Say whether this tip is due, and count it as given."""
        line = f"{game} {prompt_key}"
        if not self.are_on or line in self._lines:
            return False
        self._lines.add(line)
        self._save()
        return True

    def _save(self) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.write_text("\n".join(sorted(self._lines)), "utf-8")


def tips_for(view: Message) -> Tips | None:
    you = view["you"]
    return None if you is None else Tips(view["table"]["seats"][you]["name"])
