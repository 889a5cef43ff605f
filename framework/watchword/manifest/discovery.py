"""Finds vendor folders, and makes each importable as `watchword_vendors.<name>`."""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterator, Mapping
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from .. import folders
from ..errors import ConfigError, did_you_mean
from .catalog import MANIFEST_FILE

NAMESPACE = "watchword_vendors"
ENTRY_POINT_GROUP = "watchword.vendors"


def find_vendors(env: Mapping[str, str]) -> dict[str, Path]:
    """Every vendor's folder by name: bundled, installed, and on `WATCHWORD_VENDOR_PATH`."""
    found: dict[str, Path] = {}
    on_path = list(_on_path(env))
    # As with PYTHONPATH, an author's working copy comes before the one that is installed.
    installed = (each for each in _installed() if each.name not in {folder.name for folder in on_path})
    for folder in (*_within(folders.VENDORS), *installed, *on_path):
        if found.setdefault(folder.name, folder) != folder:
            raise ConfigError(f"two vendors are named {folder.name!r}: {found[folder.name]} and {folder}")
    return found


def unknown_vendor_advice(name: str, known: Mapping[str, Path]) -> str:
    """Sentences to append to the error."""
    nearest = did_you_mean(name, known) or f" There are: {', '.join(known)}."
    return f"{nearest} A vendor of your own is found once WATCHWORD_VENDOR_PATH names its folder."


def _within(parent: Path) -> list[Path]:
    return sorted(manifest.parent.resolve() for manifest in parent.glob(f"*/{MANIFEST_FILE}"))


def _on_path(env: Mapping[str, str]) -> Iterator[Path]:
    for entry in filter(None, map(str.strip, env.get("WATCHWORD_VENDOR_PATH", "").split(os.pathsep))):
        parent = Path(entry).expanduser()
        if not parent.is_dir():
            raise ConfigError(f"WATCHWORD_VENDOR_PATH: {parent} is not a folder")
        yield from [parent.resolve()] if (parent / MANIFEST_FILE).is_file() else _within(parent)


def _installed() -> Iterator[Path]:
    for point in entry_points(group=ENTRY_POINT_GROUP):
        spec = importlib.util.find_spec(point.module)
        for location in (spec and spec.submodule_search_locations) or ():
            yield Path(location).resolve()


def mount(folder: Path, name: str | None = None) -> str:
    """Makes a folder importable without running anything in it, and returns its package's name."""
    package = f"{NAMESPACE}.{name or folder.name}"
    locations = [str(folder)]
    if list(getattr(sys.modules.get(package), "__path__", ())) != locations:
        for stale in [module for module in sys.modules if module.startswith(f"{package}.")]:
            del sys.modules[stale]
        if NAMESPACE not in sys.modules:
            _add_package(NAMESPACE, [])
        setattr(sys.modules[NAMESPACE], name or folder.name, _add_package(package, locations))
    return package


def _add_package(name: str, locations: list[str]) -> Any:
    spec = ModuleSpec(name, loader=None, is_package=True)
    spec.submodule_search_locations = locations
    sys.modules[name] = importlib.util.module_from_spec(spec)
    return sys.modules[name]


def load_function(package: str, reference: str) -> Any:
    """What a manifest's `module:name` points at."""
    module, _, name = reference.partition(":")
    try:
        return getattr(importlib.import_module(f"{package}.{module}"), name)
    except (ImportError, AttributeError) as error:
        raise ConfigError(f"cannot load {reference} of {package}: {error}") from error
