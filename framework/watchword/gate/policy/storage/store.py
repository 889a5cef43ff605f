"""Where the policy lives: nowhere, in a file, or in the database."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from .... import folders
from ....errors import ConfigError
from ....files.atomic import replace_file
from ....files.small_files import read_text
from ....storage.errors import DatabaseUnavailable
from ....storage.reloader import CONFIRM_WAIT_SECONDS, READ_WAIT_SECONDS, Reloader
from ....storage.url import DatabaseUrl
from ...audit import AuditUnavailable, Record, Trail, Transaction
from ..model import Policy
from ..parsing import parse_policy

log = logging.getLogger(__name__)

_LOCK_WAIT_SECONDS = 30
_RETRY_SECONDS = 10


class PolicyStore:
    """The store of a server that has no policy, and the base of the others."""

    change_at = "the policy that WATCHWORD_POLICY names"
    """Where a blocked caller is told that the policy can be changed."""
    problem: str | None = None
    """Why the last good policy is in force, rather than the stored one."""

    async def current(self) -> Policy | None:
        """The same object until the policy is edited. While the database is away, the last one read."""
        return None

    async def confirmed(self) -> Policy | None:
        """As `current`, but raises `DatabaseUnavailable` if the database does not say. For changes."""
        return await self.current()

    def require(self, check: Callable[[Policy], None]) -> None:
        """`check` raises `ConfigError` for a policy that this server cannot apply, now or after an edit."""

    async def record_hand_edits(self, trail: Trail, delay: float) -> None:
        """Runs until it is cancelled. It looks for edits from before the start after `delay` seconds."""

    def close(self) -> None:
        """Releases what the store holds open."""


class StoredPolicy(PolicyStore, ABC):
    """A policy kept as YAML text, so that its comments survive."""

    read_only: str | None = None
    """Why the policy cannot be saved."""

    def __init__(self, source: str) -> None:
        self.source = source
        self._text = self._read()
        self._policy = parse_policy(self._text, source)
        self._text_problem: str | None = None
        self._reloader = Reloader(self._read, self._reload, self._keep_last_good, self._release)
        self._saving = asyncio.Lock()
        self.check: Callable[[Policy], None] = lambda policy: None

    def require(self, check: Callable[[Policy], None]) -> None:
        check(self._policy)
        self.check = check

    @abstractmethod
    def _read(self) -> str: ...

    @abstractmethod
    async def text_to_edit(self, trail: Trail) -> str:
        """The stored text, good or not."""

    @abstractmethod
    async def replace_text(self, trail: Trail, old: str, new: str, record: Record) -> bool:
        """Stores `new`, never before its record. False if the stored text is no longer `old`."""

    @asynccontextmanager
    async def editing(self) -> AsyncIterator[None]:
        """Saves take turns, so that each starts from the result of the last."""
        async with self._saving:
            yield

    def close(self) -> None:
        self._reloader.close()

    def _release(self) -> None:
        """Closes what `_read` holds open."""

    def _reload(self, text: str) -> None:
        if text != self._text:
            try:
                self.check(policy := parse_policy(text, self.source))
                self._policy, self._text_problem = policy, None
                log.info("Loaded revision %s of the policy in %s", self._policy.revision, self.source)
            except ConfigError as error:
                self._text_problem = str(error)
            self._text = text
        self._keep_last_good(self._text_problem)

    def _keep_last_good(self, problem: str | None) -> None:
        if problem and problem != self.problem:
            log.error("Keeping the last good policy: %s", problem)
        self.problem = problem


class FilePolicy(StoredPolicy):
    change_at = "the policy file (WATCHWORD_POLICY) or on the admin page (/admin)"

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.parent == folders.POLICIES:
            self.read_only = "A bundled policy is read-only: point WATCHWORD_POLICY at a copy of it"
        self._changed_at = self._change_time()
        super().__init__(str(path))
        self._seen = self._policy
        self._unrecorded: asyncio.Queue[tuple[Policy, float, Policy]] = asyncio.Queue()

    async def current(self) -> Policy:
        try:
            # The text is compared, since two quick edits can share a size and a time stamp.
            if self._read() == self._text:
                self._keep_last_good(self._text_problem)
            else:
                changed_at = self._change_time()
                await self._reloader.reload(patience=None)
                if self._policy is not self._seen:
                    self._unrecorded.put_nowait((self._policy, changed_at, self._seen))
                    self._seen = self._policy
        except ConfigError as error:
            self._keep_last_good(str(error))
        return self._policy

    async def record_hand_edits(self, trail: Trail, delay: float) -> None:
        if self.read_only:
            return
        sightings = [(self._seen, self._changed_at, self._seen)]
        with suppress(TimeoutError):
            sightings.append(await asyncio.wait_for(self._unrecorded.get(), delay))
        from .hand_edits import note_seen

        def note_all(transaction: Transaction, batch: list[tuple[Policy, float, Policy]]) -> None:
            for sighting in batch:
                note_seen(transaction, self.path, *sighting)

        while True:
            try:
                await trail.transact(partial(note_all, batch=sightings))
            except AuditUnavailable:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                sightings = [await self._unrecorded.get()]

    def _read(self) -> str:
        return read_text(self.path)

    def _change_time(self) -> float:
        """Not the time of modification, which a file keeps when it is moved into place."""
        try:
            status = self.path.stat()
        except OSError:
            return 0
        return max(status.st_ctime, status.st_mtime)

    async def text_to_edit(self, trail: Trail) -> str:
        return self._read()

    @asynccontextmanager
    async def editing(self) -> AsyncIterator[None]:
        from filelock import AsyncFileLock

        lock = AsyncFileLock(f"{self.path.resolve()}.lock", timeout=_LOCK_WAIT_SECONDS)
        async with super().editing(), lock:
            yield

    async def replace_text(self, trail: Trail, old: str, new: str, record: Record) -> bool:
        # A file cannot share a transaction. A record of a save that then fails is the lesser evil.
        from .hand_edits import note_save, note_seen

        changed_at = self._change_time()
        if self._read() != old:
            return False
        before, after = parse_policy(old, self.source), parse_policy(new, self.source)

        def note(transaction: Transaction) -> None:
            note_seen(transaction, self.path, before, changed_at)
            note_save(transaction, self.path, after, record)

        await trail.transact(note)
        try:
            if self._read() != old:
                raise ConfigError(f"{self.path} was edited by hand meanwhile")
            await asyncio.to_thread(replace_file, self.path, new.encode())
        except (ConfigError, OSError) as error:
            trail.write_later(replace(record, outcome="error", detail=f"Not saved after all: {error}"))
            raise
        return True


class DatabasePolicy(StoredPolicy):
    """Its imports are late, so that a server with no such policy starts without the database library."""

    change_at = "the admin page (/admin), or with `watchword policy import`"

    def __init__(self, url: DatabaseUrl) -> None:
        from ....storage.database import Database

        self._database = Database(url)
        try:
            super().__init__("database")
        except ConfigError:
            self._release()
            raise

    async def current(self) -> Policy:
        await self._reloader.reload(READ_WAIT_SECONDS)
        return self._policy

    async def confirmed(self) -> Policy:
        if not await self._reloader.reload(CONFIRM_WAIT_SECONDS):
            raise DatabaseUnavailable("the policy cannot be read from the database just now")
        return self._policy

    def _read(self) -> str:
        from .revisions import stored_text

        return stored_text(self._database)

    def _release(self) -> None:
        self._database.close()

    async def text_to_edit(self, trail: Trail) -> str:
        from .revisions import latest_text

        return await trail.transact(latest_text) or ""

    async def replace_text(self, trail: Trail, old: str, new: str, record: Record) -> bool:
        from .revisions import add_revision, latest_text

        def work(transaction: Transaction) -> bool:
            if latest_text(transaction) != old:
                return False
            transaction.append(record)
            add_revision(transaction, new)
            return True

        return await trail.transact(work)


def open_policy(setting: str | None, database_url: str) -> PolicyStore:
    """The store that `WATCHWORD_POLICY` names: a file, a bundled policy, or `database`."""
    setting = (setting or "").strip()
    if not setting:
        return PolicyStore()
    if setting.lower() == "database":
        return DatabasePolicy(DatabaseUrl.parse(database_url))
    return FilePolicy(locate(setting))


def locate(setting: str) -> Path:
    """A bundled name comes first, so that a stray file in the working folder cannot stand in for it."""
    bundled = {path.stem: path for path in sorted(folders.POLICIES.glob("*.yaml"))}
    path = bundled.get(setting.strip().lower()) or Path(setting).expanduser().absolute()
    if not path.is_file():
        raise ConfigError(
            f"The policy {setting!r} (WATCHWORD_POLICY) is neither a file, `database`, "
            f"nor a bundled policy ({', '.join(bundled)})"
        )
    return path
