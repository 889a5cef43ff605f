"""SentinelOne's own Swagger document, as a judge of requests, and small helpers for its tests."""

import gzip
import json
import re
from functools import cache

import jsonschema

V = "/web/api/v2.1"
ALERTS_PATH = f"{V}/unifiedalerts/graphql"
# The console's own routes, which its document leaves out.
UNDOCUMENTED = re.compile(r"graphql|/hyper-automate/api/v1/")


def refusal(envelope, category=None):
    """The message of a call that must have failed."""
    assert not envelope["success"], envelope
    assert category in (None, envelope["error"]["category"]), envelope["error"]
    return envelope["error"]["message"]


def changes(tenant):
    return [request for request in tenant.requests() if request.method != "GET"]


@cache
def vendor_document(shared):
    with gzip.open(shared / "specs" / "sentinelone.swagger.json.gz") as file:
        return VendorDocument(json.load(file))


class VendorDocument:
    def __init__(self, document):
        self._definitions = document["definitions"]
        self.operations = {
            (method.upper(), path): operation
            for path, item in document["paths"].items()
            for method, operation in item.items()
        }

    def parameters(self, method, path):
        parameters = self.operations[method, path].get("parameters", [])
        return {one["name"]: one for one in parameters if one["in"] in ("path", "query")}

    def body(self, method, path):
        parameters = self.operations[method, path].get("parameters", [])
        return next((self.schema(one["schema"]) for one in parameters if one["in"] == "body"), None)

    def reply(self, method, path):
        replies = self.operations[method, path]["responses"]
        return next(
            (self.schema(one["schema"]) for code, one in replies.items() if code < "300" and "schema" in one),
            {},
        )

    def schema(self, node, inside=()):
        """Plain JSON Schema that refuses unknown fields, as the product does."""
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            return {} if name in inside else self.schema(self._definitions[name], (*inside, name))
        schema = {key: node[key] for key in ("type", "enum") if node.get(key)}
        if "items" in node:
            schema["items"] = self.schema(node["items"], inside)
        if node.get("properties"):
            schema["properties"] = {
                name: self.schema(one, inside) for name, one in node["properties"].items()
            }
            schema |= {"required": node.get("required", []), "additionalProperties": False}
        return schema

    def problems(self, request):
        if not request.path.startswith((V, "/sdl/v2/api/")) or UNDOCUMENTED.search(request.path):
            return []
        templates = [
            path
            for method, path in self.operations
            if method == request.method and re.fullmatch(re.sub(r"\{.*?\}", "[^/]+", path), request.path)
        ]
        if not templates:
            return ["no such operation"]
        route = request.method, min(templates, key=lambda path: path.count("{"))
        declared = self.parameters(*route)
        found = [f"unknown parameter {name}" for name in request.query if name not in declared]
        for name, text in request.query_items:
            schema = self.schema(declared.get(name, {}))
            allowed = [str(one).lower() for one in schema.get("items", schema).get("enum", [])]
            found += [f"{name}={one}" for one in text.lower().split(",") if allowed and one not in allowed]
        if request.body and (body := self.body(*route)):
            found += [error.message for error in jsonschema.Draft4Validator(body).iter_errors(request.json)]
        return found
