"""Writes a new vendor's folder: all of it, or none."""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .. import folders
from ..compiler.openapi.document import Document, load_spec
from ..compiler.vendor import VendorSource
from ..errors import ConfigError
from ..manifest.catalog import MANIFEST_FILE
from ..manifest.discovery import find_vendors
from ..manifest.loading import SCHEMA_FILE
from .proposal import VendorProposal
from .rendering import render

MAX_NAME = 24
_TEMPLATES = folders.TEMPLATES / "vendor"


@dataclass(frozen=True)
class NewVendor:
    folder: Path
    tool_count: int
    proposal: VendorProposal
    warnings: list[str]


def write_vendor(name: str, spec: Path, parent: Path, env: Mapping[str, str]) -> NewVendor:
    folder = _free_folder(name, parent, env)
    document = load_spec(spec)
    proposal = VendorProposal(name, document)
    copies = _spec_files(document)
    values = {"it": proposal, "manifest": proposal.manifest, "spec": next(iter(copies))}
    texts = {
        MANIFEST_FILE: render(_TEMPLATES, MANIFEST_FILE, values),
        "manifest.schema.json": SCHEMA_FILE.read_text(encoding="utf-8"),
        "tools/__init__.py": "",
        "tools/sample.py": render(_TEMPLATES, "sample.py", values),
        f"tests/test_{name}.py": render(_TEMPLATES, "test_vendor.py", values),
    }
    try:
        files = {path: source.read_bytes() for path, source in copies.items()}
        for path, content in (files | {path: text.encode() for path, text in texts.items()}).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        outcome = VendorSource(folder).generate(write=True)
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, OSError):
            raise ConfigError(f"{error.filename}: {error.strerror}") from None
        raise
    return NewVendor(folder, outcome.tool_count, proposal, outcome.warnings)


def _free_folder(name: str, parent: Path, env: Mapping[str, str]) -> Path:
    if not re.fullmatch(rf"[a-z][a-z0-9_]{{0,{MAX_NAME - 1}}}", name) or name == "watchword":
        usable = "_".join(re.findall("[a-z0-9]+", name.lower())).lstrip("0123456789_")[:MAX_NAME]
        advice = f" Try {usable!r}." if usable and usable != name else ""
        raise ConfigError(
            f"{name!r} cannot name a vendor: a name starts with a letter, has at most {MAX_NAME} small"
            f" letters, digits and _, and is not our own.{advice}"
        )
    folder = parent.resolve() / name
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise ConfigError(f"{folder} already exists, and was left as it is. Choose another name or --dir.")
    # The vendor path may name the folder that is about to be made.
    entries = (entry.strip() for entry in env.get("WATCHWORD_VENDOR_PATH", "").split(os.pathsep))
    existing = os.pathsep.join(entry for entry in entries if Path(entry).expanduser().is_dir())
    if taken := find_vendors({"WATCHWORD_VENDOR_PATH": existing}).get(name):
        raise ConfigError(f"there is already a vendor named {name!r}, in {taken}. Choose another name.")
    return folder


def _spec_files(document: Document) -> dict[str, Path]:
    """The document and the files that it refers to, by their new paths."""
    spec = document.path
    others = {name: spec.parent / name for name in document.other_files if (spec.parent / name).is_file()}
    if others:
        return {f"spec/{name}": source for name, source in ({spec.name: spec} | others).items()}
    return {"openapi.json" if spec.suffix.lower() == ".json" else "openapi.yaml": spec}
