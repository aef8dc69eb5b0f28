"""How a script fails, and how a failure gets its position."""

from __future__ import annotations

from afford.errors import AffordError, Where

_LONGEST_MESSAGE = 400


class ScriptError(Exception):
    """A script failed as it ran. `sort` is CPython's name for the exception, or "Budget"."""

    def __init__(self, message: str, where: Where, sort: str) -> None:
        super().__init__(message, where, sort)
        self.message = message
        self.where = where
        self.sort = sort

    def __str__(self) -> str:
        return f"{self.where}: {self.message}"


class Exhausted(AffordError):
    """A limit was reached."""


class HostFailure(Exception):
    """Carries a host function's own exception out, so that it is not blamed on the script."""

    def __init__(self, error: Exception) -> None:
        self.error = error


FAILURES = (
    AffordError,
    ArithmeticError,
    AttributeError,
    LookupError,
    MemoryError,
    RuntimeError,
    TypeError,
    ValueError,
)
"""What an operation on a script's values may raise."""


def located(error: Exception, where: Where) -> ScriptError:
    if isinstance(error, AffordError):
        sort = "Budget" if isinstance(error, Exhausted) else "AffordError"
        return ScriptError(error.message, where, sort)
    if isinstance(error, RecursionError):
        return ScriptError("calls nest beyond the limit of Python's stack", where, "Budget")
    if isinstance(error, MemoryError):
        return ScriptError("the script reached the limit of the machine's memory", where, "Budget")
    message = str(error.args[-1]) if error.args else type(error).__name__
    return ScriptError(shortened(message), where, type(error).__name__)


def shortened(text: str, longest: int = _LONGEST_MESSAGE) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."
