"""The caller of a tool, as a transport identified them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self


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
    other_ids: tuple[str, ...] = ()
    """More of the provider's ids for this person. They can block and count, but never grant."""
    signed_in_at: float | None = field(default=None, compare=False)
    """When a person signed in to the admin page through the provider."""
    is_current: Callable[[], Awaitable[bool]] | None = field(default=None, compare=False, repr=False)
    """Whether the credential still holds. It is asked again before each attempt at a change."""

    @property
    def key(self) -> str:
        """Owns page links and limits. Taking another's name at the provider does not give their key."""
        return self.name if self.subject is None else f"\N{UNIT SEPARATOR}{self.subject}"

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "is_current"}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values: Any = {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}
        return cls(**values)
