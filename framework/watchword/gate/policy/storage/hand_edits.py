"""Records changes that were made to a policy file by hand.

The database holds each file's last known content. So a change is recorded once, however many replicas see it,
and even if it was made while no server ran.
"""

import json
import time
from contextlib import suppress
from pathlib import Path

from ....errors import ConfigError
from ....storage.sql import Table
from ...audit import Record, Transaction
from ..model import Policy
from ..parsing import policy_from_json
from .history import update_record

_FILES = Table("policy_files", ("path", "revision", "document", "saved_at"))


def note_seen(
    transaction: Transaction, path: Path, policy: Policy, changed_at: float, earlier: Policy | None = None
) -> None:
    """`changed_at` is the file's time when it held `policy`. `earlier` serves for a file that is new."""
    query = _FILES.select(_FILES.revision, _FILES.document, _FILES.saved_at).where(_FILES.path == str(path))
    saved_at = 0.0
    for revision, document, saved_at in transaction.rows(query):
        # A save that came after this reading is on record already.
        if revision == policy.revision or saved_at > changed_at:
            return
        with suppress(ConfigError):
            earlier = policy_from_json(json.loads(document))
    if earlier and earlier.revision != policy.revision:
        record = update_record("-", earlier, policy)
        record.detail, record.fields = f"By hand, in {path}: {record.detail}", {"by_hand": True}
        transaction.append(record)
    _remember(transaction, path, policy, saved_at)


def note_save(transaction: Transaction, path: Path, policy: Policy, record: Record) -> None:
    transaction.append(record)
    _remember(transaction, path, policy, time.time())


def _remember(transaction: Transaction, path: Path, policy: Policy, saved_at: float) -> None:
    row = {"revision": policy.revision, "document": json.dumps(policy.document), "saved_at": saved_at}
    transaction.change(_FILES.delete().where(_FILES.path == str(path)))
    transaction.change(_FILES.insert(path=str(path), **row))
