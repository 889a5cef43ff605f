"""Changes files that belong to the user, without ever leaving one half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import ConfigError
from ..files.atomic import replace_file
from ..files.small_files import read_text
from ..folders import state_folder


@contextmanager
def one_setup_at_a_time() -> Iterator[None]:
    """Hold it from reading a file until it is written, or a second `setup` could undo the change."""
    from filelock import FileLock

    state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(state_folder() / "setup.lock"):
        yield


def write_text(path: Path, text: str, mode: int | None = None) -> None:
    """The file keeps its line endings, and its mode unless one is given. A new file is private."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        newline = os.linesep
        if path.exists():
            newline = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
            if mode is not None:
                path.chmod(mode)
        replace_file(path, text.replace("\n", newline).encode())
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be written: {error.strerror}. Check its folder and owner."
        ) from None


def ignore_in_git(folder: Path, *patterns: str) -> None:
    path = folder / ".gitignore"
    lines = read_text(path).splitlines() if path.exists() else []
    if missing := [pattern for pattern in patterns if pattern not in map(str.rstrip, lines)]:
        write_text(path, "".join(f"{line}\n" for line in [*lines, *missing]))
