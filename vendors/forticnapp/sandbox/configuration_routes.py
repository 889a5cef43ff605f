"""Listing, creating, changing and deleting what the simulated tenant's admins have set up."""

from typing import Any

from watchword import Json
from watchword.sandbox import Refusal, Request, Response, route

from .base import API, PRIMARY, BaseTenant
from .configuration import Collection
from .searching import search


class ConfigurationRoutes(BaseTenant):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for name in self.accounts[PRIMARY].configuration:
            self.router.add("GET", f"{API}/{name}", self.list_items)
            self.router.add("POST", f"{API}/{name}", self.create_item)
            self.router.add("POST", f"{API}/{name}/search", self.list_items)
            self.router.add("GET", f"{API}/{name}/{{id}}", self.show_item)
            self.router.add("PUT", f"{API}/{name}/{{id}}", self.change_item)
            self.router.add("PATCH", f"{API}/{name}/{{id}}", self.change_item)
            self.router.add("DELETE", f"{API}/{name}/{{id}}", self.delete_item)

    def list_items(self, request: Request) -> Json:
        rows = [row for row in self._collection(request).rows if request.query.items() <= row.items()]
        rows = [
            row for row in rows if row.get("tokenEnabled") != "0"
        ]  # Disabled agent tokens are not listed.
        return _listing(search(rows, request.json or {}))

    def create_item(self, request: Request) -> Response:
        return Response.json({"data": self._collection(request).add(request.query | request.json)}, 201)

    def show_item(self, request: Request) -> Json:
        collection, name = self._collection(request), request.params["id"]
        if collection.id_field == "intgGuid" and "_" not in name:
            return _listing([row for row in collection.rows if row["type"] == name])
        return {"data": collection.get(name)}

    def change_item(self, request: Request) -> Json:
        row = self._item(request)
        if request.method == "PUT":
            row.clear()
        _merge(row, request.json | {self._collection(request).id_field: request.params["id"]})
        return {"data": row}

    def delete_item(self, request: Request) -> None:
        self._collection(request).rows.remove(self._item(request))

    @route("POST", f"{API}/AlertChannels/{{id}}/test")
    def test_channel(self, request: Request) -> None:
        self._item(request)

    @route("POST", f"{API}/Webhooks/{{kind}}/{{type}}")
    def notify(self, request: Request) -> None:
        raise Refusal(401, "A webhook is signed with its registry's server token")

    @route("GET", f"{API}/ContainerRegistries/{{type}}/{{subtype}}")
    def registries_of_type(self, request: Request) -> Json:
        rows = self._collection(request).rows
        return _listing([row for row in rows if row["data"].get("registryType") == request.params["subtype"]])

    @route("POST", f"{API}/ContainerRegistries/{{id}}/mapPolicies")
    def map_policies(self, request: Request) -> Json:
        self._item(request)["props"] = {"policyEvaluation": request.json}
        return {"data": self._item(request)}

    @route("GET", f"{API}/Policies/Tags")
    def policy_tags(self, request: Request) -> Json:
        return _listing(
            sorted({tag for row in self._collection(request).rows for tag in row.get("tags", ())})
        )

    @route("POST", f"{API}/AlertProfiles/{{id}}/AlertTemplates")
    def add_template(self, request: Request) -> Response:
        self._item(request)["alerts"].append(request.json)
        return Response.json({"data": self._item(request)}, 201)

    @route("PATCH", f"{API}/AlertProfiles/{{id}}/AlertTemplates/{{name}}")
    @route("DELETE", f"{API}/AlertProfiles/{{id}}/AlertTemplates/{{name}}")
    def change_template(self, request: Request) -> Json:
        templates = Collection("name", self._item(request)["alerts"])
        template = templates.get(request.params["name"])
        if request.method == "DELETE":
            templates.rows.remove(template)
            return None
        template.update(request.json)
        return {"data": self._item(request)}

    @route("POST", f"{API}/UserGroups/{{group}}/addUsers")
    @route("POST", f"{API}/UserGroups/{{group}}/removeUsers")
    def change_members(self, request: Request) -> Json:
        group, users = (
            {"userGroupGuid": request.params["group"]},
            self.account(request).configuration["TeamUsers"],
        )
        for user in [users.get(guid) for guid in request.json["userGuids"]]:
            others = [known for known in user.get("userGroups", ()) if known != group]
            user["userGroups"] = [*others, group] if request.path.endswith("/addUsers") else others
        return {"data": group | request.json}

    @route("GET", f"{API}/schemas/{{type}}")
    @route("GET", f"{API}/schemas/{{type}}/{{subtype}}")
    def schema(self, request: Request) -> Json:
        collection = self.accounts[PRIMARY].configuration.get(request.params["type"])
        for row in collection.rows if collection else ():
            if request.params.get("subtype") in (None, row.get("type")):
                return _shape(row)
        raise Refusal(404, "The simulated tenant has no example of that type")

    def _collection(self, request: Request) -> Collection:
        return self.account(request).configuration[request.path.split("/")[3]]

    def _item(self, request: Request) -> Json:
        return self._collection(request).get(request.params["id"])


def _listing(rows: list[Json]) -> Json:
    return {"data": rows} if rows else None


def _merge(row: Json, changes: Json) -> None:
    for key, value in changes.items():
        if value is None:
            row.pop(key, None)
        elif isinstance(value, dict) and isinstance(row.get(key), dict):
            _merge(row[key], value)
        else:
            row[key] = value


def _shape(example: Json) -> Json:
    if isinstance(example, dict):
        return {"type": "object", "properties": {key: _shape(value) for key, value in example.items()}}
    return {"type": {str: "string", list: "array", bool: "boolean"}.get(type(example), "number")}
