"""What `check` and `diff` say of rules and documents that would fail without a word."""

import itertools
import json

import pytest

from support.compiler import NUMBER, TEXT, document, operation, parameter, record, ref, write, write_vendor
from watchword import folders

NAMES = (f"depot{number}" for number in itertools.count())
HOST = record(id=NUMBER, recoveryKey=TEXT, parent=ref("Host"))
PAGE = record(items={"type": "array", "items": ref("Host")}, meta=record(next=TEXT, total=NUMBER))
PAGING = {"type": "cursor", "rows": "items", "next": "meta.next", "param": {"name": "cursor"}}
MASKS = [{"fields": ["recoveryKey"]}]
TOOL = '''
from watchword import Api, Json, tool


@tool(tier="read", uses=[USE])
async def custom(api: Api) -> Json:
    """Does nothing."""
'''


def spec_of(page=PAGE, host=HOST, name="listHosts"):
    replies = {"200": {"description": "ok", "content": {"application/json": {"schema": page}}}}
    paths = {
        "/hosts": {"get": operation(parameter("cursor"), name=name, responses=replies)},
        "/hosts/{id}": {"get": operation(parameter("id", "path"), name="getHost")},
    }
    return document(paths, servers=[{"url": "/v1"}], components={"schemas": {"Host": host}})


@pytest.fixture
def vendor(tmp_path, run):
    def making(spec=None, paging=PAGING, use="GET /v1/hosts", **manifest):
        folder = tmp_path / next(NAMES)
        write(folder / "custom.py", TOOL.replace("USE", repr(use)))
        apis = {"main": {"url": "url", "paging": paging}}
        write_vendor(folder, spec or spec_of(), apis=apis, tools=["custom"], tool_prefix="", **manifest)
        assert run("generate", folder)[0] == 0
        return folder

    return making


@pytest.fixture
def warnings(run):
    def checking(folder):
        findings = json.loads(run("check", folder, "--json")[1])[folder.name]
        return [each["message"] for each in findings if each["area"] == "rules"]

    return checking


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"secrets": [{"fields": ["recovryKey"]}]}, "mask nothing. Did you mean 'recoveryKey'?"),
        ({"secrets": [{"fields": ["items[].recovryKey"]}]}, "mask nothing. Did you mean 'recoveryKey'?"),
        ({"secrets": [{"fields": ["a"], "pairs": {"name": "id", "value": "val"}}]}, "a key 'val'"),
        ({"paging": PAGING | {"rows": "item"}}, "never paged. It has one at 'items'."),
        ({"paging": PAGING | {"rows": "meta"}}, "no list at 'meta'"),
        ({"paging": PAGING | {"next": "meta.nxt"}}, "end early. Did you mean 'meta.next'?"),
        ({"paging": PAGING | {"total": "total"}}, "has no 'total'"),
        ({"paging": PAGING | {"param": {"name": "curser"}}}, "first page. Did you mean 'cursor'?"),
        ({"paging": PAGING | {"param": {"name": "cursor", "in": "body"}}}, "no 'cursor' in its body"),
        ({"paging": {"type": "last_id", "rows": "items", "id": "uid", "param": {"name": "cursor"}}}, "'uid'"),
        ({"use": "GET /hosts"}, "no operation of the spec. Did you mean 'GET /v1/hosts'?"),
        ({"use": "HEAD /v1/hosts"}, "no operation of the spec"),
        ({"use": "get /v1/hosts"}, "a route is a method and a path"),
        ({"use": "/v1/hosts"}, "a route is a method and a path"),
        ({"use": "listHosts"}, "a route is a method and a path"),
        ({"use": "GET /v1/hosts?all=1"}, "a route is a method and a path"),
    ],
)
def test_check_warns_of_a_name_that_the_document_lacks(vendor, warnings, mistake, complaint):
    [warning] = warnings(vendor(**mistake))
    assert complaint in warning


@pytest.mark.parametrize(
    "sound",
    [
        {"secrets": [{"fields": ["RECOVERY_KEY", "items[].recoveryKey", "*password"]}, {"by_form": False}]},
        {"secrets": [{"path": "/v1/hosts/*/", "fields": ["pin"], "raw_only": True}]},
        {"secrets": [{"path": "/v1/hosts/{id}", "fields": ["pin"]}]},
        {"spec": spec_of({"type": "object"}), "secrets": [{"fields": ["pin"]}]},
        {"spec": spec_of(record(items=PAGE["properties"]["items"], meta={"type": "object"}))},
        {"spec": spec_of({"oneOf": [record(error=TEXT), {"allOf": [PAGE]}]})},
        {"paging": [{"type": "none", "path": "/v1/hosts"}, PAGING | {"next": "elsewhere"}]},
        {"use": "GET /v1/hosts/me"},
        {"use": "GET /v1/**"},
        {"use": "GET /v1/beta", "safety": [{"path": "/v1/beta", "tier": "read", "raw_only": True}]},
    ],
)
def test_check_has_no_warning_for_what_is_right_or_left_open(vendor, warnings, sound):
    assert warnings(vendor(**sound)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["forticnapp", "sentinelone", "tie"])
def test_check_has_no_warning_for_a_bundled_vendors_rules(warnings, name):
    assert warnings(folders.VENDORS / name) == []


@pytest.fixture(params=["named", "put in place"])
def diff(request, run, tmp_path):
    def comparing(folder, newer):
        named = request.param == "named"
        path = write(tmp_path / "newer.json" if named else folder / "openapi.json", newer)
        report = json.loads(run("diff", folder, *[path] * named, "--json")[1])
        return [(each["kind"], each["tool"], each["detail"]) for each in report["changes"]], report[
            "warnings"
        ]

    return comparing


def test_diff_shows_a_new_operation_id_and_the_rules_that_it_breaks(vendor, diff):
    folder = vendor(secrets=MASKS, operations={"listHosts": {"keywords": ["laptops"]}})
    changes, [warning] = diff(folder, spec_of(name="hostsList"))
    assert changes == [("renamed", "listHosts", "becomes hostsList")]
    assert "there is no operation 'listHosts'" in warning


def test_diff_shows_no_rename_where_the_manifest_names_the_tool(vendor, diff):
    folder = vendor(secrets=MASKS, operations={"GET /hosts": {"name": "hosts"}})
    assert diff(folder, spec_of(name="hostsList")) == ([], [])


def test_diff_shows_new_reply_fields_that_look_secret_and_are_not_masked(vendor, diff):
    logins = {"additionalProperties": record(apiToken=TEXT, hasPassword={"type": "boolean"})}
    host = {"allOf": [HOST, record(logins=logins, vpnPassword=TEXT, nextToken=TEXT)]}
    folder = vendor(secrets=[{"fields": ["recoveryKey", "vpnpassword"]}])
    assert diff(folder, spec_of(host=host)) == ([("secret", "listHosts", "not masked: apiToken")], [])


def test_diff_is_silent_on_a_field_that_was_there_before(vendor, run, tmp_path):
    report = run("diff", vendor(), write(tmp_path / "newer.json", spec_of()), "--json")[1]
    assert json.loads(report) == {"changes": [], "warnings": []}


def test_diff_shows_a_mask_that_a_renamed_field_has_left_behind(vendor, diff):
    _, [warning] = diff(vendor(secrets=MASKS), spec_of(host=record(recovery=TEXT)))
    assert "a key 'recoveryKey', so it may mask nothing" in warning


def test_diff_says_once_that_a_document_has_ids_of_its_own(run, tmp_path):
    ours, theirs = (
        document({f"/{n}": {"get": operation(name=f"{word}{n}")} for n in range(12)}) for word in "ab"
    )
    run("generate", folder := write_vendor(tmp_path / next(NAMES), ours))
    report = json.loads(run("diff", folder, write(tmp_path / "theirs.json", theirs), "--json")[1])
    assert report["changes"] == []
    assert "would rename 12 tools" in report["warnings"][0]
