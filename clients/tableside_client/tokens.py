"""Saved tokens, by server and name, so that two terminals on one machine are two players."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

import platformdirs

from tableside_client.address import Address


class TokenFile:
    """One token a line. Lines are only ever added: one port may serve several data folders."""

    def __init__(self, address: Address, name: str) -> None:
        self.path = _path("tokens", f"{address.identity}\n{name}")

    def read(self) -> list[str]:
        """Return the saved tokens, newest first."""
        try:
            saved = self.path.read_text("ascii", errors="ignore")
        except OSError:
            return []
        # No one encoding fits a file that an editor saved as UTF-16 and `add` then added to.
        return re.findall(r"[!-~]{1,512}", saved.replace("\0", ""))[::-1]

    def add(self, token: str) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            # A newline first, in case an editor has dropped the last one.
            file.write(f"\n{token}\n")
            file.flush()
            os.fsync(descriptor)


class NameList:
    """Some of the names that have been used at one server. A run can do without the file."""

    def __init__(self, address: Address, folder: str) -> None:
        self._path = _path(folder, address.identity)

    def read(self) -> list[str]:
        try:
            return [*filter(None, self._path.read_text("utf-8-sig", errors="ignore").split("\n"))]
        except OSError:
            return []

    def add(self, name: str) -> None:
        if name not in self.read():
            with suppress(OSError):
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with self._path.open("a", encoding="utf-8", errors="replace") as file:
                    file.write(f"\n{name}\n")


def names_played(address: Address) -> NameList:
    """A token's file is named by a hash, so only this list says whose tokens there are."""
    return NameList(address, "names")


def names_offered_a_key(address: Address) -> NameList:
    return NameList(address, "key-offers")


def _path(folder: str, key: str) -> Path:
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
    return platformdirs.user_data_path("tableside", appauthor=False) / folder / digest[:32]
