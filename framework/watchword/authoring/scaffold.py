"""Writes a new vendor's folder: all of it, or none."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from .. import folders
from ..compiler.openapi.document import Document, load_spec
from ..compiler.tools import Compilation
from ..compiler.vendor import VendorSource
from ..config.environment import Environment, Source
from ..config.settings import Settings
from ..errors import ConfigError
from ..files.documents import parse_document
from ..manifest.catalog import MANIFEST_FILE
from ..manifest.discovery import find_vendors
from ..manifest.loading import SCHEMA_FILE
from ..manifest.types import (
    Manifest,
)
from ..upstream.messages import Reply, Request
from ..upstream.paging import read_page
from ..values import Json, planted
from .proposal import Proposal
from .rendering import render
from .stand_ins import SCRUBBED, StandIns

MAX_NAME = 24
_TEMPLATES = folders.TEMPLATES / "vendor"


@dataclass(frozen=True)
class NewVendor:
    folder: Path
    tool_count: int
    proposal: Proposal
    warnings: list[str]


def write_vendor(name: str, spec: Path, parent: Path, env: Mapping[str, str]) -> NewVendor:
    folder = _free_folder(name, parent, env)
    document = load_spec(spec)
    proposal = Proposal(name, document)
    values: dict[str, Json] = {"it": proposal, "spec": ""}
    manifest = parse_document(render(_TEMPLATES, MANIFEST_FILE, values), MANIFEST_FILE).data
    copies = _spec_files(document, manifest)
    values |= {"spec": next(iter(copies)), "example": _example_cassette(proposal, manifest)}
    texts = {
        MANIFEST_FILE: render(_TEMPLATES, MANIFEST_FILE, values),
        "manifest.schema.json": SCHEMA_FILE.read_text(encoding="utf-8"),
        "tools/__init__.py": "",
        "tools/sample.py": render(_TEMPLATES, "sample.py", values),
        f"tests/test_{name}.py": render(_TEMPLATES, "test_vendor.py", values),
        f"tests/cassettes/{name}/example.yaml": render(_TEMPLATES, "example.yaml", values),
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


def _spec_files(document: Document, manifest: Manifest) -> dict[str, Path]:
    """The document and the files that it refers to, by their new paths."""
    # Compiling follows every reference that a tool needs.
    Compilation(manifest, document)
    spec = document.path
    others = {name: spec.parent / name for name in document.other_files if (spec.parent / name).is_file()}
    if others:
        return {f"spec/{name}": source for name, source in ({spec.name: spec} | others).items()}
    return {"openapi.json" if spec.suffix.lower() == ".json" else "openapi.yaml": spec}


def _example_cassette(proposal: Proposal, manifest: Manifest) -> Json:
    """Made-up traffic for the sample tool, so that the folder's tests pass before there is a tenant."""
    given = {s["env"][0]: "https://example.com" for s in proposal.settings.values() if "default" not in s}
    given = {name: value if name.endswith("_URL") else SCRUBBED for name, value in given.items()}
    variables = StandIns(manifest, Settings(manifest, Environment(Source("", given)))).variables
    settings = Settings(manifest, Environment(Source("", variables)))
    auth, origin = proposal.auth.auth, settings["base_url"]
    key = [(str(auth["name"]), settings[str(auth["secret"])])] if auth["type"] == "query" else []
    exchanges = []
    if "path" in auth:
        token = json.dumps({"access_token": SCRUBBED})
        exchanges.append(("POST", origin + settings.resolve(auth["path"]), token))
    for reply in _example_replies(proposal, origin):
        query = urlencode([*reply.request.query, *key])
        exchanges.append(("GET", f"{origin}{reply.request.path}?{query}".rstrip("?"), json.dumps(reply.data)))
    return {"variables": variables, "exchanges": exchanges}


def _example_replies(proposal: Proposal, origin: str) -> Iterator[Reply]:
    request, rows = Request("main", "GET", proposal.sample.path), proposal.sample.rows
    yield (first := Reply(request, 200, {}, planted({}, rows, [{"id": 1}, {"id": 2}]) if rows else {}))
    if rows and (page := read_page(proposal.paging, first, None, origin)) and page.next:
        yield Reply(page.next, 200, {}, planted({}, rows, []))
