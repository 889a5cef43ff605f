"""Which operations a manifest turns into tools, and what it changes about each."""

from collections.abc import Iterator, Sequence

from ..errors import did_you_mean
from ..files.documents import Where
from ..manifest.rules import path_matches
from ..values import Json
from .openapi.operations import METHODS, SpecOperation

Fault = tuple[Where, str]
"""A place in the manifest, and what is wrong there."""


def is_selected(manifest: Json, operation: SpecOperation) -> bool:
    def listed_in(section: str) -> bool:
        return any(_selects(selector, operation) for selector in manifest[section])

    return ("include" not in manifest or listed_in("include")) and not (
        "exclude" in manifest and listed_in("exclude")
    )


def changes_to(manifest: Json, operation: SpecOperation) -> Json:
    """The manifest's entry for an operation, which always names its API."""
    changes = {"api": next(iter(manifest["apis"]))}
    for key in _keys(operation):
        changes |= manifest.get("operations", {}).get(key, {})
    return changes


def selection_faults(manifest: Json, operations: Sequence[SpecOperation]) -> Iterator[Fault]:
    keys = {key for operation in operations for key in _keys(operation)}
    for key in manifest.get("operations", ()):
        if key not in keys:
            yield ("operations", key), f"there is no operation {key!r}.{did_you_mean(key, keys)}"
    for section in ("include", "exclude"):
        for index, selector in enumerate(manifest.get(section, ())):
            if not any(_selects(selector, operation) for operation in operations):
                tags = {f"tag:{tag}" for operation in operations for tag in operation.tags}
                advice = did_you_mean(selector, keys | tags)
                yield (section, index), f"{selector!r} in {section} matches no operation.{advice}"


def _keys(operation: SpecOperation) -> list[str]:
    return [
        *filter(None, (operation.operation_id, operation.route)),
        f"{operation.method} {operation.wire_path}",
    ]


def _selects(selector: str, operation: SpecOperation) -> bool:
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
