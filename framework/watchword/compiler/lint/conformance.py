"""A second opinion on a spec, from openapi-core: whether it is valid, and accepts what its tools send."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import urlencode

import httpx
import openapi_spec_validator
from jsonschema import Draft202012Validator

from ...errors import ToolError
from ...manifest.catalog import ToolEntry
from ...sandbox.conformance import SpecCheck
from ...sandbox.messages import Request
from ...upstream.encoding import build_request
from ...values import UNSET, Json, compact
from ..openapi.document import Document, Node, UnservableError
from ..openapi.operations import SpecOperation
from ..openapi.parameters import PATH_PARAMETER
from ..schemas.keywords import shorten, types_of
from ..tools import Compilation

MAX_FINDINGS = 10

_VALIDATORS = {
    "2.0": openapi_spec_validator.OpenAPIV2SpecValidator,
    "3.0": openapi_spec_validator.OpenAPIV30SpecValidator,
    "3.1": openapi_spec_validator.OpenAPIV31SpecValidator,
}
_SAMPLES: dict[str, Json] = {
    "date": "2026-01-02",
    "date-time": "2026-01-02T03:04:05Z",
    "email": "name@example.com",
    "uuid": "00000000-0000-4000-8000-000000000000",
    "string": "1",
    "integer": 1,
    "number": 1,
    "boolean": True,
}


def spec_findings(compilation: Compilation) -> list[str]:
    document = compilation.document
    data = _self_contained(document)
    findings = _first(_invalidities(document, data), f"{document.path.name} is not valid OpenAPI")
    if document.version != "2.0":
        findings += _first(_refused_samples(compilation, data), "openapi-core refuses a sample call")
    return findings


def _first(findings: Iterator[str], heading: str) -> list[str]:
    found = []
    try:
        for finding in islice(findings, MAX_FINDINGS + 1):
            found.append(f"{heading}: {shorten(finding, 300)}")
    except Exception as error:  # The validators raise anything at all on a document that is far enough off.
        found.append(f"{heading}: the check stopped at {type(error).__name__}: {str(error)[:200]!r}")
    more = [f"{heading}: there are more"] if len(found) > MAX_FINDINGS else []
    return [*dict.fromkeys(found[:MAX_FINDINGS]), *more]


def _self_contained(document: Document) -> Node:
    """A copy whose references all stay inside it, since the validators would fetch any others."""
    outside: dict[str, Any] = {}
    pending: list[str] = []

    def copied(node: Any) -> Any:
        if not isinstance(node, dict):
            return list(map(copied, node)) if isinstance(node, list) else node
        bases = [key for key in ("$id", "$schema", "$dynamicRef") if isinstance(node.get(key), str)]
        copy = {key: copied(value) for key, value in node.items() if key not in bases}
        if isinstance(reference := copy.get("$ref"), str) and not reference.startswith("#"):
            key = reference.encode(errors="replace").hex()
            copy["$ref"] = f"#/x-outside/{key}"
            if key not in outside:
                outside[key] = {}
                pending.append(reference)
        return copy

    data: Node = copied(document.data)
    for reference in pending:
        try:
            outside[reference.encode(errors="replace").hex()] = copied(document.target(reference))
        except UnservableError:
            continue  # Reported already, for each operation that needs it.
    return data | {"x-outside": outside}


def _invalidities(document: Document, data: Node) -> Iterator[str]:
    for error in _VALIDATORS[document.version](data).iter_errors():
        place = "/".join(map(str, error.absolute_path))
        yield f"{place}: {error.message}" if place else error.message


def _refused_samples(compilation: Compilation, data: Node) -> Iterator[str]:
    check = SpecCheck(data, compilation.document.base_path)
    operations = {draft.name: draft.operation for draft in compilation.drafts}
    # openapi-core cannot tell `/things/{id}` from `/things/{type}`.
    shapes = Counter(PATH_PARAMETER.sub("{}", path) for path in data.get("paths") or ())
    for tool in compilation.tools:
        if shapes[PATH_PARAMETER.sub("{}", tool["operation"]["path"])] > 1:
            continue
        request = _sample_request(tool, operations[tool["name"]])
        if request and (problems := check.problems(request)):
            yield f"{tool['name']}: {problems[0]}"


def _sample_request(tool: ToolEntry, stated: SpecOperation) -> Request | None:
    """None when the plain sample does not suit the tool, as when a value must match a pattern."""
    schema = tool["input_schema"]
    arguments = _sample(schema, schema.get("$defs", {}), depth=8)
    if not Draft202012Validator(schema).is_valid(arguments):
        return None
    try:
        sent = build_request(tool["operation"], arguments)
    except ToolError:
        return None
    # The framework supplies what is required and yet no argument, such as credentials.
    offered = {(each["location"], each["name"]) for each in tool["operation"]["parameters"]}
    supplied = [
        each for each in stated.parameters if each.required and (each.location, each.name) not in offered
    ]
    query = [*sent.query, *((each.name, "1") for each in supplied if each.location == "query")]
    headers = {each.name: "application/json" for each in supplied if each.location == "header"}
    body = compact(sent.json) if sent.json is not UNSET else sent.content or b""
    return Request(
        sent.method, f"{sent.path}?{urlencode(query)}", httpx.Headers(headers | dict(sent.headers)), body
    )


def _sample(schema: Node, definitions: Node, depth: int) -> Json:
    """A value with all that is required of it and no more."""
    if not depth:
        return None
    if "$ref" in schema:
        return _sample(definitions[schema["$ref"].rpartition("/")[2]], definitions, depth - 1)
    if stated := schema.get("enum") or schema.get("examples"):
        return stated[0]
    if "anyOf" in schema and "properties" not in schema:
        return _sample(schema["anyOf"][0], definitions, depth - 1)
    kind = next(iter(types_of(schema)), "string")
    if kind == "object":
        properties = schema.get("properties", {})
        return {
            name: _sample(properties.get(name, {}), definitions, depth - 1)
            for name in schema.get("required", ())
        }
    if kind == "array":
        return [_sample(schema["items"], definitions, depth - 1)]
    return schema.get("minimum", _SAMPLES.get(schema.get("format", kind), _SAMPLES.get(kind)))
