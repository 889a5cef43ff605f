"""Replaces a file whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path


def replace_file(path: Path, content: bytes | Iterable[bytes], *, private: bool = True) -> None:
    """Readers see the old content or the new, never a part.

    An existing file keeps its symbolic links, mode and owner. A new one is `private` to its owner by default.
    """
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{secrets.token_hex(6)}")
    mode = 0o600 if private or path.exists() else 0o666
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
            if sys.platform != "win32":
                # A file that root rewrites must stay with the service's user. Others may not change owners.
                with suppress(PermissionError):
                    os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
