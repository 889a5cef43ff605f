"""Records as they are stored: each sealed together with the hash of the one before."""

import hashlib
import hmac
import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pypika_tortoise.enums import Order
from pypika_tortoise.queries import Query, Table

from ...errors import ConfigError
from ...storage.database import Database
from .record import Record

RECORDS = Table("audit_records")
GENESIS = "0" * 64
SIGNED, UNSIGNED = "v1-hmac-sha256", "v1-sha256"
MAX_ARGUMENT_CHARACTERS = 64_000
MAX_TEXT_CHARACTERS = 2_000
_RECORDS_TRIED_WITH_A_KEY = 10


class WrongKey(ConfigError):
    """The trail is signed, and not with this process's key."""


class Entry(NamedTuple):
    """A row of `audit_records`."""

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

    @property
    def gist(self) -> str:
        """The detail, without the advice that a blocked caller was given."""
        reason = re.search(r" Reason: (.*)\. An administrator", self.detail)
        return reason[1] if reason and self.outcome == "denied" else self.detail

    def as_json(self) -> dict[str, Any]:
        try:
            arguments = json.loads(self.arguments, parse_constant=str)
        except (ValueError, RecursionError):  # A damaged record must still be listed.
            arguments = self.arguments
        return self._asdict() | {"arguments": arguments}


def seal(fields: Sequence[object], key: str | None) -> str:
    """The hash of an entry's other fields."""
    message = json.dumps(fields, separators=(",", ":"), default=repr).encode()
    if key:
        return hmac.new(key.encode(errors="surrogateescape"), message, "sha256").hexdigest()
    return hashlib.sha256(message).hexdigest()


def timestamp(moment: datetime) -> str:
    """UTC in a fixed width, so that times sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def head(database: Database) -> tuple[int, str]:
    """The newest entry's number and hash."""
    newest = Query.from_(RECORDS).select("seq", "hash").orderby("seq", order=Order.desc).limit(1)
    seq, digest = next(iter(database.run(newest)), (0, GENESIS))
    return seq, digest


def check_key(database: Database, key: str | None) -> None:
    """One record added without the trail's own key would fail every later `verify`."""
    newest = Query.from_(RECORDS).select(*Entry._fields).orderby("seq", order=Order.desc)
    # Looking further back tells an edited record, after which recording must go on, from another key.
    for count in (1, _RECORDS_TRIED_WITH_A_KEY):
        entries = [Entry(*row) for row in database.run(newest.limit(count))]
        if not entries or entries[0].scheme != SIGNED:
            return
        if key and any(entry.hash == seal(entry[:-1], key) for entry in entries):
            return
    fault = " with another AUDIT_SIGNING_KEY" if key else ", but AUDIT_SIGNING_KEY is not set"
    raise WrongKey(
        f"The audit trail in {database.url.path or 'PostgreSQL'} is signed{fault}. Give this process the"
        " trail's key (--env-file), or a trail of its own with WATCHWORD_DATABASE_URL."
    )


def append(database: Database, records: Sequence[Record], key: str | None) -> None:
    """Add records to the chain, inside the caller's `database.writing()`."""
    check_key(database, key)
    seq, previous = head(database)
    rows = []
    for number, record in enumerate(records, start=seq + 1):
        fields = (number, *_columns(record), SIGNED if key else UNSIGNED, previous)
        previous = seal(fields, key)
        rows.append((*fields, previous))
    database.insert(RECORDS, Entry._fields, rows)


def storable(text: str) -> str:
    """Text that both databases take, so that one odd name cannot fail a whole batch."""
    if len(text) > MAX_TEXT_CHARACTERS:
        text = f"{text[:MAX_TEXT_CHARACTERS]}… ({len(text)} characters)"
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")


def _columns(record: Record) -> tuple[object, ...]:
    detail = record.detail
    for remark, applies in (
        ("policy bypassed", record.rule == "superadmin"),
        ("simulated", record.simulated),
    ):
        if applies:
            detail = f"{detail} ({remark})" if detail else remark
    return (
        timestamp(datetime.fromtimestamp(record.at, UTC)),
        record.action,
        record.entity,
        storable(record.caller),
        storable(record.tool),
        record.tenant and storable(record.tenant),
        record.tier or "",
        record.rule or "",
        record.outcome,
        round(float(record.duration_ms), 3),
        _arguments(record),
        storable(detail),
        storable(str(record.call_id)),
    )


def _arguments(record: Record) -> str:
    try:
        text = json.dumps(record.arguments, separators=(",", ":"), default=str)
        if len(text) > MAX_ARGUMENT_CHARACTERS:
            # Value by value, so that one long argument cannot push the others off the record.
            room = MAX_ARGUMENT_CHARACTERS // len(record.arguments)
            kept = {name: _within(room, value) for name, value in record.arguments.items()}
            text = json.dumps(_within(3 * MAX_ARGUMENT_CHARACTERS, kept), separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        return json.dumps({"unrecordable": type(error).__name__})
    return text


def _within(room: int, value: object) -> object:
    text = json.dumps(value, separators=(",", ":"), default=str)
    if len(text) <= room:
        return json.loads(text)
    digest = hashlib.sha256(text.encode()).hexdigest()
    return {"cut": True, "characters": len(text), "sha256": digest, "start": text[:room]}
