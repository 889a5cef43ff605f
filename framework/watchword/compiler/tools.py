"""A manifest and a document's operations, compiled to the catalog's tools."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..manifest.catalog import SEARCH_MODE_TOOLS, Catalog, Operation, ToolEntry
from ..manifest.types import (
    Manifest,
    OperationSpec,
)
from .names import MAX_CHOSEN_TOOL_NAME, MAX_TOOL_NAME, fitted, identifier, route_name, unused, without_words
from .openapi.bodies import JSON, essence
from .openapi.document import Document, UnservableError
from .openapi.operations import Skipped, SpecOperation, read_operations
from .openapi.parameters import PATH_PARAMETER
from .openapi.responses import accept_header
from .openapi.security import Reserved
from .operation_choice import Fault, changes_to, is_selected, selection_faults
from .proposals.fields import Described, FieldReader
from .proposals.reads import read_risk
from .rule_index import Route
from .safety import SafetyRules, routes_of, shadowed_rules, unmatched_rules
from .schemas.arguments import Arguments, Place, plan_arguments
from .schemas.keywords import shorten
from .schemas.shapes import Shapes
from .unreviewed import Candidate, ReviewState

# Clients stop at 2 KB, and the server may put a marker in front.
MAX_TOOL_DESCRIPTION = 1900

_TYPE_NAMES = ("bool", "dict", "float", "int", "list", "str")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


@dataclass
class Draft:
    """An operation on its way to being a tool."""

    operation: SpecOperation
    changes: OperationSpec
    selected: bool
    routes: list[Route]
    name: str = ""
    stem: str = ""
    """What the document calls it, less the manifest's `drop_from_names`."""
    whole_name: str = ""
    """The name that it would have if names had no limit."""
    flatten: str = "never"
    kept_names: dict[Place, str] = field(default_factory=dict)
    arguments: Arguments | None = None
    known: "Draft | None" = None
    """The same operation in the vendor's own spec."""


class Compilation:
    """A document's tools under a manifest.

    `baseline` is the vendor's own spec: an operation that both documents have stays the same tool.
    `before` is the vendor's last catalog: an operation that it lacks is new, and so unreviewed.
    """

    def __init__(
        self,
        manifest: Manifest,
        document: Document,
        baseline: "Compilation | None" = None,
        before: Catalog | None = None,
    ) -> None:
        self.manifest, self.document, self._before = manifest, document, before
        self._shapes = Shapes(document)
        self._fields = FieldReader(self._shapes)
        self.operations, self.skipped = read_operations(document)
        self.drafts = [
            self._draft(each) for each in sorted(self.operations, key=lambda o: (o.path, o.method))
        ]
        for draft, known in _counterparts(self.drafts, baseline.drafts) if baseline else ():
            self._inherit(draft, known)
        reserved = Reserved(document, manifest)
        for draft in self.drafts:
            if draft.selected:
                self._plan(draft, reserved)
        self._baseline = baseline
        self.name_tools()

    def described(self, operation: SpecOperation) -> Described:
        return Described(operation, self._fields)

    @cached_property
    def review(self) -> ReviewState:
        candidates = [
            Candidate(draft.operation, route, served=draft.arguments is not None)
            for draft in self.drafts
            for route in draft.routes
        ]
        return ReviewState(
            self.manifest,
            candidates,
            lambda each: read_risk(self.described(each.operation), each.route.path),
            self._before,
        )

    @property
    def unreviewed(self) -> list[str]:
        """The routes of the tools that nobody has given a tier."""
        return sorted({each.candidate.key for each in self.review.unreviewed if each.candidate.served})

    @cached_property
    def served_manifest(self) -> Manifest:
        """The manifest, with the rules that keep unreviewed operations destructive."""
        return self.review.served_manifest()

    @cached_property
    def _safety(self) -> SafetyRules:
        return SafetyRules(self.served_manifest)

    @cached_property
    def tools(self) -> list[ToolEntry]:
        functions = set(_TYPE_NAMES)
        entries = []
        for draft in sorted(self.drafts, key=lambda draft: draft.name):
            if draft.arguments:
                function = identifier(draft.name, functions, MAX_CHOSEN_TOOL_NAME, "operation")
                functions.add(function)
                entries.append(self._entry(draft, draft.arguments, function))
        return entries

    @property
    def routes(self) -> list[Route]:
        """Those of excluded operations too, and of ones that cannot be served: rules can match them."""
        api, base_path = next(iter(self.manifest["apis"])), self.document.base_path
        routes = [route for draft in self.drafts for route in draft.routes]
        return routes + [Route(api, each.method, base_path + each.path) for each in self.skipped]

    @property
    def unserved(self) -> list[str]:
        """The routes that were excluded, or cannot be served."""
        routes = {f"{d.operation.method} {d.operation.wire_path}" for d in self.drafts if not d.arguments}
        routes |= {f"{each.method} {self.document.base_path}{each.path}" for each in self.skipped}
        return sorted(routes)

    @property
    def faults(self) -> list[Fault]:
        """What in the manifest does not fit this document."""
        routes = self.routes
        # Selectors speak of the vendor's own spec, and have been held to it.
        selectors = () if self._baseline else selection_faults(self.manifest, self.operations)
        return [*selectors, *unmatched_rules(self.manifest, routes), *shadowed_rules(self.manifest, routes)]

    def _draft(self, operation: SpecOperation) -> Draft:
        changes = changes_to(self.manifest, operation)
        by_default = "plain" if self.manifest.get("flatten") else "never"
        return Draft(
            operation,
            changes,
            is_selected(self.manifest, operation),
            routes_of(operation, changes["api"], self._shapes),
            name=changes.get("name", ""),
            flatten={True: "always", False: "never", None: by_default}[changes.get("flatten")],
        )

    def _inherit(self, draft: Draft, known: Draft) -> None:
        draft.known, ours = known, known.operation
        placeholders = PATH_PARAMETER.findall(draft.operation.wire_path)
        repeats = {(p.location, p.name) for p in ours.parameters if p.same_as_path and p.name in placeholders}
        draft.operation = replace(
            draft.operation,
            summary=ours.summary,
            description=ours.description,
            tags=ours.tags,
            keywords=ours.keywords,
            parameters=tuple(
                replace(p, same_as_path=True) if (p.location, p.name) in repeats else p
                for p in draft.operation.parameters
            ),
        )
        draft.changes, draft.selected, draft.name = known.changes, known.selected, known.name
        draft.routes = routes_of(draft.operation, known.changes["api"], self._shapes)
        if known.arguments:
            draft.flatten = "always" if "flattened" in (known.arguments.body or {}) else "never"
            old_and_new = zip(PATH_PARAMETER.findall(ours.wire_path), placeholders, strict=True)
            renamed = {("path", old): ("path", new) for old, new in old_and_new}
            draft.kept_names = {
                renamed.get(place, place): name for place, name in known.arguments.names.items()
            }

    def _plan(self, draft: Draft, reserved: Reserved) -> None:
        operation = draft.operation
        offered = replace(operation, parameters=tuple(p for p in operation.parameters if p not in reserved))
        try:
            draft.arguments = plan_arguments(
                offered, self._shapes, flatten=draft.flatten, kept_names=draft.kept_names
            )
        except UnservableError as error:
            self.skipped.append(Skipped(operation.method, operation.path, str(error)))

    def name_tools(self) -> None:
        """Names each tool that has no name yet."""
        drafts = [draft for draft in self.drafts if draft.arguments]
        unwanted = {word.lower() for word in self.manifest.get("drop_from_names", ())}
        prefix = self.manifest.get("tool_prefix", f"{self.manifest['name']}_")
        taken = {*SEARCH_MODE_TOOLS, *(draft.name for draft in drafts)}
        unnamed = [draft for draft in drafts if not draft.name]
        # An id that is legal as it stands is never lost to one that had to be cleaned up.
        for draft in sorted(unnamed, key=lambda d: _own_name(d.operation) != d.operation.operation_id):
            operation, name = draft.operation, _own_name(draft.operation)
            chosen = prefix and operation.operation_id.startswith(prefix) and not self._baseline
            limit = MAX_CHOSEN_TOOL_NAME if chosen else MAX_TOOL_NAME
            name = draft.stem = without_words(name.removeprefix(prefix), unwanted)
            room = max(limit - len(prefix), 16)
            if prefix + fitted(name, room) in taken:
                # By route and not by count, so that a new operation does not take an old one's name.
                name = f"{name}_{route_name(operation.method, operation.path)}"
            draft.whole_name = prefix + name
            draft.name = unused(prefix + fitted(name, room), taken, limit)
            taken.add(draft.name)

    def _entry(self, draft: Draft, arguments: Arguments, function: str) -> ToolEntry:
        stated = draft.operation
        operation: Operation = {
            "api": draft.changes["api"],
            "method": stated.method,
            "path": stated.path,
            "wire_path": stated.wire_path,
            "parameters": arguments.parameters,
        }
        if fixed_query := stated.path.partition("#")[0].partition("?")[2]:
            operation["fixed_query"] = fixed_query
        if arguments.body:
            operation["body"] = arguments.body
        if produces := [kind for kind in stated.responses.media_types if essence(kind) != JSON]:
            operation["produces"] = produces
        if stated.responses.media_types:
            operation["produces_json"] = JSON in map(essence, stated.responses.media_types)
        if accept := accept_header(stated.responses, stated.parameters):
            operation["accept"] = accept
        if stated.responses.headers:
            operation["reply_headers"] = list(stated.responses.headers)
        if stated.responses.redirects:
            operation["redirects"] = list(stated.responses.redirects)
        tier, max_tier = self._safety.tiers(draft.routes)
        return {
            "name": draft.name,
            "description": shorten(
                draft.changes.get("description") or _description(stated), MAX_TOOL_DESCRIPTION
            ),
            "tier": tier,
            "max_tier": max_tier,
            "tags": list(stated.tags),
            "keywords": list(dict.fromkeys([*stated.keywords, *draft.changes.get("keywords", ())])),
            "input_schema": arguments.input_schema,
            "function": f"{_module_name(stated.tags)}:{function}",
            "parameters": _python_keywords(arguments.input_schema["properties"]),
            "uses": [f"{stated.method} {stated.wire_path}"],
            "operation": operation,
        }


def _counterparts(drafts: Sequence[Draft], known: Sequence[Draft]) -> list[tuple[Draft, Draft]]:
    """The same operation in two documents: by its path, or else by its path with parameters renamed."""
    pairs: list[tuple[Draft, Draft]] = []
    for placeholder in (r"{\1}", "{}"):
        paired = {id(draft) for pair in pairs for draft in pair}
        sides: list[dict[tuple[str, str], list[Draft]]] = [{}, {}]
        for side, members in zip(sides, (drafts, known), strict=True):
            for draft in (each for each in members if id(each) not in paired):
                path = PATH_PARAMETER.sub(placeholder, draft.operation.base_path + draft.operation.path)
                side.setdefault((draft.operation.method, path.rstrip("/")), []).append(draft)
        for key, candidates in sides[0].items():
            if len(candidates) == len(sides[1].get(key, ())) == 1:
                pairs.append((candidates[0], sides[1][key][0]))
    return pairs


def _own_name(operation: SpecOperation) -> str:
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", operation.operation_id).strip("_-")
    return name or route_name(operation.method, operation.path)


def _description(operation: SpecOperation) -> str:
    summary, details = operation.summary, operation.description
    paragraphs = [details] if details.startswith(summary.rstrip(".")) else [summary, details]
    described = "\n\n".join(filter(None, paragraphs)) or operation.route
    return f"Deprecated. {described}" if operation.deprecated else described


def _module_name(tags: Sequence[str]) -> str:
    name = identifier(tags[0] if tags else "", (), MAX_TOOL_NAME, "operations")
    return f"{name}_" if _WINDOWS_DEVICE.fullmatch(name) else name


def _python_keywords(arguments: Iterable[str]) -> dict[str, str]:
    keywords: dict[str, str] = {}
    taken: set[str] = set()
    for argument in arguments:
        # The argument and its keyword must fit on one line together.
        keywords[argument] = identifier(argument, taken, min(48, 92 - len(argument)), "value")
        taken.add(keywords[argument])
    return keywords
