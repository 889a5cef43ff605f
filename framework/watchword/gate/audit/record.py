"""What the trail is told."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

OUTCOMES = ("ok", "error", "denied", "sending", "cancelled", "dry-run")


@dataclass(slots=True)
class Record:
    """One event. The records of one call share a `call_id`; `arguments` are already masked."""

    caller: str
    tool: str = ""
    tenant: str | None = None
    tier: str = ""
    rule: str = ""
    outcome: str = "ok"
    duration_ms: float = 0.0
    arguments: Mapping[str, object] = field(default_factory=dict)
    call_id: str = ""
    fields: Mapping[str, object] = field(default_factory=dict)
    detail: str = ""
    action: str = "call"
    entity: str = "McpTool"
    at: float = field(default_factory=time.time)
    simulated: bool = False
    """Made under `--demo`, so that no real tenant saw it."""
