"""The client's own words, in English or Japanese. A game's words come from the server."""

import errno
import locale
import os
import re
import sys
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from tableside_protocol import Refused, TablesideError

Language = Literal["en", "ja"]

# One person sits at a terminal, so one language does for the process. The SDK alone never sets it.
_language: Language = "en"


def language() -> Language:
    return _language


def set_language(wanted: Language) -> None:
    global _language
    _language = wanted


def switch_language() -> None:
    set_language("ja" if _language == "en" else "en")


def locale_language() -> Language:
    """The first variable that is set decides, as POSIX has it."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not name:
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "ja" if re.match(r"ja(panese)?(?![a-z])", name.lower()) else "en"


@cache
def catalogue() -> dict[str, str]:
    return tomllib.loads(files("tableside_client").joinpath("ja.toml").read_text("utf-8"))


def tr(english: str, /, **fields: object) -> str:
    """Give it a literal, so that the tests can find it, and call it only when it is to be shown."""
    template = catalogue().get(english, english) if _language == "ja" else english
    return template.format(**fields)


def explain(error: TablesideError) -> str:
    """Word an error. A refusal that the server has not translated is told by its code."""
    if _language == "en" or not isinstance(error, Refused):
        return str(error)
    if _language in error.translations:
        return error.translations[_language]
    return {
        "bad_request": tr("That was not accepted. Check the name, the seats and the options."),
        "unauthorized": tr("The server does not know you, or the password is wrong."),
        "not_found": tr("There is no such table, game or code."),
        "table_full": tr("Every seat at this table is taken."),
        "stale_prompt": tr("The table changed first: your move was not made."),
        "illegal_move": tr("That move is not on offer."),
        "final_move": tr("That move could not be taken back."),
        "rate_limited": tr("Too many requests. Wait a moment."),
        "unavailable": tr("The server could not do that just now. Try again."),
        "wrong_password": tr("That is not this table's password."),
    }.get(error.code, tr("You can't do that now."))


def system_cause(error: BaseException) -> str:
    """Python gives the system's reasons in English, whatever the locale."""
    if _language == "ja" and isinstance(error, OSError):
        return {
            errno.ENOENT: tr("No such file or directory"),
            errno.EEXIST: tr("File exists"),
            errno.EACCES: tr("Permission denied"),
            errno.EISDIR: tr("Is a directory"),
            errno.ENOSPC: tr("No space left on device"),
        }.get(error.errno or 0, str(error.strerror or error))
    return str(getattr(error, "strerror", error))
