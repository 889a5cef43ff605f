"""The hash chain: each record is hashed, or signed, together with the hash of the one before."""

import hashlib
import hmac
from collections.abc import Sequence

from ...errors import ConfigError
from ...storage.database import Database
from ...storage.sql import SQL, Select, Table
from .record import COLUMNS, Entry, to_json

RECORDS = Table("audit_records", Entry._fields)
GENESIS = "0" * 64
SIGNED, UNSIGNED = "v2-hmac-sha256", "v2-sha256"
SIGNED_SCHEMES = (SIGNED, "v1-hmac-sha256")
_BY_POSITION = ("v1-hmac-sha256", "v1-sha256")
_HASHED = sorted((name, place) for place, name in enumerate(Entry._fields) if name != "hash")
_RECORDS_TRIED_WITH_A_KEY = 10


class WrongKey(ConfigError):
    """The trail is signed, and not with this process's key."""


def select_entries() -> Select:
    """With `*`, since a trail that is only read may be from before `fields`."""
    return RECORDS.select(SQL("*"))


def hash_of(entry: Entry, key: str | None) -> str:
    """Covers each column that has a value, by name, so a new field or column needs no new scheme."""
    # The first scheme has no place for `fields`. Added to such a record, they must not go unnoticed.
    if entry.scheme in _BY_POSITION and entry.fields is None:
        message = to_json(entry[: COLUMNS.index("hash")])
    else:
        message = to_json({name: entry[place] for name, place in _HASHED if entry[place] is not None})
    if key:
        return hmac.new(key.encode(errors="surrogateescape"), message.encode(), "sha256").hexdigest()
    return hashlib.sha256(message.encode()).hexdigest()


def head(database: Database) -> tuple[int, str]:
    """The newest record's number and hash."""
    newest = RECORDS.select(RECORDS.seq, RECORDS.hash).order_by(RECORDS.seq.desc()).limit(1)
    seq, digest = next(iter(database.rows(newest)), (0, GENESIS))
    return seq, digest


class Chain:
    """Adds records under one key."""

    def __init__(self, key: str | None) -> None:
        self._key = key or None
        self._trusted = GENESIS
        """A hash that was made under this key. While it is the newest, the key needs no new check."""

    def append(self, database: Database, entries: Sequence[Entry]) -> None:
        """Call it inside `database.writing()`. With no entries, it only checks the key."""
        seq, previous = head(database)
        if previous != self._trusted:
            self.check_key(database)
        rows, scheme = [], SIGNED if self._key else UNSIGNED
        for number, entry in enumerate(entries, start=seq + 1):
            placed = entry._replace(seq=number, scheme=scheme, previous=previous)
            previous = hash_of(placed, self._key)
            rows.append(placed._replace(hash=previous))
        if rows:
            database.insert(RECORDS, Entry._fields, rows)
        self._trusted = previous

    def check_key(self, database: Database) -> None:
        """One record added without the trail's own key would fail every later `verify`."""
        key, newest = self._key, select_entries().order_by(RECORDS.seq.desc()).limit(1)
        # Looking further back tells an edited record, after which recording must go on, from another key.
        for skipped in range(_RECORDS_TRIED_WITH_A_KEY):
            entry = next((Entry(*row) for row in database.rows(newest.offset(skipped))), None)
            if not skipped and (entry is None or entry.scheme not in SIGNED_SCHEMES):
                return
            if key and entry and entry.hash == hash_of(entry, key):
                return
        fault = " with another AUDIT_SIGNING_KEY" if key else ", but AUDIT_SIGNING_KEY is not set"
        raise WrongKey(
            f"The audit trail in {database.url.path or 'PostgreSQL'} is signed{fault}. Give this process the"
            " trail's key (--env-file), or a trail of its own with WATCHWORD_DATABASE_URL."
        )
