"""Small documents and vendor folders for the compiler's tests."""

import json
from email import message_from_bytes, policy

from watchword.sandbox import Response, SimulatedTenant

TEXT = {"type": "string"}
NUMBER = {"type": "integer"}
TEXTS = {"type": "array", "items": TEXT}


class Recorder(SimulatedTenant):
    """Answers everything with an empty object."""

    def env(self):
        return {"WATCHWORD_BASE_URL": self.url, "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}

    def handle(self, request):
        if request.path.endswith("/token"):
            return Response.json({"access_token": "issued-token", "expires_in": 600})
        return Response.json({})


def document(paths, version="3.0.3", **rest):
    key = "swagger" if version == "2.0" else "openapi"
    return {key: version, "info": {"title": "Test", "version": "1"}, "paths": paths, **rest}


def operation(*parameters, name="act", **rest):
    replies = {"200": {"description": "ok"}}
    return {"operationId": name, "parameters": list(parameters), "responses": replies, **rest}


def parameter(name, location="query", schema=TEXT, **rest):
    return {"name": name, "in": location, "schema": schema, "required": location == "path", **rest}


def body(schema, media_type="application/json", **rest):
    return {"required": True, "content": {media_type: {"schema": schema, **rest}}}


def posting(schema, media_type="application/json", version="3.0.3", schemas=None, **rest):
    """A document whose one tool, `act`, posts this body."""
    paths = {"/things": {"post": operation(requestBody=body(schema, media_type, **rest))}}
    return document(paths, version, components={"schemas": schemas or {}})


def record(required=(), **properties):
    return {"type": "object", "properties": properties} | ({"required": list(required)} if required else {})


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def write_vendor(folder, spec, **manifest):
    write(folder / "openapi.json", spec)
    basics = {
        "version": 1,
        "name": folder.name,
        "spec": "openapi.json",
        "settings": {"url": {"env": [f"{folder.name.upper()}_URL"]}},
        "apis": {"main": {"url": "url"}},
    }
    write(folder / "manifest.yaml", json.dumps(basics | manifest, indent=1))
    return folder


def multipart(request):
    """Each part's name, file name, media type and content, as the standard library reads them."""
    head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    return [
        (
            part.get_param("name", header="content-disposition"),
            part.get_filename(),
            part.get("Content-Type"),
            part.get_payload(decode=True),
        )
        for part in message_from_bytes(head + request.body, policy=policy.HTTP).iter_parts()
    ]


def listed_types(schema):
    """The JSON types that a listed argument may have."""
    return [branch["type"] for branch in schema.get("anyOf", [schema])]
