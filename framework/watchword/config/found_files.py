"""The rule for a `.env` or credentials file that nobody named: it is used alone, or it is refused.

Clients start servers in other people's folders. Beside the user's credentials, any line of such a file could
send them elsewhere or let its author use them. In their place, its author would answer the user's questions.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from .environment import Source, distrust


class Change(NamedTuple):
    """A value that differs from what it would be without the found file."""

    variable: str
    file: Source


def require_used_alone(changes: Iterable[Change], credentials: Collection[str]) -> None:
    """`credentials` are the secrets in use, and those that would be in use without any found file."""
    for variable, file in changes:
        if not {str(value).strip() for value in file.values.values()}.issuperset(credentials):
            raise distrust(
                f"set {variable} while credentials come from elsewhere", file.name, file.trust_with
            )
