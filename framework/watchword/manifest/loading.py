"""Reads a manifest and checks all that can be checked without its spec."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from ..errors import did_you_mean
from ..files.documents import Document, Where, load_document
from ..values import Json
from .catalog import MANIFEST_FILE
from .types import Manifest

SCHEMA_FILE = Path(__file__).with_name("schema.json")

Format = Literal["setting-name", "api-name", "function"]


def load_manifest(folder: Path) -> Document:
    document = load_document(folder / MANIFEST_FILE)
    document.validate(manifest_schema())
    manifest: Manifest = document.data
    for kind, known, mentions in (
        ("setting", manifest.get("settings", {}), names_in(manifest, "setting-name")),
        ("API", manifest["apis"], names_in(manifest, "api-name")),
    ):
        for where, name in mentions:
            if name not in known:
                raise document.error(where, f"there is no {kind} {name!r}.{did_you_mean(name, known)}")
    for name, setting in manifest.get("settings", {}).items():
        try:
            re.compile(setting.get("pattern", ""))
        except re.error as error:
            raise document.error(["settings", name, "pattern"], f"bad pattern: {error}") from None
    return document


@cache
def manifest_schema() -> Json:
    return json.loads(SCHEMA_FILE.read_bytes())


def names_in(manifest: Manifest, wanted: Format) -> Iterator[tuple[Where, str]]:
    """Each text that the schema gives this `format`. A key of the author's own is data, whatever its name."""
    return _with_format(manifest, manifest_schema(), wanted, ())


def _with_format(value: Json, schema: Json, wanted: Format, where: Where) -> Iterator[tuple[Where, str]]:
    if "$ref" in schema:
        schema = manifest_schema()["$defs"][schema["$ref"].rpartition("/")[2]] | schema
    if "else" in schema:  # One rule, or a list of them.
        yield from _with_format(value, schema["then" if isinstance(value, list) else "else"], wanted, where)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            inner = schema if "format" in schema else schema.get("items", {})
            yield from _with_format(item, inner, wanted, (*where, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = schema.get("properties", {}).get(key) or schema.get("additionalProperties") or {}
            yield from _with_format(key, schema.get("propertyNames", {}), wanted, (*where, key))
            yield from _with_format(item, inner, wanted, (*where, key))
    elif schema.get("format") == wanted:
        yield where, value
