"""What clients are sent is the subset that all of them accept. The server still checks the whole schema."""

import gzip
import json

import pytest
from jsonschema import Draft202012Validator

from support.compiler import NUMBER, TEXT, document, operation, parameter, posting, record, ref, write
from watchword.compiler.cache import render_bare
from watchword.manifest.catalog import read_catalog
from watchword.manifest.discovery import find_vendors
from watchword.manifest.listed_schema import listed_schema

KEYWORDS = {
    "string": {"enum", "pattern", "format", "minLength", "maxLength"},
    "integer": {"minimum", "maximum"},
    "number": {"minimum", "maximum"},
    "array": {"items", "minItems", "maxItems"},
    "object": {"properties", "required", "additionalProperties"},
}


def assert_every_provider_accepts(schema):
    assert ("type" in schema) != ("anyOf" in schema)
    allowed = {"type", "anyOf", "description", "default", *KEYWORDS.get(schema.get("type"), ())}
    assert schema.keys() <= allowed
    assert ("items" in schema) == (schema.get("type") == "array")
    assert all(isinstance(value, str) and value for value in schema.get("enum", ()))
    assert set(schema.get("required", ())) <= schema.get("properties", {}).keys()
    assert all(abs(schema.get(bound, 0)) < 2**53 for bound in ("minimum", "maximum"))
    inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    for each in filter(None, [*inner, *schema.get("properties", {}).values()]):
        assert_every_provider_accepts(each)


def listed(schema, **rest):
    root = listed_schema({"type": "object", "properties": {"a": schema}, **rest})
    Draft202012Validator.check_schema(root)
    assert_every_provider_accepts(root)
    return root["properties"]["a"]


@pytest.mark.parametrize(
    "pattern", ["^[0-9]+$", r"^(?:a|b\.c){1,3}?[^\s/-]*$", r"^[\w.\-]+@\S+$", r"[\[\]]", "^[-a-zé]*$"]
)
def test_a_pattern_that_every_engine_reads_is_listed(pattern):
    assert listed(TEXT | {"pattern": pattern})["pattern"] == pattern


@pytest.mark.parametrize(
    "pattern",
    [
        *("^(?!root$)[a-z]+$", "(?<=a)b", r"(a)\1", "(?P<n>a)", "(?i)a", r"\Aa\Z", r"a\b", "a++", "a{,3}"),
        *(r"^[a-z#[\]]+$", r"^floor\:[0-9]+$", r"^\p{L}+$", r"[\w-.]", r"a\-b", "a{x}", "a]", "[^]a]"),
        *("[a&&b]", "a{1,5000}"),
    ],
)
def test_any_other_pattern_is_not(pattern):
    assert listed(TEXT | {"pattern": pattern}) == TEXT


@pytest.mark.parametrize(
    ("stated", "shown"),
    [
        (NUMBER | {"minimum": 0, "maximum": 2**63 - 1, "default": 2**60}, NUMBER | {"minimum": 0}),
        (NUMBER | {"exclusiveMinimum": 0, "exclusiveMaximum": 9}, NUMBER | {"minimum": 1, "maximum": 8}),
        (NUMBER | {"enum": [1, 2]}, NUMBER | {"description": "One of: 1, 2."}),
        (TEXT | {"enum": ["a", ""]}, TEXT | {"description": 'One of: "a", "".'}),
        ({"const": "a"}, TEXT | {"enum": ["a"]}),
        (TEXT | {"format": "uri", "description": "Where."}, TEXT | {"description": "Where. Format: uri."}),
        (
            {"type": ["string", "null"], "enum": ["a", None]},
            {"anyOf": [TEXT | {"enum": ["a"]}, {"type": "null"}]},
        ),
        (
            {"type": "array", "items": TEXT, "maxItems": 5000},
            {"type": "array", "items": TEXT, "description": "At most 5000 items."},
        ),
        (
            record(a=TEXT, b=TEXT) | {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
            record(a=TEXT, b=TEXT) | {"description": "Needs a or b."},
        ),
    ],
)
def test_what_a_provider_refuses_is_said_another_way(stated, shown):
    assert listed(stated) == shown


@pytest.mark.parametrize(
    ("stated", "value"),
    [
        ({}, [{"a": 1}, None]),
        ({"type": "array"}, [[1], "a"]),
        ({"type": "object", "required": ["x"]}, {"x": 1.5}),
        ({"type": "array", "prefixItems": [NUMBER], "items": TEXT}, [1, "a"]),
        ({"type": "object", "patternProperties": {"^x": TEXT}, "additionalProperties": False}, {"xy": "a"}),
    ],
)
def test_a_client_that_checks_arguments_refuses_no_good_one(stated, value):
    Draft202012Validator(listed(stated)).validate(value)


def test_references_are_written_out_and_the_size_stays_linear():
    def definition(number):
        return {"$ref": f"#/$defs/d{number}"}

    loop = listed(definition(0), **{"$defs": {"d0": record(next=definition(0))}})
    assert loop == record(next={"type": "object", "description": "Has the same form as a."})
    doubling = {f"d{n}": record(x=definition(n + 1), y=definition(n + 1)) for n in range(40)}
    assert len(json.dumps(listed(definition(0), **{"$defs": doubling}))) < 30_000


async def test_the_server_checks_what_it_does_not_list(serve, recorder):
    login = parameter("login", schema=TEXT | {"pattern": "^(?!root$)[a-z]+$"})
    size = parameter("size", schema=NUMBER | {"maximum": 2**63 - 1})
    spec = document({"/people": {"get": operation(login, size)}})
    async with serve(spec, WATCHWORD_TOOL_MODE="search") as client:
        offered = (await client.data("describe_tool", name="act"))["inputSchema"]["properties"]
        assert (offered["login"], offered["size"]) == (TEXT, NUMBER)
        assert not (await client.call("act", login="root"))["success"]
        await client.data("act", login="ada")
    assert [request.target for request in recorder.requests()] == ["/people?login=ada"]


async def test_a_recursive_body_is_listed_without_references(serve):
    async with serve(posting(ref("Node"), schemas={"Node": record(id=TEXT, parent=ref("Node"))})) as client:
        assert_every_provider_accepts((await client.tools())["act"]["inputSchema"])


def test_every_bundled_tool_is_listed_in_the_subset():
    for folder in find_vendors({}).values():
        for tool in read_catalog(folder / "generated")["tools"]:
            assert_every_provider_accepts(listed_schema(tool["input_schema"]))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["harbor.yaml", "misp.yaml", "netbird.yaml", "pagerduty.json", "wazuh.yaml"])
def test_so_is_every_tool_of_a_real_document(shared, tmp_path, name):
    text = gzip.decompress((shared / f"specs/corpus/{name}.gz").read_bytes()).decode()
    for tool in read_catalog(render_bare(write(tmp_path / name, text)))["tools"]:
        assert_every_provider_accepts(listed_schema(tool["input_schema"]))
