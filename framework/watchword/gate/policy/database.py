"""The policy that replicas share. Every revision is kept."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from pypika_tortoise.enums import Order
from pypika_tortoise.functions import Max
from pypika_tortoise.queries import Query, Table

from ...errors import ConfigError
from ...storage.database import Database
from ...storage.url import DatabaseUrl
from .model import Policy
from .store import StoredPolicy

WAIT_SECONDS = 5
_REVISIONS = Table("policy_revisions")
_LATEST = Query.from_(_REVISIONS).select("yaml").orderby("revision", order=Order.desc).limit(1)


def latest_text(database: Database) -> str | None:
    return next((text for (text,) in database.run(_LATEST)), None)


def stored_text(database: Database) -> str:
    if (text := latest_text(database)) is None:
        raise ConfigError(
            "The database holds no policy for WATCHWORD_POLICY=database; run `watchword policy import FILE`"
        )
    return text


def add_revision(database: Database, text: str) -> None:
    """Make this the policy, inside the caller's `database.writing()`."""
    [(latest,)] = database.run(Query.from_(_REVISIONS).select(Max(_REVISIONS.revision)))
    database.insert(_REVISIONS, ["revision", "yaml"], [[(latest or 0) + 1, text]])


class DatabasePolicy(StoredPolicy):
    source = "database"
    change_at = "the admin page (/admin), or with `watchword policy import`"

    def __init__(self, url: DatabaseUrl) -> None:
        self._database = Database(url)
        try:
            self._start_with(stored_text(self._database))
        except ConfigError:
            self._database.close()
            raise
        self._reader = ThreadPoolExecutor(1, thread_name_prefix="policy")
        self._looked_at = 0.0

    async def current(self) -> Policy:
        look = asyncio.wrap_future(self._reader.submit(self._look, time.monotonic()))
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await look
        except TimeoutError:
            self._keep_last_good(f"the database did not answer within {WAIT_SECONDS} s")
        return self._policy

    def _look(self, asked_at: float) -> None:
        # Any look that began after the question answers it, so a burst of calls shares one.
        if self._looked_at > asked_at:
            return
        self._looked_at = time.monotonic()
        try:
            self._reload(stored_text(self._database))
        except ConfigError as error:
            self._keep_last_good(str(error))

    def close(self) -> None:
        self._reader.submit(self._database.close)
        self._reader.shutdown(wait=False)

    def read(self, database: Database) -> str:
        return stored_text(database)

    def write(self, database: Database, text: str, undo: ExitStack) -> None:
        add_revision(database, text)
