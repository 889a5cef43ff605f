"""The table of the policy that replicas share. Every revision is kept."""

from typing import TYPE_CHECKING

from ....errors import ConfigError
from ....storage.database import Database
from ....storage.sql import Table, fn

if TYPE_CHECKING:
    from ...audit import Transaction

_REVISIONS = Table("policy_revisions", ("revision", "yaml"))
_LATEST = _REVISIONS.select(_REVISIONS.yaml).order_by(_REVISIONS.revision.desc()).limit(1)


def latest_text(database: "Database | Transaction") -> str | None:
    return next((text for (text,) in database.rows(_LATEST)), None)


def stored_text(database: Database) -> str:
    exists = database.url.path is None or database.is_connected or database.url.path.exists()
    if (text := latest_text(database) if exists else None) is None:
        raise ConfigError(
            "The database holds no policy for WATCHWORD_POLICY=database; run `watchword policy import FILE`"
        )
    return text


def add_revision(transaction: "Transaction", text: str) -> None:
    [(latest,)] = transaction.rows(_REVISIONS.select(fn.MAX(_REVISIONS.revision)))
    transaction.change(_REVISIONS.insert(revision=(latest or 0) + 1, yaml=text))
