"""The caller of a tool, as a transport identified them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Principal:
    name: str
    authenticated_by: Literal["process", "token", "oidc", "anonymous"] = "process"
    """`process` is whoever started the command, and so is self-asserted."""
    groups: tuple[str, ...] = ()
    """Groups that came with the sign-in. The policy's `members` can add more."""
    subject: str | None = None
    """The `sub` of somebody whom the identity provider vouches for."""
    name_is_subject: bool = False
    """The name is the `sub` claim, and not one that the person may be able to edit."""
    is_current: Callable[[], Awaitable[bool]] | None = field(default=None, compare=False, repr=False)
    """Whether the credential still holds. It is asked again before each attempt at a change."""
