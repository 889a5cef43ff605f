"""What a request acts on."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...values import Json

DIRECTORY_FACTS = ("domain_controller", "tier0")
"""The facts that can be unknown."""

_MOST_NAMED = 25


@dataclass(frozen=True)
class Target:
    kind: str
    """`host`; `record`, for a change that reaches no machine and grants nothing; or a manifest's own word."""
    id: str
    name: str = ""
    type: str = ""
    os: str = ""
    site: str = ""
    group: str = ""
    tags: tuple[str, ...] = ()
    domain_controller: bool | None = False
    tier0: bool | None = False

    def as_json(self) -> dict[str, Json]:
        return vars(self) | {"tags": list(self.tags)}

    def brief(self) -> dict[str, str]:
        """For the audit record."""
        return {"kind": self.kind, "id": self.id, "name": self.name}

    def __str__(self) -> str:
        return f"{self.name[:100]} ({self.id})" if self.name not in ("", self.id) else self.id


def name_targets(targets: Sequence[Target] | None) -> str:
    """For a message. None stands for an unbounded request."""
    if targets is None:
        return "targets that cannot be listed"
    more = f" and {len(targets) - _MOST_NAMED} more" if len(targets) > _MOST_NAMED else ""
    return (", ".join(map(str, targets[:_MOST_NAMED])) or "no targets") + more
