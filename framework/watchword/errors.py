"""The two kinds of failure that reach a person: bad configuration, and a failed call."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

from .values import Json

Category = Literal[
    "validation_error",
    "permission_denied",
    "approval_required",
    "configuration_error",
    "auth_error",
    "api_error",
    "rate_limited",
    "network_error",
    "timeout",
    "response_too_large",
    "internal_error",
]


class ConfigError(Exception):
    """One line that names the setting or the place in a file. A command prints it and exits 1."""


class ToolError(Exception):
    """Fails a call. The message says what happened and what to do next; `data` goes in the envelope."""

    def __init__(
        self,
        message: str,
        category: Category = "validation_error",
        *,
        retryable: bool = False,
        status_code: int | None = None,
        data: Json = None,
        opening: str = "",
    ) -> None:
        super().__init__()
        self.opening, self.detail = opening, message
        """The message, in two parts: a drop-in command may word the opening as its predecessor did."""
        self.category: Category = category
        self.retryable = retryable
        self.status_code = status_code
        self.data = data

    @property
    def message(self) -> str:
        return self.opening + self.detail

    def __str__(self) -> str:
        return self.message


def did_you_mean(word: str, choices: Iterable[str], count: int = 1) -> str:
    """A sentence to append that offers the nearest choices, or nothing when none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word[:100].strip().casefold(), by_folded, n=count, cutoff=0.6)
    return f" Did you mean {' or '.join(repr(by_folded[name]) for name in nearest)}?" if nearest else ""
