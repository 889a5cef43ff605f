"""Our own description of the API and its tools, held against the vendor's and the old server's."""

import json

import pytest
from watchword_vendors.tie.directory.passwords import PASSWORD_ATTRIBUTES

from watchword.folders import VENDORS
from watchword.sandbox.conformance import read_document

# The vendor's document omits the parameters with which these two lists page.
ADDED_PARAMETERS = {
    "list_ad_objects": {"lastIdentifierSeen", "batchSize", "timestamp"},
    "list_changed_deviances": {"lastIdentifierSeen", "batchSize", "resolved"},
}
# A tree of five chart types by three kinds of series, which we describe as one object.
SIMPLIFIED_BODIES = {"set_widget_options"}
ADDED_ARGUMENTS = ADDED_PARAMETERS | {"query_ad_objects": {"offset", "attributes"}}
RAISED_TO_DESTRUCTIVE = {
    *("get_api_key", "get_report_access_token", "get_relay_linking_key", "login", "create_api_key"),
    *("refresh_report_access_token", "set_user_roles", "set_role_permissions", "change_password"),
    *("generate_saml_certificate", "update_ldap_configuration", "update_saml_configuration"),
    *("update_deviances_by_checker", "unstage_profile", "commit_profile", "create_checker_option"),
    *("create_attack_type_option", "update_attack_type_configuration", "update_application_settings"),
    *("update_lockout_policy", "update_license", "create_user", "clone_role", "create_email_notifier"),
    *("create_syslog", "create_infrastructure", "create_directory"),
}
OWN_TOOLS = {"get_topology", "get_preferred_profile", "query_ad_objects", "get_ad_object"}


@pytest.fixture(scope="module")
def ours():
    return read_document(VENDORS / "tie" / "openapi.yaml")


@pytest.fixture(scope="module")
def theirs(shared):
    return json.loads((shared / "specs" / "tie.openapi.json").read_text(encoding="utf-8"))


def operations(document):
    return {(method, path): each for path, item in document["paths"].items() for method, each in item.items()}


def shape(schema):
    """Types, choices and names. Of a body with variants: the common part, plus each variant's properties."""
    if "allOf" in schema:
        common = shape(schema["allOf"][0])
        for variant in variants(schema):
            common["properties"] = shape(variant)["properties"] | common["properties"]
        return common
    if len(schema.get("oneOf", ())) == 1:
        return shape(schema["oneOf"][0])
    return {
        "type": schema.get("type", "string" if "enum" in schema else None),
        "nullable": schema.get("nullable", False),
        "enum": schema.get("enum"),
        "required": sorted(schema.get("required", ())),
        "items": shape(schema["items"]) if "items" in schema else None,
        "oneOf": [shape(choice) for choice in schema.get("oneOf", ())],
        "properties": {name: shape(each) for name, each in schema.get("properties", {}).items()},
    }


def variants(schema):
    for part in (*schema.get("allOf", ()), *schema.get("oneOf", ())):
        yield from variants(part) if "allOf" in part or "oneOf" in part else [part]


def parameters(document, operation, without=()):
    named = document.get("components", {}).get("parameters", {})
    resolved = [
        named[p["$ref"].rpartition("/")[2]] if "$ref" in p else p for p in operation.get("parameters", ())
    ]
    return {
        (p["in"], p["name"]): (p.get("required", False), shape(p["schema"]))
        for p in resolved
        if p["in"] != "header" and p["name"] not in without
    }


def body(operation):
    return "requestBody" in operation and shape(
        operation["requestBody"]["content"]["application/json"]["schema"]
    )


def test_it_has_the_vendors_operations_parameters_and_bodies(ours, theirs):
    assert operations(ours).keys() == operations(theirs).keys()
    for key, operation in operations(ours).items():
        name, original = operation["operationId"], operations(theirs)[key]
        assert parameters(ours, operation, ADDED_PARAMETERS.get(name, ())) == parameters(theirs, original), (
            name
        )
        assert name in SIMPLIFIED_BODIES or body(operation) == body(original), name


async def test_the_old_tools_keep_their_names_and_arguments_with_corrected_tiers(shared, tenant, serve):
    old_tools = json.loads((shared / "contracts" / "tie.tools.json").read_text(encoding="utf-8"))["tools"]
    async with serve(tenant, "tie-mcp-server", TIE_ALLOWED_SAFETY="read,write,destructive") as client:
        tools = await client.tools()
    for old in (tool for tool in old_tools if "path" in tool or tool["name"] in OWN_TOOLS):
        name = old["name"]
        schema, meta = tools[name]["inputSchema"], tools[name]["_meta"]["watchword"]
        arguments = set(schema["properties"]) - {"page_url", "select", "dry_run", "justification"}
        assert arguments == set(old["arguments"]) | ADDED_ARGUMENTS.get(name, set()), name
        assert set(schema.get("required", ())) <= set(old["required"]), name
        assert (meta.get("method"), meta.get("path")) == (old.get("method"), old.get("path"))
        assert meta["tier"] == ("destructive" if name in RAISED_TO_DESTRUCTIVE else old["safety"]), name


def test_the_scan_and_the_manifest_mask_the_same_attributes():
    rules = read_document(VENDORS / "tie" / "manifest.yaml")["secrets"]
    assert {frozenset(rule["fields"]) for rule in rules if "pairs" in rule} == {PASSWORD_ATTRIBUTES}


async def test_the_vendors_own_document_gives_the_same_tools(shared, tenant, serve):
    def outline(tools):
        return {name: (set(tool["inputSchema"]["properties"]), tool["_meta"]) for name, tool in tools.items()}

    async with serve(tenant, "tie-mcp-server") as client:
        usual = outline(await client.tools())
    spec = str(shared / "specs" / "tie.openapi.json")
    async with serve(tenant, "tie-mcp-server", TIE_OPENAPI_SPEC=spec) as client:
        assert outline(await client.tools()) == usual
        assert (await client.data("query_ad_objects", expression="cn=svc-sql"))["total"] == 1
