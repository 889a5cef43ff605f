"""The manifest's rules, held against the vendor's whole document. `generate` sees only our part of it."""

import re

import pytest

from support.s1 import UNDOCUMENTED, V, refusal, vendor_document
from watchword.folders import VENDORS
from watchword.manifest.loading import load_manifest
from watchword.manifest.rules import listed, matches
from watchword.sandbox import faults

MANIFEST = load_manifest(VENDORS / "sentinelone").data
OTHER_APIS = re.compile(rf"^/(services|v1)/|^\*\*/api/|{V}/private/|{UNDOCUMENTED.pattern}")
SECRET_NAME = re.compile(
    r"(?i)(password|passphrases?|secret|token|apikey|(private|license|secretaccess|encrypted)key"
    r"|keycontent|downloadurl|encryptedcred|twofacode)$"
)
# A page's cursor, and the dates of a user's token.
NOT_SECRET = {"continuationToken", "apiToken"}


@pytest.fixture(scope="module")
def vendor(shared):
    return vendor_document(shared)


def covering(section, method, path):
    return [rule for rule in MANIFEST[section] if matches(rule, "management", method, path)]


def text_fields(schema):
    for name, inner in schema.get("properties", {}).items():
        if inner.get("type") not in ("boolean", "integer"):
            yield name
        yield from text_fields(inner)
    if "items" in schema:
        yield from text_fields(schema["items"])


def test_every_path_of_every_rule_is_one_of_the_vendors(vendor):
    globs = [
        {"method": rule.get("method", ["GET", "POST", "PUT", "DELETE"]), "path": glob}
        for section in ("safety", "targets", "guards", "secrets", "affected", "hints")
        for rule in MANIFEST.get(section, ())
        for glob in listed(rule.get("path"))
        if not OTHER_APIS.search(glob)
    ]
    idle = [glob for glob in globs if not any(matches(glob, "", *route) for route in vendor.operations)]
    assert idle == [] and len(globs) > 150


def test_every_field_that_decides_a_tier_is_one_of_the_vendors(vendor):
    rules = [rule for rule in MANIFEST["safety"] if "destructive_if" in rule and "api" not in rule]
    for rule in rules:
        for condition in rule["destructive_if"]:
            route = next(route for route in vendor.operations if matches(rule, "management", *route))
            schema = vendor.body(*route)
            for name in condition["field"].split("."):
                schema = schema.get("items", schema)["properties"][name]
    assert len(rules) > 5


def test_every_secret_field_of_a_request_or_reply_is_named(vendor):
    unnamed = {}
    for route in vendor.operations:
        schemas = [vendor.body(*route) or {}]
        if not any(rule.get("reveals") for rule in covering("safety", *route)[:1]):
            schemas.append(vendor.reply(*route))
        secret = {name for schema in schemas for name in text_fields(schema) if SECRET_NAME.search(name)}
        named = {name for rule in covering("secrets", *route) for name in rule["fields"]}
        if missing := secret - named - NOT_SECRET:
            unnamed[route] = missing
    assert unnamed == {}


def test_a_count_is_required_only_where_the_vendor_promises_one(vendor):
    for route in vendor.operations:
        if route[0] != "GET" and covering("affected", *route)[0].get("required"):
            assert "affected" in vendor.reply(*route)["properties"]["data"]["properties"], route


async def test_no_change_is_refused_for_the_scope_that_it_goes_into(client, vendor):
    checked = 0
    for method, path in vendor.operations:
        keys = (vendor.body(method, path) or {}).get("properties", {}).get("filter", {}).get("properties", {})
        is_scope = "accountIds" in keys and keys.keys() <= {"accountIds", "siteIds", "groupIds", "tenant"}
        if is_scope and method != "DELETE" and not path.endswith("/validate"):
            arguments = {"path": re.sub(r"\{.*?\}", "77", path), "body": {"filter": {"accountIds": ["1"]}}}
            plan = await client.call(f"s1_api_{method.lower()}", **arguments, dry_run=True)
            assert plan["success"], (method, path)
            checked += 1
    assert checked > 40


async def test_a_quoted_password_is_scrubbed(client, tenant):
    data = {"id": "1", "currentPassword": "old-hunter-2", "newPassword": "new-hunter-3"}
    tenant.inject(faults.status(400, json={"errors": [{"detail": "old-hunter-2 is like new-hunter-3"}]}))
    envelope = await client.call("s1_api_post", path=f"{V}/users/change-password", body={"data": data})
    assert "is like" in refusal(envelope) and "hunter" not in str(envelope)
