"""The optional copy of a snapshot on disk, which spares a restarted server its scan."""

import hashlib
import logging
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from watchword import Settings, cache_folder

if TYPE_CHECKING:
    from ..directory.model import Directory

logger = logging.getLogger(__name__)


class DiskCopy:
    """Never fails a call: a copy that cannot be read or written costs a log line and a scan."""

    def __init__(self, settings: Settings) -> None:
        name = _digest(settings["base_url"], settings.tenant or "")[:16]
        self._path = cache_folder() / "tie" / f"directory-{name}.npz"
        # Keys differ in the domains that they may see, so a copy serves only the key that made it.
        self._owner = _digest(settings["base_url"], settings["api_key"])

    def read(self) -> tuple["Directory", int] | None:
        """The directory, and when it was scanned."""
        try:
            with self._path.open("rb") as file:
                from .archive import read_archive

                return read_archive(file, self._owner)
        except FileNotFoundError:
            return None
        except Exception as error:  # damage surfaces as errors of zipfile, NumPy, Arrow or msgspec
            logger.warning("Ignoring the directory copy %s: %s", self._path, error)
            return None

    def write(self, directory: "Directory", built_at: int) -> None:
        from .archive import write_archive

        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent) as scratch:
                draft = Path(scratch, self._path.name)
                draft.touch(mode=0o600)
                with draft.open("wb") as file:
                    write_archive(file, self._owner, directory, built_at)
                draft.replace(self._path)
        except OSError as error:
            logger.warning("Could not save the directory copy %s: %s", self._path, error)

    def remove(self) -> None:
        try:
            self._path.unlink(missing_ok=True)
        except OSError as error:
            logger.warning("Could not remove the directory copy %s: %s", self._path, error)


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()
