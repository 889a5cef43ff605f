"""Reads a manifest and checks all that can be checked without its spec."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import did_you_mean
from ..files.documents import Document, Where, load_document
from ..values import Json
from .catalog import MANIFEST_FILE
from .rules import ROUTE_SECTIONS, listed

SCHEMA_FILE = Path(__file__).with_name("schema.json")


def load_manifest(folder: Path) -> Document:
    document = load_document(folder / MANIFEST_FILE)
    check_manifest(document)
    return document


def check_manifest(document: Document) -> None:
    document.validate(json.loads(SCHEMA_FILE.read_bytes()))
    manifest = document.data
    for kind, known, mentions in (
        ("setting", manifest.get("settings", {}), _setting_mentions(manifest)),
        ("API", manifest["apis"], _api_mentions(manifest)),
    ):
        for where, name in mentions:
            if name not in known:
                raise document.error(where, f"there is no {kind} {name!r}.{did_you_mean(name, known)}")
    for name, setting in manifest.get("settings", {}).items():
        try:
            re.compile(setting.get("pattern", ""))
        except re.error as error:
            raise document.error(["settings", name, "pattern"], f"bad pattern: {error}") from None


def _setting_mentions(node: Json, where: Where = ()) -> Iterator[tuple[Where, str]]:
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, child in children:
        here = (*where, key)
        if key in ("setting", "url", "secret", "by", "tag_setting", "unlock", "when", "fallback"):
            yield from ((here, name) for name in listed(child) if isinstance(name, str))
        if key == "settings" and where[:1] == ("commands",):
            yield from (((*here, name), name) for name in child)
        elif key != "no_content":
            yield from _setting_mentions(child, here)


def _api_mentions(manifest: Json) -> Iterator[tuple[Where, str]]:
    for section in ROUTE_SECTIONS:
        for index, rule in enumerate(manifest.get(section, [])):
            yield from (((section, index, "api"), name) for name in listed(rule.get("api")))
    for key, operation in manifest.get("operations", {}).items():
        yield from ((("operations", key, "api"), name) for name in listed(operation.get("api")))
