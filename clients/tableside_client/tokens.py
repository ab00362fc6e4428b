"""Saved tokens, by server and name, so that two terminals on one machine are two players."""

import hashlib
import os
import re

import platformdirs

from tableside_client.address import Address


class TokenFile:
    """One token a line. Lines are only ever added: one port may serve several data folders."""

    def __init__(self, address: Address, name: str) -> None:
        key = hashlib.sha256(f"{address.identity}\n{name}".encode(errors="replace")).hexdigest()
        self.path = platformdirs.user_data_path("tableside", appauthor=False) / "tokens" / key[:32]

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
