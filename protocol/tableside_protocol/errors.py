"""The root of every error that Tableside raises on purpose."""

from typing import Any, Literal

ErrorCode = Literal[
    "bad_request",
    "unauthorized",
    "not_found",
    "table_full",
    "not_allowed",
    "stale_prompt",
    "illegal_move",
    "final_move",
    "rate_limited",
    "unavailable",
    "wrong_password",
]


class TablesideError(Exception):
    """Its message is one line, written for a person."""


class Refused(TablesideError):
    """A request got an `error` reply, and so changed nothing."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        retry_after: int | None = None,
        translations: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.retry_after = retry_after
        self.translations = translations or {}

    def reply(self, request_id: int | None) -> dict[str, Any]:
        reply = {"type": "error", "id": request_id, "code": self.code, "message": str(self)}
        return reply if self.retry_after is None else reply | {"retry_after": self.retry_after}


class BadPatch(TablesideError):
    """An op does not fit the view. The cure is a fresh snapshot."""
