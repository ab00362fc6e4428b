"""Whose chat a player hides. It is kept by name, for every server: a `who` never repeats."""

import hashlib
from contextlib import suppress

import platformdirs


class Mutes:
    """The file has a line for each `who`. A run can do without it."""

    def __init__(self, name: str) -> None:
        key = hashlib.sha256(name.encode(errors="replace")).hexdigest()
        self._path = platformdirs.user_data_path("tableside", appauthor=False) / "mutes" / key[:32]
        self._muted: set[str] = set()
        with suppress(OSError):
            self._muted = set(self._path.read_text("utf-8", errors="ignore").splitlines())

    def __contains__(self, who: object) -> bool:
        return who in self._muted

    def switch(self, who: str) -> None:
        self._muted ^= {who}
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.write_text("\n".join(sorted(self._muted)), "utf-8", errors="replace")
