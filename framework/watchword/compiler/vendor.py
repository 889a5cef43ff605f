"""A vendor's folder: compiling it, and bringing its `generated/` up to date."""

import importlib
import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..declare import declared_tools
from ..errors import ConfigError, did_you_mean
from ..files.atomic import replace_file
from ..manifest.catalog import (
    CATALOG_FILE,
    FORMAT,
    GENERATED,
    MANIFEST_FILE,
    Catalog,
    ToolEntry,
    read_catalog,
    source_digest,
)
from ..manifest.discovery import find_vendors, mount, unknown_vendor_advice
from ..manifest.loading import load_manifest
from ..manifest.types import (
    Manifest,
)
from .lint.client_limits import broken_limits
from .lint.targets import target_faults
from .lint.tier_changes import TierChange, tier_changes
from .openapi.document import load_spec
from .operation_choice import Fault
from .rendering import MARK, render_catalog, render_modules
from .tools import Compilation


@dataclass(frozen=True)
class Outcome:
    tool_count: int
    changed: list[str]
    """The files of `generated/` that were written or removed, or that would be."""
    warnings: list[str]
    tier_changes: list[TierChange]


def vendor_folders(words: Sequence[str], env: Mapping[str, str]) -> list[Path]:
    """The folders that a command's arguments name. None means the working folder's vendor, or else all."""
    if not words and Path(MANIFEST_FILE).is_file():
        return [Path.cwd().resolve()]
    known = find_vendors(env)
    found = []
    for word in words:
        path = Path(word).expanduser()
        path = path.parent if path.name == MANIFEST_FILE else path
        if (path / MANIFEST_FILE).is_file():
            found.append(path.resolve())
        elif word.lower() in known:
            found.append(known[word.lower()])
        else:
            advice = unknown_vendor_advice(word, known)
            raise ConfigError(f"{word!r} is neither a vendor nor a folder with a {MANIFEST_FILE}.{advice}")
    return found or list(known.values())


class VendorSource:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._file = load_manifest(self.folder)
        self.manifest: Manifest = self._file.data
        if (name := self.manifest["name"]) != self.folder.name:
            raise self._file.error(["name"], f"the vendor {name!r} must be in a folder of that name")

    @cached_property
    def own(self) -> Compilation | None:
        """The vendor's own spec, compiled. A vendor with only custom tools has none."""
        spec = self.manifest.get("spec")
        return self._compile(self.folder / spec, None) if spec else None

    def against(self, spec: Path) -> Compilation:
        """Another document, compiled so that the tools which the vendor's own has stay the same."""
        is_own = self.own is not None and spec.resolve() == self.own.document.path.resolve()
        return self.own if self.own and is_own else self._compile(spec, self.own)

    def describe(self, fault: Fault) -> str:
        return str(self._file.error(*fault))

    def generate(self, *, write: bool) -> Outcome:
        if self.own and (faults := self.own.faults):
            more = f" ({len(faults) - 1} more: see `watchword check`)" if len(faults) > 1 else ""
            raise ConfigError(self.describe(faults[0]) + more)
        generated = self.own.tools if self.own else []
        warnings = list(map(str, self.own.skipped)) if self.own else []
        before = self.last_catalog
        modules = render_modules(generated)
        # Custom tools import the modules, so those come first.
        changed = self._update(dict.fromkeys(self._generated_modules()) | modules, write)
        if changed and not write:
            return Outcome(len(generated), changed, warnings, tier_changes(before, self._served, generated))
        catalog = self.catalog([*self.custom_tools(), *generated])
        changed += self._update({CATALOG_FILE: render_catalog(catalog, for_review=True)}, write)
        return Outcome(
            len(catalog["tools"]), changed, warnings, tier_changes(before, self._served, catalog["tools"])
        )

    def custom_tools(self) -> list[ToolEntry]:
        package = mount(self.folder)
        importlib.invalidate_caches()
        tools: list[ToolEntry] = []
        for index, name in enumerate(self.manifest.get("tools", ())):
            try:
                declared = list(declared_tools(importlib.import_module(f"{package}.{name}"), name))
            except Exception as error:
                raise self._file.error(
                    ["tools", index], f"cannot load {name}: {self._explain(error)}"
                ) from error
            if not declared:
                raise self._file.error(["tools", index], f"{name} declares no @tool")
            for fault in (fault for tool in declared for fault in broken_limits(tool)):
                raise self._file.error(["tools", index], f"clients would refuse {fault}")
            tools += declared
        return tools

    def catalog(self, tools: list[ToolEntry]) -> Catalog:
        manifest = self.manifest
        names = Counter(tool["name"] for tool in tools)
        for name, count in names.items():
            if count > 1:
                raise self._file.error(["operations"], f"{count} tools are named {name!r}; rename one")
        for index, name in enumerate(manifest.get("featured", ())):
            if name not in names:
                raise self._file.error(
                    ["featured", index], f"there is no tool {name!r}.{did_you_mean(name, names)}"
                )
        for fault in target_faults(manifest, names):
            raise self._file.error(*fault)
        others = self.own.document.other_files if self.own else []
        parts = [(Path(manifest["spec"]).parent / name).as_posix() for name in others]
        digest = source_digest(self.folder, manifest, parts)
        catalog: Catalog = {"format": FORMAT, "digest": digest, "manifest": self._served, "tools": tools}
        if self.own and self.own.unserved:
            catalog["unserved"] = self.own.unserved
        if self.own and self.own.unreviewed:
            catalog["unreviewed"] = self.own.unreviewed
        if parts:
            catalog["spec_parts"] = parts
        return catalog

    @property
    def _served(self) -> Manifest:
        return self.own.served_manifest if self.own else self.manifest

    @cached_property
    def last_catalog(self) -> Catalog | None:
        try:
            return read_catalog(self.folder / GENERATED)
        except ConfigError:
            return None

    def _compile(self, spec: Path, baseline: Compilation | None) -> Compilation:
        overlay = self.manifest.get("overlay")
        return Compilation(
            self.manifest,
            load_spec(spec, self.folder / overlay if overlay else None),
            baseline,
            self.last_catalog,
        )

    def _explain(self, error: Exception) -> str:
        frames = [
            f
            for f in traceback.extract_tb(error.__traceback__)
            if Path(f.filename).is_relative_to(self.folder)
        ]
        place = f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
        return f"{type(error).__name__}{place}: {error}"

    def _generated_modules(self) -> list[str]:
        modules = sorted((self.folder / GENERATED).glob("*.py"))
        return [path.name for path in modules if (_content(path) or b"").startswith(MARK.encode())]

    def _update(self, files: Mapping[str, bytes | None], write: bool) -> list[str]:
        """None stands for a file that should no longer be there."""
        changed = []
        for name, content in files.items():
            path = self.folder / GENERATED / name
            if _content(path) == content:
                continue
            changed.append(name)
            try:
                if write and content is None:
                    path.unlink(missing_ok=True)
                elif write and content:
                    path.parent.mkdir(exist_ok=True)
                    replace_file(path, content, private=False)
            except OSError as error:
                raise ConfigError(f"{path}: cannot be written: {error.strerror}") from None
        return changed


def _content(path: Path) -> bytes | None:
    """None for a missing file, which another `generate` may have just removed."""
    try:
        return path.read_bytes().replace(b"\r\n", b"\n")
    except OSError:
        return None
