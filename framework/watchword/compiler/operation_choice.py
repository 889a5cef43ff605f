"""Which operations a manifest turns into tools, and what it changes about each."""

from collections.abc import Iterator, Sequence

from ..errors import did_you_mean
from ..files.documents import Where
from ..manifest.rules import path_matches
from ..manifest.types import (
    Manifest,
    OperationSpec,
)
from .openapi.operations import METHODS, SpecOperation

Fault = tuple[Where, str]
"""A place in the manifest, and what is wrong there."""


def is_selected(manifest: Manifest, operation: SpecOperation) -> bool:
    included = any(selects(selector, operation) for selector in manifest.get("include", ["**"]))
    return included and not any(selects(selector, operation) for selector in manifest.get("exclude", ()))


def changes_to(manifest: Manifest, operation: SpecOperation) -> OperationSpec:
    """The manifest's entry for an operation, which always names its API."""
    changes: OperationSpec = {"api": next(iter(manifest["apis"]))}
    for key in _keys(operation):
        changes |= manifest.get("operations", {}).get(key, {})
    return changes


def selection_faults(manifest: Manifest, operations: Sequence[SpecOperation]) -> Iterator[Fault]:
    keys = {key for operation in operations for key in _keys(operation)}
    for key in manifest.get("operations", ()):
        if key not in keys:
            yield ("operations", key), f"there is no operation {key!r}.{did_you_mean(key, keys)}"
    for section, selectors in (("include", manifest.get("include")), ("exclude", manifest.get("exclude"))):
        for index, selector in enumerate(selectors or ()):
            if not any(selects(selector, operation) for operation in operations):
                tags = {f"tag:{tag}" for operation in operations for tag in operation.tags}
                advice = did_you_mean(selector, keys | tags)
                yield (section, index), f"{selector!r} in {section} matches no operation.{advice}"


def _keys(operation: SpecOperation) -> list[str]:
    return [
        *filter(None, (operation.operation_id, operation.route)),
        f"{operation.method} {operation.wire_path}",
    ]


def selects(selector: str, operation: SpecOperation) -> bool:
    selector = selector.strip()
    if selector == operation.operation_id:
        return True
    if selector.lower().startswith("tag:"):
        return selector[4:].strip().casefold() in map(str.casefold, operation.tags)
    method, _, glob = selector.partition(" ")
    if method.lower() not in METHODS:
        method, glob = operation.method, selector
    paths = (operation.path, operation.wire_path)
    return method.upper() == operation.method and any(
        path_matches(glob.strip() or "**", path) for path in paths
    )
