"""The framework's parsers give an answer or their own error for any input."""

import json
import tempfile
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import httpx
from hypothesis import example
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from support.compiler import body, document, operation, parameter, record, ref, write
from support.fuzzing import fuzz, json_values, made_of
from watchword import ConfigError, Reply, Request, ToolError
from watchword.calls.arguments.check import ArgumentCheck
from watchword.calls.results.cutting import cut
from watchword.calls.results.json_safety import portable
from watchword.calls.results.select import apply_select
from watchword.compiler.on_demand import bare
from watchword.config.env_lines import env_lines
from watchword.gate.policy.parsing import parse_policy
from watchword.gate.policy.selectors import Selector, ToolFacts
from watchword.onboarding.json_editing import with_member
from watchword.upstream.masking import Masks
from watchword.upstream.paging import read_page
from watchword.upstream.paths import normalise, readings
from watchword.values import compact

BASE = "https://vendor.example"
PATHS = made_of(
    "/", "a", ".", "..", "%2e", "%2F", "%25", "%", "%5c", ";", "?", "=", "#", " ", "\uff0f", "@", "é"
)
LINKS = made_of(
    "http://", "//", "other.example", "[", "]", ":", "@", "/", "..", "?", "page=2", "#", "%", "\u2100", " "
)
GLOBS = made_of("get", "_", "*", "?", "[", "]", "!", "-", "a", "z", "tag:", "tier:", " ", ".", size=8)
YAML = made_of(
    *(
        "members:",
        "groups:",
        "globallyDisabled:",
        "org:",
        "reserved:",
        "\n",
        "\n  ",
        " ",
        "- ",
        "a",
        "a: ",
        "007",
    ),
    *(
        "[",
        "]",
        "{",
        "}",
        ",",
        "&a ",
        "*a",
        "<<: ",
        "!!int ",
        "? ",
        "|",
        '"',
        "\\U",
        "\\ud800",
        "ffffffff",
        "\x85",
    ),
    *("---", "%YAML 1.3\n", "%YAML 1.2\n", "\t", "#", "\xa0"),
)
SELECTS = made_of(
    *(
        "a",
        "@",
        ".",
        "[]",
        "[*]",
        "*",
        "[0]",
        "[::0]",
        "[?",
        "[",
        "]",
        "{a:",
        "}",
        "|",
        "||",
        ",",
        "&",
        "(",
        ")",
        "<",
    ),
    *(
        "`1`",
        "'a'",
        "sum(",
        "sort_by(",
        "to_number(",
        "ceil(",
        "merge(",
        "max_by(",
        "contains(",
        "map(&",
        "'nan'",
    ),
    size=8,
)
COMMENTS = st.lists(st.sampled_from([" ", "\r\n", '// "a": {,\n', '/* } " \n*/', "/**/", "///*\n"])).map(
    "".join
)


@fuzz(PATHS)
def test_paths(text):
    with suppress(ToolError):
        request = normalise(Request("main", "GET", f"/{text}"))
        assert normalise(request) == request
        sent = httpx.URL(BASE + request.path)
        assert (sent.host, sent.raw_path.decode()) == ("vendor.example", request.path)
        assert readings(request.path)[0] == request.path


@fuzz(LINKS, json_values(LINKS, st.sampled_from(["id", "next"]), size=4), st.booleans())
@example("http://[", None, True)
def test_paging_links(link, odd, by_link):
    data = {"rows": [{"id": odd}], "next": link if by_link else odd, "total": odd}
    headers = httpx.Headers({"link": f'<{link}>; rel="next"'.encode()})
    reply = Reply(Request("main", "GET", "/rows"), 200, headers, data)
    for kind in ("next_url", "link_header", "cursor", "last_id", "offset", "page"):
        rule = {"type": kind, "rows": "rows", "next": "next", "total": "total", "id": "id"}
        rule |= {} if kind in ("next_url", "link_header") else {"param": {"name": "page"}}
        page = read_page(rule, reply, None, BASE)
        assert page.rows == data["rows"]
        with suppress(ToolError):
            assert page.next is None or httpx.URL(BASE + normalise(page.next).path).host == "vendor.example"


@fuzz(GLOBS)
def test_selectors(text):
    try:
        selector = Selector(text)
    except ValueError:
        return
    matched = selector.matches(ToolFacts("Get_A", "acme", None, "read", ()))
    if ":" not in text:
        assert matched == all(fnmatchcase("get_a", word) for word in text.lower().split())


@fuzz(YAML)
@example("%YAML 1.3\n\x85")
def test_policies_and_env_files(text):
    with suppress(ConfigError):
        policy = parse_policy(text, "policy")
        assert (
            parse_policy(json.dumps(policy.document, ensure_ascii=False), "policy").revision
            == policy.revision
        )
    assert all(line.name or line.fault for line in env_lines(text, Path(".env")))


KEYS = st.sampled_from(["id", "of", "tags", "on"])
ARGUMENTS = record(node={"$ref": "#/$defs/Node"}, ids={"type": "array", "items": {"type": "integer"}}) | {
    "$defs": {
        "Node": {
            "anyOf": [
                record(["id"], id={"type": "string"}, of={"$ref": "#/$defs/Node"}),
                record(on={"enum": ["true", "false"]}, of={"$ref": "#/$defs/Node"})
                | {"additionalProperties": False},
                {"type": "array", "items": {"$ref": "#/$defs/Node"}},
            ]
        }
    }
}
CHECK, PLAIN_CHECK = ArgumentCheck(ARGUMENTS), Draft202012Validator(ARGUMENTS)
JSON_TEXT = made_of("[", "]", "{", "}", '"id":', '"\\ud800"', '{"id":', "1", "NaN", ",", "-", size=6)


@fuzz(st.sampled_from(["node", "ids"]), json_values(JSON_TEXT, KEYS), st.booleans())
def test_arguments(name, value, as_text):
    try:
        checked = CHECK.check({name: json.dumps(value) if as_text else value})
    except ToolError as error:
        assert (
            "lost digits" in error.message
            or not PLAIN_CHECK.is_valid({name: value})
            or "JSON text" in error.message
        )
        return
    assert PLAIN_CHECK.is_valid(checked)
    assert CHECK.check(checked) == checked


@fuzz(SELECTS, json_values(keys=st.just("a")))
@example("to_array(&a)", None)
def test_select(expression, data):
    with suppress(ToolError):
        selected, _ = apply_select(expression, data)
        assert len(compact(selected)) <= 128 * (len(compact(data)) + len(expression))


def leaves(value):
    if isinstance(value, dict | list):
        return [
            leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)
        ]
    return list(value) if isinstance(value, str) else [value]


@fuzz(
    st.lists(
        json_values(
            st.tuples(st.text(max_size=4), st.integers(1, 200)).map(lambda pair: pair[0] * pair[1]), size=6
        )
    ),
    st.integers(500, 900),
)
def test_the_size_cut(rows, budget):
    rows = portable(rows)
    parts = cut(rows, budget)
    assert all(len(compact(part)) <= budget for part in parts)
    kept, whole = leaves(parts), leaves(rows)
    assert set(kept) == set(whole)
    assert len(kept) >= len(whole)
    if all(len(compact(row)) < budget - 2 for row in rows):
        assert [row for part in parts for row in part] == rows


@fuzz(
    st.dictionaries(
        st.sampled_from(["servers", "a", "//", '"']),
        json_values(made_of("//", "/*", '"', ",}", "\\", size=3), size=4),
    ),
    COMMENTS,
    made_of("{", "}", '"servers":', '"', "/*", ",", "\\", "[]"),
)
def test_json_with_comments(settings, gap, noise):
    members = "".join(f"{gap}{json.dumps(key)}{gap}:{json.dumps(value)}," for key, value in settings.items())
    text = f"{gap}{{{members}{gap}}}"
    if isinstance(settings.get("servers") or {}, dict):
        edited = with_member(text, "servers", "ours", 1, source="settings")
        assert with_member(edited, "servers", "ours", 1, source="settings") == edited
        assert edited.count(gap) >= text.count(gap) or not gap.strip()
        assert all(json.dumps(value) in edited for key, value in settings.items() if key != "servers")
    with suppress(ConfigError):
        assert '"ours": 1' in with_member(noise, "servers", "ours", 1, source="settings")


KEYWORDS = st.sampled_from(
    [
        *(
            "type",
            "$ref",
            "allOf",
            "oneOf",
            "anyOf",
            "not",
            "if",
            "then",
            "items",
            "prefixItems",
            "properties",
            "enum",
        ),
        *(
            "const",
            "required",
            "default",
            "discriminator",
            "mapping",
            "propertyName",
            "additionalProperties",
            "name",
        ),
        *(
            "patternProperties",
            "pattern",
            "minimum",
            "exclusiveMinimum",
            "multipleOf",
            "maxLength",
            "nullable",
            "in",
        ),
        *(
            "content",
            "schema",
            "style",
            "parameters",
            "requestBody",
            "servers",
            "url",
            "security",
            "tags",
            "format",
        ),
        *(
            "operationId",
            "responses",
            "encoding",
            "application/json",
            "multipart/form-data",
            "examples",
            "readOnly",
        ),
    ]
)
WORDS = st.sampled_from(
    [
        "object",
        "array",
        "string",
        "integer",
        "#/components/schemas/A",
        "#",
        "#/paths",
        "body",
        "path",
        "a\0.json",
        "(",
        "class",
        "\ud800",
        "'''",
        "//[",
    ]
) | st.sampled_from([ref("A"), [ref("A"), ref("B")], record(a=ref("A"))])


def holders(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from holders(child)


@cache
def clean_spec(version):
    schemas = {
        "A": record(["b"], b=ref("B"), all={"type": "array", "items": ref("A")}),
        "B": {"type": "string"},
    }
    post = operation(parameter("id", "path"), parameter("q", schema=ref("B")), requestBody=body(ref("A")))
    schemes = {"key": {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}}}
    components = {"schemas": schemas, "securitySchemes": schemes}
    return json.dumps(
        document({"/a/{id}": {"post": post}}, version, components=components, security=[{"key": []}])
    )


@fuzz(
    st.sampled_from(["2.0", "3.0.3", "3.1.0"]),
    st.lists(
        st.tuples(st.integers(0, 40), KEYWORDS | st.integers(0, 5), json_values(WORDS, KEYWORDS, size=4)),
        min_size=1,
        max_size=6,
    ),
)
def test_the_compiler(version, changes):
    spec = json.loads(clean_spec(version))
    for at, key, value in changes:
        nodes = list(holders(spec))
        node = nodes[at % len(nodes)]
        # A number stands for one of the keys that are there.
        node[key if isinstance(key, str) else [*node, "type"][key % (len(node) + 1)]] = json.loads(
            json.dumps(value)
        )
    with tempfile.TemporaryDirectory() as folder, suppress(ConfigError):
        for name, content in bare(write(Path(folder, "spec.json"), spec)).files.items():
            if name.endswith(".py"):
                compile(content, name, "exec")
            for tool in json.loads(content)["tools"] if name.endswith(".json") else ():
                Draft202012Validator.check_schema(tool["input_schema"])


SECRETS = Masks(
    [{"fields": ["*token", "a.b"]}, {"fields": ["pin"], "pairs": {"name": "name", "value": "value"}}]
)
NEAR_SECRETS = json_values(
    st.sampled_from(
        ["planted-123", "see planted-123", "PIN", '{"Token": "x"}', '[{"token": 1}]', "a://b:c@d"]
    ),
    st.sampled_from(["a", "b", "api_token", "name", "value", "kty", "d"]),
    size=30,
)


@fuzz(NEAR_SECRETS)
def test_the_scan_of_a_reply_spares_no_work_that_would_mask_something(value):
    scanned, walked = json.loads(text := compact([value])), json.loads(text)
    assert (SECRETS.apply(scanned, text), scanned) == (SECRETS.apply(walked), walked)
