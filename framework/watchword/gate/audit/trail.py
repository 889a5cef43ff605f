"""A server's way into the trail: one thread that writes in batches."""

import asyncio
import logging
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING

from ...storage.url import DatabaseUrl
from .record import Record

if TYPE_CHECKING:
    from ...storage.database import Database

log = logging.getLogger(__name__)

BATCH_SECONDS = 0.2
WAIT_SECONDS = 10
MAX_WAITING = 20_000


class AuditUnavailable(Exception):
    """A record could not be made durable."""


class Trail:
    """Creates nothing until the first record, and recovers by itself when the database does."""

    def __init__(self, database_url: str, signing_key: str | None) -> None:
        self.url = DatabaseUrl.parse(database_url)
        self.signing_key = signing_key or None
        self._lock = threading.Lock()
        self._later: deque[Record] = deque()
        self._urgent: list[tuple[Record | None, Future[str | None]]] = []
        self._dropped = 0
        self._closed = False
        self._arrived, self._hurry = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None

    def check_key(self) -> None:
        """Raises `WrongKey` at the start, rather than serve reads that could never be recorded."""
        with suppress(OSError):
            if self.url.path and not self.url.path.exists():
                return
        from ...storage.database import Database, DatabaseUnavailable
        from .chain import check_key

        # A server starts while its database is away. Every append checks again.
        with suppress(DatabaseUnavailable), Database(self.url) as database:
            check_key(database, self.signing_key)

    async def write(self, record: Record) -> None:
        """Return once the record is durable. It is written even if the caller is cancelled."""
        await self._commit(record)

    def write_later(self, record: Record) -> None:
        """Queue a record for the next batch. If the queue is full, the loss is recorded."""
        with self._lock:
            if len(self._later) < MAX_WAITING:
                self._later.append(record)
            else:
                self._dropped += 1
            self._wake()

    async def flush(self) -> None:
        """Write all that waits, or raise `AuditUnavailable`."""
        await self._commit(None)

    async def healthy(self) -> bool:
        try:
            await self.flush()
        except AuditUnavailable:
            return False
        return True

    async def close(self) -> None:
        if self._thread is not None and not self._closed:
            with suppress(AuditUnavailable):
                await self._commit(None, closing=True)
        self._closed = True

    async def _commit(self, record: Record | None, closing: bool = False) -> None:
        done: Future[str | None] = Future()
        done.set_running_or_notify_cancel()  # From here on, the waiter cannot cancel it.
        with self._lock:
            if self._closed:
                raise AuditUnavailable("the server is shutting down")
            self._urgent.append((record, done))
            self._closed = closing
            self._hurry.set()
            self._wake()
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                failure = await asyncio.wrap_future(done)
        except TimeoutError:
            failure = f"the database did not answer within {WAIT_SECONDS} s"
        if failure:
            raise AuditUnavailable(failure)

    def _wake(self) -> None:
        if not self._arrived.is_set():
            self._arrived.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="audit", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        from ...storage.database import Database

        database = Database(self.url)
        failure = None
        closing = False
        while not closing:
            self._arrived.wait()
            self._hurry.wait(10 * BATCH_SECONDS if failure else BATCH_SECONDS)
            with self._lock:
                self._arrived.clear()
                self._hurry.clear()
                urgent, self._urgent = self._urgent, []
                later, dropped, closing = list(self._later), self._dropped, self._closed
            records = _in_order(later, dropped, [record for record, _ in urgent if record])
            failure = self._store(database, records, failed_before=failure is not None)
            with self._lock:
                self._settle(len(later), dropped, [record for record, _ in urgent], failure)
            if closing:
                database.close()
                if failure:
                    log.error("%d audit records were lost: %s", len(self._later), failure)
            for _, done in urgent:
                done.set_result(failure)

    def _store(self, database: "Database", records: list[Record], failed_before: bool) -> str | None:
        from .chain import append

        try:
            with database.writing():
                append(database, records, self.signing_key)
        except Exception as error:  # The thread must outlive anything, or callers would hang.
            if not failed_before:
                log.error("The audit trail cannot be written, so writes are refused: %s", error)
            return str(error) or type(error).__name__
        if failed_before:
            log.warning("The audit trail is being written again")
        return None

    def _settle(self, later: int, dropped: int, urgent: list[Record | None], failure: str | None) -> None:
        if not failure:
            self._dropped -= dropped
            for _ in range(later):
                self._later.popleft()
            return
        # A refused request is never sent, but a denial still happened: keep it for the next try.
        kept = [record for record in urgent if record and record.outcome != "sending"]
        room = max(MAX_WAITING - len(self._later), 0)
        self._later.extend(kept[:room])
        self._dropped += len(kept[room:])
        if self._later:
            self._arrived.set()


def _in_order(later: list[Record], dropped: int, urgent: list[Record]) -> list[Record]:
    """A call cancelled while its `sending` waits has already ended, and that end must come last."""
    waiting = {record.call_id for record in urgent if record.call_id}
    ends = [record for record in later if record.call_id in waiting]
    earlier = [record for record in later if record.call_id not in waiting]
    return [*earlier, *([_gap(dropped)] if dropped else []), *urgent, *ends]


def _gap(count: int) -> Record:
    detail = f"{count} records were lost while the database was unavailable"
    return Record("watchword", outcome="error", detail=detail, action="gap", entity="AuditTrail")
