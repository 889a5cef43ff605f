"""Documents that are compiled as a server starts, kept in a per-user cache that is keyed by content.

A hit imports nothing else of the compiler.
"""

import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from .. import folders
from ..errors import ConfigError
from ..manifest.catalog import CATALOG_FILE, GENERATED

if TYPE_CHECKING:
    from .on_demand import Rendering

_RECEIPT_FILE = "receipt.json"

log = logging.getLogger(__name__)


def render_bare(spec: Path) -> Path:
    """The folder with the catalog and modules of a document that has no manifest."""

    def render() -> "Rendering":
        from .on_demand import bare

        return bare(spec)

    return _cached(spec, [], render)


def render_override(vendor_folder: Path, spec: Path) -> Path:
    """The same for a vendor that is pointed at another document. Its own catalog must be current."""

    def render() -> "Rendering":
        from .on_demand import override

        return override(vendor_folder, spec)

    return _cached(spec, [vendor_folder / GENERATED / CATALOG_FILE], render)


def _cached(spec: Path, other_inputs: list[Path], render: Callable[[], "Rendering"]) -> Path:
    package = Path(__file__).parents[1]
    compiler = [*package.glob("compiler/**/*.py"), *package.glob("manifest/*.*")]
    compiler += (folders.TEMPLATES / "tools").iterdir()
    root = folders.cache_folder() / "specs"
    key = _digest("", [*sorted(compiler), *other_inputs, spec])
    # Which other files the document refers to is known only once it has been compiled.
    index = root / f"{key}.json"
    try:
        folder = root / _digest(key, [spec.parent / name for name in json.loads(index.read_bytes())])
        receipt = json.loads((folder / _RECEIPT_FILE).read_bytes())
        for name in receipt["files"]:
            (folder / name).stat()
    except (OSError, ValueError):
        rendering = render()
        receipt = {"files": list(rendering.files), "warnings": rendering.warnings}
        folder = root / _digest(key, [spec.parent / name for name in rendering.other_files])
        try:
            _store(folder, rendering.files | {_RECEIPT_FILE: json.dumps(receipt).encode()})
            index.write_text(json.dumps(rendering.other_files), encoding="utf-8")
        except OSError as error:
            raise ConfigError(f"the cache folder {root} cannot be written: {error.strerror}") from None
    for warning in receipt["warnings"]:
        log.warning("%s", warning)
    return folder


def _digest(seed: str, files: Iterable[Path]) -> str:
    digest = hashlib.sha256(seed.encode())
    for path in files:
        try:
            # A device or a pipe might never end. Compiling says what is wrong with it.
            if path.is_file():
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise ConfigError(f"{path}: cannot be read: {error.strerror}") from None
        digest.update(b"\0")
    return digest.hexdigest()[:32]


def _store(folder: Path, files: dict[str, bytes]) -> None:
    """Whole or not at all, however many servers start at once."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = Path(tempfile.mkdtemp(prefix="partial-", dir=folder.parent))
    try:
        for name, content in files.items():
            (partial / name).write_bytes(content)
        try:
            partial.rename(folder)
        except OSError:
            # Another server was first, or a cleaner took some files. Either way the content is the same.
            for name in files:
                (partial / name).replace(folder / name)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
