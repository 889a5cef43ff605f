"""Transactions for the event loop. One thread runs them, and commits those that arrive together as one."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

from .errors import CommitInDoubt, DatabaseUnavailable
from .futures import shared_future, wait_for
from .url import DatabaseUrl

if TYPE_CHECKING:
    from .database import Database

log = logging.getLogger(__name__)

BATCH_SECONDS = 0.2
RETRY_SECONDS = 2.0
WAIT_SECONDS = 10.0
"""For a transaction to reach its commit."""
COMMIT_WAIT_SECONDS = 60.0
"""Further, for a database that went away during the commit to come back."""
SILENT_SECONDS = 2.0
"""After which `flush` stops waiting for a database that says nothing."""
_MOST_JOBS_AT_ONCE = 50

Result = TypeVar("Result")


class Backlog(Protocol):
    """Writes that nobody waits for. They go first in each transaction, until one commits."""

    def __len__(self) -> int: ...
    def write(self, database: "Database") -> None: ...
    def committed(self) -> None: ...


@dataclass(eq=False)
class _Job:
    work: Callable[["Database"], Any]
    undo: Callable[["Database", Any], object] | None = None
    must_run: bool = False
    """It is an undo, so it is tried until the database takes it."""
    state: Literal["open", "committing", "committed", "failed"] = "open"
    abandoned: bool = False
    result: Any = None
    error: Exception | None = None
    done: Future[None] = field(default_factory=shared_future)


class _Abandoned(Exception):
    """A caller gave up on work that has run. The transaction is rolled back, and run again without it."""


class Writer:
    """Opens nothing until the first write, and recovers by itself when the database does."""

    def __init__(self, url: DatabaseUrl, backlog: Backlog) -> None:
        self.failure: str | None = None
        """Why the last transaction failed, if it did."""
        self._url, self._backlog = url, backlog
        self._database: Database | None = None
        self._jobs: deque[_Job] = deque()
        self._flush: _Job | None = None
        self._changed = threading.Condition()
        self._backlog_due: float | None = None
        self._closing = False
        self._thread: threading.Thread | None = None

    async def transact(
        self,
        work: Callable[["Database"], Result],
        undo: Callable[["Database", Result], object] | None = None,
    ) -> Result:
        """See `Trail.transact`."""
        job = self._submit(_Job(work, undo))
        try:
            await wait_for(job.done, unless=_after(WAIT_SECONDS))
            with self._changed:
                if job.state == "open":
                    job.abandoned = True
                    raise DatabaseUnavailable(f"the database did not answer within {WAIT_SECONDS:g} s")
            if not await wait_for(job.done, unless=_after(COMMIT_WAIT_SECONDS)):
                raise CommitInDoubt("the database went away during a commit, which may have happened")
        except BaseException:
            self._abandon(job)
            raise
        if job.error:
            raise job.error
        return job.result  # type: ignore[no-any-return]

    def backlog_grew(self, urgent: bool = False) -> None:
        if self._backlog_due is None or (urgent and not self.failure):
            with self._changed:
                self._backlog_due = time.monotonic() + (0 if urgent else BATCH_SECONDS)
                self._wake()

    async def flush(self) -> None:
        """Commits the backlog, or raises. Callers at the same moment share one transaction."""
        with self._changed:
            job = self._flush = self._flush or self._submit(_Job(lambda _: None))
        await self._wait_unless_silent(job.done)
        if job.error:
            raise job.error

    async def close(self) -> None:
        """Writes what is left, unless the database is away."""
        with self._changed:
            if self._closing:
                return
            if self._thread is None:
                self._closing = True
                return
            last = self._submit(_Job(lambda _: None))
            self._closing = True
        await self._wait_unless_silent(last.done)
        await asyncio.to_thread(self._thread.join, SILENT_SECONDS)
        if last.error:
            raise last.error

    async def _wait_unless_silent(self, future: Future[None]) -> None:
        is_late = _after(WAIT_SECONDS)

        def is_silent() -> bool:
            return self._database is not None and self._database.silent_for > SILENT_SECONDS

        if not await wait_for(future, unless=lambda: is_silent() or is_late()):
            raise DatabaseUnavailable("the database does not answer")

    def _submit(self, job: _Job) -> _Job:
        with self._changed:
            if self._closing:
                raise DatabaseUnavailable("the server is shutting down")
            self._jobs.append(job)
            self._wake()
        return job

    def _abandon(self, job: _Job) -> None:
        with self._changed:
            job.abandoned = True
            if job.state == "committed":
                self._queue_undo(job)
            elif job in self._jobs:
                self._jobs.remove(job)

    def _queue_undo(self, job: _Job) -> None:
        if undo := job.undo:
            self._jobs.appendleft(_Job(lambda database: undo(database, job.result), must_run=True))
            self._wake()

    def _wake(self) -> None:
        if self._thread is None:
            # A daemon, so that a silent database cannot hold up the exit.
            self._thread = threading.Thread(target=self._run, name="database", daemon=True)
            self._thread.start()
        self._changed.notify()

    # The rest runs on the thread.

    def _run(self) -> None:
        while (jobs := self._next_jobs()) is not None:
            try:
                self._commit(jobs)
            except _Abandoned:
                with self._changed:
                    self._jobs.extendleft(reversed(jobs))
            except Exception as error:  # The thread must outlive anything, or callers would hang.
                self._finish(jobs, error)
            else:
                self._backlog.committed()
                self._finish(jobs, None)
        if self._database:
            self._database.close()

    def _next_jobs(self) -> list[_Job] | None:
        """Waits until there is something to write. None ends the thread."""
        if not self._wait_for_work(until=time.monotonic() + BATCH_SECONDS) and self._database:
            with suppress(DatabaseUnavailable):
                self._database.tidy()
        self._wait_for_work(until=None)
        with self._changed:
            if self._closing and not self._has_ready_job():
                return None
            jobs = [self._jobs.popleft() for _ in range(min(len(self._jobs), _MOST_JOBS_AT_ONCE))]
            self._backlog_due = None
            if self._flush in jobs:
                self._flush = None
            return jobs

    def _has_ready_job(self) -> bool:
        """After a failure, an undo waits for the next try like the backlog."""
        return any(not (job.must_run and self.failure) for job in self._jobs)

    def _wait_for_work(self, until: float | None) -> bool:
        with self._changed:
            while not (self._closing or self._has_ready_job()):
                moment = until if self._backlog_due is None else self._backlog_due
                if moment is not None and moment <= time.monotonic():
                    return self._backlog_due is not None
                self._changed.wait(None if moment is None else moment - time.monotonic())
        return True

    def _commit(self, jobs: list[_Job]) -> None:
        from .database import Database

        database = self._database = self._database or Database(self._url, create=True)
        try:
            with database.writing():
                self._backlog.write(database)
                ran = [job for job in jobs if not job.abandoned and _attempt(job, database)]
                with self._changed:
                    if any(job.abandoned for job in ran):
                        raise _Abandoned
                    for job in ran:
                        job.state = "committing"
        except CommitInDoubt as doubt:
            self._note_failure(str(doubt))
            if not _took_effect(database):
                raise DatabaseUnavailable("the connection was lost, and nothing was written") from None

    def _finish(self, jobs: list[_Job], failure: Exception | None) -> None:
        reason = (str(failure) or type(failure).__name__) if failure else None
        self._note_failure(reason)
        if reason and not isinstance(failure, DatabaseUnavailable):
            failure = DatabaseUnavailable(reason)
        with self._changed:
            for job in jobs:
                if failure and job.must_run:
                    job.state = "open"
                    self._jobs.append(job)
                    continue
                job.error = failure or job.error
                job.state = "committed" if job.state == "committing" and not failure else "failed"
                if job.state == "committed" and job.abandoned:
                    self._queue_undo(job)
                if job.error and job.must_run:
                    log.error("A transaction whose caller had gone could not be undone: %s", job.error)
                job.done.set_result(None)
            if failure and (self._backlog or self._jobs):
                self._backlog_due = time.monotonic() + RETRY_SECONDS

    def _note_failure(self, reason: str | None) -> None:
        if reason and not self.failure:
            log.error("The audit trail cannot be written, so writes are refused: %s", reason)
        elif self.failure and not reason:
            log.warning("The audit trail is being written again")
        self.failure = reason


def _after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


def _attempt(job: _Job, database: "Database") -> bool:
    """Runs one job's work. If that raises, only its own changes are rolled back."""
    job.error = None
    try:
        with database.savepoint():
            job.result = job.work(database)
    except Exception as error:
        if not database.is_connected:
            raise
        job.error = error
    return job.error is None


def _took_effect(database: "Database") -> bool:
    """Nothing more is written until this is known, so that nothing is written twice."""
    while True:
        with suppress(DatabaseUnavailable):
            return database.last_commit_took_effect()
        time.sleep(RETRY_SECONDS)
