"""Where the policy lives: nowhere, in a file, or in the database."""

import logging
from abc import ABC, abstractmethod
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from ... import folders
from ...errors import ConfigError
from ...files.atomic import replace_file
from ...files.small_files import read_text
from ...storage.url import DatabaseUrl
from .model import Policy
from .parsing import parse_policy

if TYPE_CHECKING:
    from ...storage.database import Database

log = logging.getLogger(__name__)


class PolicyStore:
    """The store of a server that has no policy, and the base of the others."""

    change_at = "the policy that WATCHWORD_POLICY names"
    """Where a blocked caller is told that the policy can be changed."""
    problem: str | None = None
    """Why the last good policy is in force, rather than the stored one."""

    async def current(self) -> Policy | None:
        """The same object until the policy is edited."""
        return None

    def close(self) -> None:
        """Release what the store holds open."""


class StoredPolicy(PolicyStore, ABC):
    """A policy kept as YAML text, so that its comments survive."""

    source: str
    read_only: str | None = None
    """Why the policy cannot be saved."""
    _text: str
    _policy: Policy

    @abstractmethod
    def read(self, database: "Database") -> str:
        """The stored text, good or not."""

    @abstractmethod
    def write(self, database: "Database", text: str, undo: ExitStack) -> None:
        """Store new text inside `database.writing()`. `undo` runs if that does not commit."""

    def _start_with(self, text: str) -> None:
        self._text, self._policy = text, parse_policy(text, self.source)

    def _reload(self, text: str) -> None:
        if text != self._text:
            self._policy = parse_policy(text, self.source)
            self._text = text
            log.info("Loaded revision %s of the policy in %s", self._policy.revision, self.source)
        self.problem = None

    def _keep_last_good(self, problem: str) -> None:
        if problem != self.problem:
            log.error("Keeping the last good policy: %s", problem)
        self.problem = problem


class FilePolicy(StoredPolicy):
    change_at = "the policy file (WATCHWORD_POLICY) or on the admin page (/admin)"

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, str(path)
        if path.parent == folders.POLICIES:
            self.read_only = "A bundled policy is read-only: point WATCHWORD_POLICY at a copy of it"
        self._start_with(read_text(path))
        self._refused: str | None = None

    async def current(self) -> Policy:
        # The text is compared, since two quick edits can share a size and a time stamp.
        text = None
        try:
            text = read_text(self.path)
            if text != self._refused:
                self._reload(text)
                self._refused = None
        except ConfigError as error:
            self._refused = text
            self._keep_last_good(str(error))
        return self._policy

    def read(self, database: "Database") -> str:
        return read_text(self.path)

    def write(self, database: "Database", text: str, undo: ExitStack) -> None:
        before = self.path.read_bytes()
        replace_file(self.path, text.encode())
        undo.callback(replace_file, self.path, before)


def open_policy(setting: str | None, database_url: str) -> PolicyStore:
    """The store that `WATCHWORD_POLICY` names: a file, a bundled policy, or `database`."""
    setting = (setting or "").strip()
    if not setting:
        return PolicyStore()
    if setting.lower() == "database":
        from .database import DatabasePolicy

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
