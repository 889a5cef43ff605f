"""`$id` in OpenAPI 3.1: a schema's own URL, from which the references inside it start."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote, urldefrag, urljoin

_Place = tuple[str, dict[str, Any]]
"""An object, after the pointer that reaches it."""


def follow_identifiers(data: Any) -> None:
    """Rewrites, in place, each reference that an `$id` decides as a pointer from the document's top.

    One that leads nowhere by that rule stays as it is: authors write `#/components/...` there too.
    """
    objects = list(_objects(data))
    places: dict[str, _Place] = {}
    for base, pointer, node in objects:
        if base and _identifier(node):
            places.setdefault(base, (pointer, node))
        for anchor in _anchors(node) if base else ():
            places.setdefault(f"{base}#{anchor}", (pointer, node))
    for base, _, node in objects if places else ():
        if isinstance(node.get("$ref"), str):
            node["$ref"] = _pointer(node["$ref"], base, places)
        discriminator = node.get("discriminator")
        targets = discriminator.get("mapping") if isinstance(discriminator, dict) else None
        if isinstance(targets, dict):
            targets |= {key: _pointer(to, base, places) for key, to in targets.items() if isinstance(to, str)}


def anchored_schemas(root: Any) -> dict[str, dict[str, Any]]:
    """By the name in its `$anchor`."""
    return {anchor: node for _, _, node in _objects(root) for anchor in _anchors(node)}


def _anchors(node: dict[str, Any]) -> list[str]:
    return [node[key] for key in ("$anchor", "$dynamicAnchor") if isinstance(node.get(key), str)]


def descend(root: Any, pointer: str) -> Any:
    """What a JSON pointer reaches."""
    for step in pointer.split("/")[1:]:
        key = step.replace("~1", "/").replace("~0", "~")
        root = root[int(key)] if isinstance(root, list) else root[key]
    return root


def _identifier(node: dict[str, Any]) -> str:
    stated = node.get("$id")
    return stated.partition("#")[0] if isinstance(stated, str) else ""


def _joined(base: str, reference: str) -> str:
    # urljoin drops a base whose scheme it does not know, such as urn:.
    return base + reference if reference.startswith("#") else urljoin(base, reference)


def _objects(data: Any) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each object once, after its base URL and its pointer."""
    pending, seen = [("", "#", data)], set()
    while pending:
        base, pointer, node = pending.pop()
        if id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, dict):
            with suppress(ValueError):
                base = _joined(base, _identifier(node)) if _identifier(node) else base
            yield base, pointer, node
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(child, dict | list):
                step = quote(str(key).replace("~", "~0").replace("/", "~1"), errors="replace")
                pending.append((base, f"{pointer}/{step}", child))


def _pointer(reference: str, base: str, places: dict[str, _Place]) -> str:
    with suppress(LookupError, TypeError, ValueError):
        url, fragment = urldefrag(_joined(base, reference))
        if fragment and not fragment.startswith("/"):
            return places[f"{url}#{fragment}"][0]
        pointer, schema = places[url]
        descend(schema, unquote(fragment))
        return pointer + fragment
    return reference
