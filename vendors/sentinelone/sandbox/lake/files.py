"""The data lake's configuration files and dashboards, through GraphQL and the V1 calls."""

import itertools
import json
import re
from contextlib import suppress

from watchword.sandbox import Request

from .. import access
from ..access import Route, Row
from ..execution import Resolver, execute

DASHBOARDS = "/dashboards/"
GENERIC_FAILURE = "Something went wrong. Please try again later."
OVERVIEW = {"tabs": [{"tabName": "Alerts", "graphs": [{"title": "Open alerts"}]}]}


class LakeFiles:
    def __init__(self) -> None:
        # Odd and beyond 2^53, so an id that passes through a float finds nothing.
        self._udo_ids = itertools.count(9_100_000_000_000_001, 2)
        self.files: list[Row] = []
        self.shares: list[Row] = []
        self._add(None, "/logParsers/edge-firewall", '{"formats": ["$action$ $src$ $dst$"]}')
        self._add(None, DASHBOARDS + "SOC overview", json.dumps(OVERVIEW))
        self._add(access.DEPOT_SITE_ID, "/lookups/depots.csv", "depot,city\n1,Leeds\n")

    def routes(self) -> list[Route]:
        calls = {"listFiles": self.v1_list, "getFile": self.v1_get, "putFile": self.v1_put}
        return [
            ("POST", "/sdl/v2/graphql", self.graphql),
            *(
                ("POST", f"{base}/{name}", handler)
                for base in ("/api", "/sdl/api")
                for name, handler in calls.items()
            ),
        ]

    def graphql(self, request: Request) -> Row:
        access.require_token(request, "Bearer")
        resolvers: dict[str, Resolver] = {
            "configFiles": lambda request, _: self._visible(request),
            "configFile": self.find,
            "addConfigFile": self.add_file,
            "deleteConfigFile": self.delete_file,
            "dashboardsV2": self.dashboards,
            "getDashboardV2": lambda request, given: _dashboard(self._board(request, given)),
            "createDashboardV2": self.create_dashboard,
            "shareResource": self.share,
            "saveDashboardLayout": self.save_layout,
            "deleteDashboard": self.delete_dashboard,
        }
        return execute("lake/schema.graphql", resolvers, request)

    def write(self, request: Request, name: str, content: str) -> Row:
        """Like the product, this adds a second dashboard rather than replace one by name."""
        existing = self._named(request, name)
        if existing is None or existing["udoId"]:
            return self._add(access.site_of(request), name, content)
        return _revise(existing, content)

    def find(self, request: Request, given: Row) -> Row:
        if given.get("udoId"):
            for file in self._visible(request):
                if file["udoId"] == given["udoId"]:
                    return file
            raise LookupError(GENERIC_FAILURE)
        if named := self._named(request, given["id"]):
            return named
        raise LookupError(f"Config file with name {given['id']} not found.")

    def add_file(self, request: Request, given: Row) -> Row:
        if given.get("udoId"):
            return _revise(_current(self.find(request, given), given), given["content"])
        if existing := self._named(request, given["name"]):
            _current(existing, given)
        return self.write(request, given["name"], given["content"])

    def delete_file(self, request: Request, given: Row) -> None:
        self.files.remove(_current(self.find(request, given), given))

    def dashboards(self, request: Request, _given: Row) -> list[Row]:
        return [_dashboard(file) for file in self._visible(request) if file["name"].startswith(DASHBOARDS)]

    def create_dashboard(self, request: Request, given: Row) -> Row:
        if not re.fullmatch(r"[A-Za-z0-9 _./-]+", given["dashboardName"]):
            raise ValueError("Invalid name")
        file = self.write(request, DASHBOARDS + given["dashboardName"], given["config"])
        file["public"] = given.get("public", False)
        return _dashboard(file)

    def share(self, request: Request, given: Row) -> Row:
        """Any target is accepted, as in the product."""
        dashboard = _dashboard(self._board(request, given))
        self.shares.append(given)
        return dashboard

    def save_layout(self, request: Request, given: Row) -> Row:
        file = self._board(request, given)
        config = json.loads(file["content"])
        tabs = [tab for tab in config.get("tabs", []) if tab["tabName"] == given["tabName"]]
        if not tabs:
            raise LookupError(GENERIC_FAILURE)
        present, sent = tabs[0]["graphs"], json.loads(given["graphs"])["graphs"]
        if len(sent) > len(present):
            raise IndexError(f"Index {len(present)} out of bounds for length {len(present)}")
        # As in the product, only `layout` is saved, and too few graphs change nothing.
        if len(sent) == len(present):
            for old, new in zip(present, sent, strict=True):
                old["layout"] = new.get("layout")
            _revise(file, json.dumps(config))
        return {"graphs": json.dumps(tabs[0]["graphs"]), "options": given.get("options")}

    def delete_dashboard(self, request: Request, given: Row) -> bool:
        self.files.remove(self._board(request, given))
        return True

    def v1_list(self, request: Request) -> Row:
        access.require_key(request, access.CONFIG_READ_KEY, access.CONFIG_WRITE_KEY)
        paths = sorted(file["name"] for file in self._visible(request) if not file["udoId"])
        return {"status": "success", "paths": paths}

    def v1_get(self, request: Request) -> Row:
        access.require_key(request, access.CONFIG_READ_KEY, access.CONFIG_WRITE_KEY)
        file = self._named(request, request.json["path"])
        if file is None or file["udoId"]:
            return {"status": "success/noSuchFile"}
        content = {"path": file["name"], "version": file["version"], "content": file["content"]}
        return {"status": "success", **content}

    def v1_put(self, request: Request) -> Row:
        access.require_key(request, access.CONFIG_WRITE_KEY)
        body = request.json
        file = self._named(request, body["path"])
        if file and body.get("expectedVersion", file["version"]) != file["version"]:
            return {"status": "error/client/versionMismatch", "message": "The file has changed"}
        if not body.get("deleteFile"):
            self.write(request, body["path"], body["content"])
        elif file:
            self.files.remove(file)
        return {"status": "success"}

    def _add(self, site: str | None, name: str, content: str) -> Row:
        udo_id = str(next(self._udo_ids)) if name.startswith(DASHBOARDS) else None
        file = {"udoId": udo_id, "name": name, "content": content, "version": 1}
        self.files.append({**file, "readOnly": False, "site": site, "public": True})
        return self.files[-1]

    def _visible(self, request: Request) -> list[Row]:
        return [file for file in self.files if file["site"] == access.site_of(request)]

    def _named(self, request: Request, name: str) -> Row | None:
        return next((file for file in self._visible(request) if file["name"] == name), None)

    def _board(self, request: Request, given: Row) -> Row:
        name = DASHBOARDS + (given.get("dashboardName") or "")
        return self.find(request, {"udoId": given.get("id"), "id": name})


def _current(file: Row, given: Row) -> Row:
    if given.get("expectedVersion") not in (None, file["version"]):
        raise ValueError("There are conflicting changes in the file.")
    return file


def _revise(file: Row, content: str) -> Row:
    file.update(content=content, version=file["version"] + 1)
    return file


def _dashboard(file: Row) -> Row:
    tabs = []
    with suppress(ValueError):  # a broken configuration leaves an empty shell
        tabs = json.loads(file["content"]).get("tabs", [])
    return {
        "id": file["udoId"],
        "name": file["name"].removeprefix(DASHBOARDS),
        "configType": "TABBED",
        "access": {"public": file["public"], "users": [], "owner": "watchword"},
        "tabs": [{"tabName": tab["tabName"], "graphs": json.dumps(tab.get("graphs", []))} for tab in tabs],
    }
