"""Documents to give `watchword new`, and ways to look at the vendor that it makes."""

from ruamel.yaml import YAML

from watchword.testing import connect

ONLY_ACME = {"WATCHWORD_VENDORS": "acme"}
EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
ROWS = {"type": "array", "items": {"type": "object"}}
TEXT, COUNT = {"type": "string"}, {"type": "integer"}


def manifest_of(folder):
    return YAML(typ="safe").load(folder / "manifest.yaml")


def holding(**properties):
    return {"type": "object", "properties": properties}


def listing(parameters=(), reply=ROWS, headers=(), **more):
    content = {
        "application/json": {"schema": reply if reply is ROWS else {"type": "object", "properties": reply}}
    }
    operation = {
        "parameters": [{"name": name, "in": "query", "schema": TEXT} for name in parameters],
        "responses": {"200": {"content": content, "headers": {name: {} for name in headers}}},
    }
    return {"openapi": "3.0.0", "paths": {"/things": {"get": operation}}, **more}


def replying(schema, **rest):
    return {"responses": {"200": {"content": {"application/json": {"schema": schema}}}}, **rest}


def serving(folder, tenant, **variables):
    return connect(tenant.env() | ONLY_ACME | {"WATCHWORD_VENDOR_PATH": str(folder)} | variables)


async def tiers(folder, tenant):
    async with serving(folder, tenant, WATCHWORD_TOOL_MODE="all", **EVERY_TIER) as client:
        tools = (await client.tools()).items()
    return {name: tool["_meta"]["watchword"]["tier"] for name, tool in tools if name.startswith("acme_")}
