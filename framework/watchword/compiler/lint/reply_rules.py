"""Masks and paging rules held against the replies that a document describes.

A typo in one leaks a secret or ends a list early, and nothing says so at run time. A reply that the
document leaves open is evidence of nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ...errors import did_you_mean
from ...files.documents import Where
from ...manifest.rules import listed, matches
from ...manifest.types import (
    PagingRule,
    RouteRule,
)
from ...manifest.types import Place as RequestPlace
from ...upstream.masking.names import plain
from ...values import Json
from ..openapi.document import UnservableError
from ..openapi.operations import SpecOperation
from ..operation_choice import Fault
from ..proposals.fields import NOT_ROWS
from ..schemas.reply_keys import ReplyKeys
from ..schemas.shapes import Shape, Shapes
from ..tools import Compilation, Draft

_ADVICE = "If the document is wrong, repair it in an overlay."


def unseen_secrets(compilation: Compilation) -> Iterator[Fault]:
    keys = ReplyKeys(compilation.document)
    for index, rule in enumerate(compilation.manifest.get("secrets", ())):
        covered = [] if rule.get("raw_only") else _covered(rule, compilation.drafts)
        names = keys.of(draft.operation for draft in covered)
        known, pairs = set(map(plain, names)), rule.get("pairs")
        # The fields of a rule for pairs are values, which no schema lists.
        wanted = [pairs["name"], *listed(pairs["value"])] if pairs else rule.get("fields", [])
        for position, field in enumerate(wanted):
            last = field.replace("[]", "").rpartition(".")[2]
            # An ending such as `*password` is there for the keys that the document leaves out.
            if names and not last.startswith("*") and known.isdisjoint(map(plain, (field, last))):
                hint = did_you_mean(last, names.difference(wanted))
                yield (
                    ("secrets", index, *(("pairs",) if pairs else ("fields", position))),
                    f"no reply that this rule covers is described with a key {field!r}, so it may mask"
                    f" nothing.{hint} {_ADVICE}",
                )


def unseen_paging(compilation: Compilation) -> Iterator[Fault]:
    shapes = Shapes(compilation.document)
    for name, api in compilation.manifest["apis"].items():
        waiting = [draft for draft in compilation.drafts if draft.changes["api"] == name]
        for index, rule in enumerate(listed(api.get("paging"))):
            where: Where = ("apis", name, "paging", *([index] if isinstance(api["paging"], list) else []))
            faults: dict[str, str] = {}
            judged = not rule.get("raw_only") and rule["type"] != "none"
            for glob in listed(rule.get("path", "**")) if judged else ():
                operations = [draft.operation for draft in _covered(rule | {"path": glob}, waiting)]
                with suppress(UnservableError):
                    faults = dict(_paging_faults(rule, _reading(rule, operations), shapes)) | faults
            yield from (((*where, key), f"{fault} {_ADVICE}") for key, fault in faults.items())
            if "given" not in rule:
                decided = set(map(id, _covered(rule, waiting)))
                waiting = [draft for draft in waiting if id(draft) not in decided]


def _covered(rule: RouteRule, drafts: Iterable[Draft]) -> list[Draft]:
    return [draft for draft in drafts if any(matches(rule, r.api, r.method, r.path) for r in draft.routes)]


def _reading(rule: PagingRule, operations: list[SpecOperation]) -> list[SpecOperation]:
    """A path's writes share its rule, but are never paged."""
    gets = [each for each in operations if each.method == "GET"]
    return gets if gets and "method" not in rule else operations


def _paging_faults(
    rule: PagingRule, operations: Sequence[SpecOperation], shapes: Shapes
) -> Iterator[tuple[str, str]]:
    """Each key of the rule that fits none of these operations, with what is wrong."""
    paths = listed(rule.get("rows", "."))
    replies = [
        (operation, shapes.of(schema)) for operation in operations for schema in operation.responses.schemas
    ]
    lists = [
        (operation, reply, rows)
        for operation, reply in replies
        for path in paths
        for rows in _reach(reply, path) or ()
        if rows.items
    ]
    if not lists:
        for operation, reply in replies:
            others = [path for path, shape in _outer_paths(reply) if shape.items]
            others = [path for path in others if not NOT_ROWS.search(path)]
            if others and not any(_may_be_list(reply, path) for path in paths):
                lack = f"no list at {' or '.join(map(repr, paths))}, so it is never paged"
                yield "rows", f"the reply of {operation.route} has {lack}. It has one at {others[0]!r}."
                break
        return
    route = lists[0][0].route
    for key, path in (("id", rule.get("id")), ("next", rule.get("next")), ("total", rule.get("total"))):
        if path is None:
            continue
        holders = [rows.items if key == "id" and rows.items else reply for _, reply, rows in lists]
        is_key = key != "id" and any(path in form.all_properties for one in holders for form in one.forms())
        if not is_key and all(_reach(holder, path) == [] for holder in holders):
            hint = did_you_mean(path, dict(_outer_paths(holders[0])))
            yield key, f"the reply of {route} has no {path!r}, so its list may end early.{hint}"
    if "param" in rule and rule["type"] != "next_url":
        place, listing = rule["param"], [operation for operation, _, _ in lists]
        if not any(_takes(operation, place, shapes) for operation in listing):
            hint = did_you_mean(place["name"], (each.name for each in listing[0].parameters))
            lack = f"no {place['name']!r} in its {place.get('in', 'query')}"
            yield "param", f"{route} takes {lack}, so it may never get past its first page.{hint}"


def _takes(operation: SpecOperation, place: RequestPlace, shapes: Shapes) -> bool:
    if place.get("in") == "body":
        return operation.body is not None and _reach(shapes.of(operation.body.schema), place["name"]) != []
    query = [each for each in operation.parameters if each.location == "query"]
    # An object's members go under names of their own.
    return any(each.name == place["name"] or "object" in shapes.of(each.schema).types for each in query)


def _may_be_list(reply: Shape, path: str) -> bool:
    found = _reach(reply, path)
    return found is None or any(not shape.types for shape in found)


def _reach(shape: Shape, path: str) -> list[Shape] | None:
    """The shapes at a dotted path. None when the way there is left open, so that anything may be there."""
    level, is_open = shape.forms(), False
    for step in filter(None, path.split(".")):
        following = []
        for form in level:
            if inner := form.items if step.isdecimal() and form.items else form.all_properties.get(step):
                following += inner.forms()
            elif "object" in (form.types or ["object"]):
                is_open |= not form.all_properties or any(map(_admits_others, form.parts))
        level = list(dict.fromkeys(following))
    return None if is_open and not level else level


def _admits_others(part: Json) -> bool:
    return part.get("additionalProperties", False) is not False or "patternProperties" in part


def _outer_paths(shape: Shape, path: str = "", depth: int = 2) -> Iterator[tuple[str, Shape]]:
    for form in shape.forms():
        yield path or ".", form
        for name, inner in form.all_properties.items() if depth else ():
            yield from _outer_paths(inner, f"{path}.{name}".lstrip("."), depth - 1)
