"""The audit records of tokens. None holds a token or its hash."""

from datetime import UTC, datetime, timedelta

from ...terminal import counted
from ..audit.record import Record, timestamp
from .tokens_format import Kind


def issued_record(by: str, name: str, kind: Kind, lifetime: timedelta | None) -> Record:
    expires = None if lifetime is None else timestamp(datetime.now(UTC) + lifetime)
    facts = {"name": name, "kind": kind, "expires": expires}
    return Record(by, arguments=facts, detail=f"{kind} token for {name}", action="create", entity="Token")


def revoked_record(by: str, name: str, kind: Kind | None, count: int) -> Record:
    detail = f"{counted(count, f'{kind} token' if kind else 'token')} of {name}"
    facts = {"name": name, "kind": kind, "count": count}
    return Record(by, arguments=facts, detail=detail, action="revoke", entity="Token")


def imported_record(by: str, source: str, names: list[str]) -> Record:
    detail = f"{counted(len(names), 'token')} from {source}"
    return Record(by, arguments={"names": names}, detail=detail, action="import", entity="Token")
