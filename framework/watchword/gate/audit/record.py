"""The audit record, and its encoding as columns."""

import hashlib
import json
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

OUTCOMES = ("ok", "error", "denied", "sending", "cancelled", "dry-run", "waiting")
MAX_ARGUMENT_CHARACTERS = 64_000
MAX_TEXT_CHARACTERS = 2_000
# Anybody with a token can be denied, as often as they like, so those records are kept small.
MAX_DENIED_ARGUMENT_CHARACTERS = 1_000
MAX_DENIED_NAME_CHARACTERS = 200

to_json = json.JSONEncoder(separators=(",", ":"), default=str).encode


@dataclass(slots=True)
class Record:
    """One event. The records of one call share a `call_id`. Secrets are masked before they get here."""

    caller: str
    tool: str = ""
    tenant: str | None = None
    tier: str = ""
    rule: str = ""
    outcome: str = "ok"
    duration_ms: float = 0.0
    arguments: Mapping[str, object] = field(default_factory=dict)
    """Long values are stored as their start, length and hash."""
    call_id: str = ""
    detail: str = ""
    action: str = "call"
    entity: str = "McpTool"
    at: float = field(default_factory=time.time)
    simulated: bool = False
    """Made under `--demo`, so that no real tenant saw it."""
    fields: Mapping[str, object] = field(default_factory=dict)
    """Further fields, as JSON values. They are signed like the rest, and never cut."""


class Entry(NamedTuple):
    """A record as it is stored: a row of `audit_records`, in the table's order."""

    seq: int
    time: str
    action: str
    entity: str
    caller: str
    tool: str
    tenant: str | None
    tier: str
    rule: str
    outcome: str
    duration_ms: float
    arguments: str
    detail: str
    call_id: str
    scheme: str
    previous: str
    hash: str
    fields: str | None = None

    def further_fields(self) -> dict[str, Any]:
        parsed = {} if self.fields is None else _from_json(self.fields)
        is_sound = isinstance(parsed, dict) and parsed.keys().isdisjoint(self._fields)
        return parsed if is_sound else {"fields": self.fields}

    def brief(self) -> "Entry":
        """For a list: without the further fields, and with a denial's `reason` in place of its message."""
        reason = self.further_fields().get("reason") if self.outcome == "denied" else None
        return self._replace(detail=str(reason or self.detail), fields=None)

    def targets(self) -> list[dict[str, Any]]:
        targets = self.further_fields().get("targets")
        return [each for each in targets if isinstance(each, dict)] if isinstance(targets, list) else []

    def well_typed(self) -> "Entry":
        """For showing, never for verifying. SQLite lets whoever edits a record put any type in any column."""
        if bytes not in map(type, self) and isinstance(self.seq, int) and _is_duration(self.duration_ms):
            return self
        texts: dict[str, Any] = {name: repr(v) for name, v in self._asdict().items() if isinstance(v, bytes)}
        seq, duration = self.seq if isinstance(self.seq, int) else 0, self.duration_ms
        return self._replace(**texts)._replace(seq=seq, duration_ms=duration if _is_duration(duration) else 0)

    def as_json(self) -> dict[str, Any]:
        columns = dict(zip(COLUMNS, self, strict=False))
        return columns | {"arguments": _from_json(self.arguments)} | self.further_fields()


COLUMNS = Entry._fields[:-1]
"""The names that every record has."""


def encode(record: Record) -> Entry:
    """The record's row, still without its place in the chain. Raises ValueError for unusable `fields`."""
    denied = record.outcome == "denied"
    name_limit = MAX_DENIED_NAME_CHARACTERS if denied else MAX_TEXT_CHARACTERS
    return Entry(
        seq=0,
        time=timestamp(datetime.fromtimestamp(record.at, UTC)),
        action=record.action,
        entity=record.entity,
        caller=storable(record.caller),
        tool=storable(record.tool, name_limit),
        tenant=record.tenant and storable(record.tenant, name_limit),
        tier=record.tier or "",
        rule=storable(record.rule or ""),
        outcome=record.outcome,
        duration_ms=round(float(record.duration_ms), 3),
        arguments=_arguments(record, MAX_DENIED_ARGUMENT_CHARACTERS if denied else MAX_ARGUMENT_CHARACTERS),
        detail=storable(_detail(record)),
        call_id=storable(str(record.call_id)),
        scheme="",
        previous="",
        hash="",
        fields=_fields(record.fields) if record.fields else None,
    )


def _is_duration(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def timestamp(moment: datetime) -> str:
    """UTC in a fixed width, so that times sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def storable(text: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    """Text that both databases take, so that one odd name cannot fail a whole batch."""
    if len(text) > limit:
        text = f"{text[:limit]}… ({len(text)} characters)"
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


def _detail(record: Record) -> str:
    detail = record.detail
    for remark, applies in (
        ("policy bypassed", record.rule == "superadmin"),
        ("simulated", record.simulated),
    ):
        if applies:
            detail = f"{detail} ({remark})" if detail else remark
    return detail


def _fields(fields: Mapping[str, object]) -> str:
    if taken := sorted(fields.keys() & Entry._fields):
        raise ValueError(f"every record already has {', '.join(taken)}")
    try:
        return to_json(dict(fields))
    except (TypeError, RecursionError) as error:
        raise ValueError(f"its fields cannot be written as JSON ({type(error).__name__})") from None


def _arguments(record: Record, limit: int) -> str:
    try:
        text = to_json(record.arguments)
        if len(text) <= limit:
            return text
        # Value by value, so that one long argument cannot push the others off the record.
        share = limit // len(record.arguments)
        kept = to_json({name: _within(share, value) for name, value in record.arguments.items()})
        return kept if len(kept) <= limit * 1.5 else to_json(_within(limit, record.arguments))
    except (TypeError, ValueError, RecursionError) as error:
        return to_json({"unrecordable": type(error).__name__})


def _within(limit: int, value: object) -> object:
    text = to_json(value)
    if len(text) <= limit:
        return value
    digest = hashlib.sha256(text.encode()).hexdigest()
    # Half, since escaping it again can double it.
    return {"cut": True, "characters": len(text), "sha256": digest, "start": text[: limit // 2]}


_decode = json.JSONDecoder(parse_constant=str).decode


def _from_json(text: str) -> Any:
    try:
        return _decode(text)
    except (TypeError, ValueError, RecursionError):  # A damaged record must still be listed.
        return text
