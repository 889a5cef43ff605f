import gzip
import json

import pytest

from support.compiler import NUMBER, TEXT, body, document, operation, parameter, posting, record, write
from watchword.compiler.cache import render_bare
from watchword.compiler.openapi import reading
from watchword.errors import ConfigError

HEAD = "openapi: 3.0.3\ninfo: {title: t, version: 1}\n"
YAML = (
    HEAD
    + "paths:\n  /things:\n    get:\n      operationId: act\n      summary: |\n        Two\n        lines\n"
)
JSON = json.dumps(document({"/things": {"get": operation(summary="Two\nlines")}}), indent="\t")
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
TALL = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("api.yaml", YAML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("API.JSON", JSON.replace("\n", "\r\n").encode("utf-8-sig")),
        ("api.yml.gz", gzip.compress(f"%YAML 1.2\n---\n{YAML}...\n".encode())),
        ("api.json.gz", gzip.compress(JSON.encode())),
        ("download", JSON.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_is_the_same_however_it_was_saved(compiled, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert compiled(tmp_path / name)["act"]["description"] == "Two\nlines"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (
            "[yes, NO, on, 12:30, 2024-10-15, =, 1_000, https://a/b?c]",
            ["yes", "NO", "on", "12:30", "2024-10-15", "=", "1_000", "https://a/b?c"],
        ),
        (
            "[010, 0o10, 0x10, 1e3, -.5, ~, True, '1', !!str 2, !!int '3']",
            [10, 8, 16, 1000.0, -0.5, None, True, "1", "2", 3],
        ),
        ("{200: a, true: b, 1.10: c}", {"200": "a", "true": "b", "1.10": "c"}),
        (
            "[&a {x: 1, y: 1}, &b {x: 2, z: 2}, {<<: [*a, *b], y: 3}]",
            [{"x": 1, "y": 1}, {"x": 2, "z": 2}, {"x": 1, "y": 3, "z": 2}],
        ),
        ("a: |\n  a\n  \ttabbed\n", {"a": "a\n\ttabbed\n"}),
        ("!!python/object/apply:os.getcwd []", []),
    ],
)
def test_yaml_is_version_12_limited_to_json(tmp_path, text, value):
    assert json.dumps(reading.read_values(write(tmp_path / "a.yaml", text)), sort_keys=True) == json.dumps(
        value, sort_keys=True
    )


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.yaml", HEAD + "paths:\n\t/a: {}", r"a\.yaml:4:1: not YAML"),
        ("a.yaml", HEAD + "paths: [a\nb: c", r"a\.yaml:4:2: not YAML"),
        (
            "a.yaml",
            HEAD + "paths:\n  /a: {get: {}}\n  /a: {put: {}}",
            r"a\.yaml:5: the key '/a' appears twice",
        ),
        ("a.yaml", HEAD + "paths: &p {/a: *p}", r"a\.yaml:3: the alias \*p"),
        ("a.yaml", BOMB, r"a\.yaml:\d+: aliases expand beyond the limit of 1,000,000 values"),
        ("a.yaml", f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "aliases expand beyond the limit"),
        ("a.yaml", "a: " + "[" * 100_000, r"a\.yaml:1(:\d+)?: nested more than 128 levels"),
        ("a.yaml", TALL, "nested more than 128 levels"),
        ("a.yaml", f"{YAML}---\n{YAML}", "holds 2 YAML documents"),
        ("a.yaml", "", "has no `openapi` or `swagger` key"),
        ("a.yaml", "<html>Sign in</html>", "has no `openapi` or `swagger` key"),
        ("a.yaml", "swagger: '1.2'", "states version '1.2'"),
        ("a.yaml", HEAD, "has no `paths`"),
        ("a.yaml", HEAD + "paths: {}", "no operation that can be served"),
        ("a.json", '{"openapi": "3.0.0",\n "paths": {,}}', r"a\.json:2:12: not JSON"),
        ("a.json", "[" * 200 + "]" * 200, "nested more than 128 levels"),
        ("a.json", "[" * 100_000, "nested more than 128 levels"),
        ("a.json.gz", "plain", "cannot be read: Not a gzipped file"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_document_is_refused_with_the_place_or_the_limit(tmp_path, name, content, complaint):
    with pytest.raises(ConfigError, match=complaint):
        render_bare(write(tmp_path / name, content))


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "wide.yaml").write_text(YAML, encoding="utf-16")
    (tmp_path / "huge.json.gz").write_bytes(gzip.compress(b" " * 2**20) * 65)
    complaints = {
        "wide.yaml": "save it as UTF-8",
        "huge.json.gz": "limit of 64 MB",
        "none.yaml": "No such file",
        "": "cannot be read",
    }
    for name, complaint in complaints.items():
        with pytest.raises(ConfigError, match=complaint):
            render_bare(tmp_path / name)


def test_references_cannot_make_a_small_file_a_huge_catalog(tmp_path):
    item = {"post": operation(requestBody=body({"enum": ["x" * 2**20]}))}
    paths = {f"/things/{n}": {"$ref": "#/x-item"} for n in range(200)}
    with pytest.raises(ConfigError, match=r"beyond the limit of [\d,]+ bytes of tools"):
        render_bare(write(tmp_path / "a.json", document(paths) | {"x-item": item}))


async def test_references_reach_local_files_and_back(tmp_path, send, refusal):
    spec = write(
        tmp_path / "api.json",
        document({"/things": {"$ref": "paths/all things.json"}}, components={"schemas": {"Size": NUMBER}}),
    )
    write(
        tmp_path / "paths/all things.json",
        {"post": operation(requestBody=body({"$ref": "../parts/tree.yaml#/a~1b"}))},
    )
    tree = record(size={"$ref": "../api.json#/components/schemas/Size"}, child={"$ref": "#/a~1b"})
    write(tmp_path / "parts/tree.yaml", {"a/b": tree})
    assert (await send(spec, body={"child": {"size": 1}})).json == {"child": {"size": 1}}
    assert "body.child.child.size" in await refusal(spec, body={"child": {"child": {"size": "big"}}})


@pytest.mark.parametrize(
    ("path", "broken", "reason"),
    [
        ("/b", operation(requestBody=body({"$ref": "#/nowhere"})), "'#/nowhere' points at nothing"),
        ("/b", operation(requestBody=body({"$ref": "missing.yaml"})), "missing.yaml: cannot be read"),
        ("/b", operation(requestBody=body({"$ref": "../outside.json"})), "within the document's folder"),
        ("/b", operation(requestBody=body({"$ref": "link.json"})), "within the document's folder"),
        ("/b", operation(requestBody=body({"$ref": ".env"})), "only JSON and YAML files"),
        ("/b", operation({"$ref": "#/paths/~1b/post/parameters/0"}), "leads back to itself"),
        ("/b", operation(parameter("a", "elsewhere")), "unknown location"),
        ("/b", operation(parameter("a", style="matrix")), "cannot have the style 'matrix'"),
        ("/b", operation(parameter("a\r\nb", "header")), "cannot be the name of a header"),
        ("/b", operation(requestBody=body(TEXT, "text/plain\r\nA: b")), "is not a media type"),
        ("/b", operation(servers=[{"url": "https://uploads.example.com"}]), "served by another host"),
        ("/b", "not an operation", "it is not an object"),
        ("/b/../c", operation(), "segment of dots"),
        ("@example.com/b", operation(), "must start with one slash"),
        ("/b/{c", operation(), "stray brace"),
    ],
)
def test_an_operation_that_cannot_be_served_is_reported_and_the_rest_load(
    compiled, caplog, tmp_path, path, broken, reason
):
    paths = {"/a": {"get": operation(name="fine")}, path: {"post": broken}}
    spec = write(tmp_path / "specs/api.json", document(paths, servers=[{"url": "https://api.example.com"}]))
    (tmp_path / "specs/link.json").symlink_to(write(tmp_path / "outside.json", TEXT))
    assert list(compiled(spec)) == ["fine"]
    assert f"POST {path!r} is not served" in caplog.text
    assert reason in caplog.text


def test_a_remote_reference_is_never_fetched(tmp_path, recorder):
    with pytest.raises(ConfigError, match="only local files are read"):
        render_bare(write(tmp_path / "a.json", posting({"$ref": f"{recorder.url}/schema.json"})))
    assert recorder.requests() == []


def test_server_variables_may_name_others_but_not_without_end(compiled):
    def served(**defaults):
        variables = {name: {"default": default} for name, default in defaults.items()}
        servers = [{"url": "https://example.com/{a}", "variables": variables}]
        return compiled(document({"/things": {"get": operation()}}, servers=servers))["act"]["uses"]

    assert served(b="v2", a="api/{b}") == ["GET /api/v2/things"]
    for defaults in ({"a": "{b}", "b": "{a}"}, {"a" * n: f"{{{'a' * (n + 1)}}}" * 10 for n in range(1, 12)}):
        with pytest.raises(ConfigError, match="a server's variables name each other"):
            served(**defaults)


def test_many_small_files_cannot_each_stand_for_a_large_one(compiled, tmp_path):
    levels = (f"x{n}: &x{n} [{f'*x{n - 1}, ' * 9}]" for n in range(1, 6))
    part = "\n".join(["x0: &x0 [1, 2, 3]", *levels, "type: array"])
    for number in range(200):
        write(tmp_path / f"part{number}.yaml", part)
    with pytest.raises(ConfigError, match=r"beyond the limit of [\d,]+ bytes of other files"):
        compiled(posting({"properties": {f"p{n}": {"$ref": f"part{n}.yaml"} for n in range(200)}}))
