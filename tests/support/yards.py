"""The made-up vendor in `yard/`, and its tenant."""

import shutil
from pathlib import Path

from watchword.compiler.vendor import VendorSource
from watchword.sandbox import Response, SimulatedTenant, route


def build_yard(parent):
    folder = Path(shutil.copytree(Path(__file__).with_name("yard"), parent / "yard"))
    VendorSource(folder).generate(write=True)
    directory = Path(shutil.copytree(Path(__file__).with_name("census"), parent / "census"))
    VendorSource(directory).generate(write=True)
    return folder


class Yard(SimulatedTenant):
    def __init__(self):
        super().__init__()
        laptop = {"kind": "laptop", "site": "north", "network": "connected", "controller": False}
        self.hosts = [laptop | {"id": str(number), "name": f"LT-{number}"} for number in range(1, 7)]
        self.hosts[0]["tags"] = [{"key": "env", "value": "prod"}, {"key": "vip"}]
        server = laptop | {"kind": "server", "site": "south", "controller": None}
        self.hosts += [
            server | {"id": "8", "name": "FILES"},
            server | {"id": "9", "name": "DC", "controller": True},
        ]
        self.threats = [
            {"id": "t1", "name": "worm", "host": "1"},
            {"id": "t2", "name": "worm", "host": "9"},
            {"id": "t3", "name": "orphan", "host": None},
        ]
        self.census = {"FILES": {"tier0": True, "domain_controller": False}}
        self.changes, self.alter_list, self.refuse_with, self.stuck = [], None, None, set()

    def env(self):
        return {"YARD_URL": self.url, "CENSUS_URL": self.url}

    @route("GET", "/{name}")
    def listing(self, request):
        rows = self.threats if request.path == "/threats" else self.hosts
        query = dict(request.query)
        start = int(query.pop("cursor", 0))
        for key, wanted in query.items():
            rows = [row for row in rows if str(row.get("id" if key == "ids" else key)) in wanted.split(",")]
        more = start + 2 < len(rows)
        page = {"data": rows[start : start + 2], "total": len(rows), "next": str(start + 2) if more else None}
        return self.alter_list(page) if self.alter_list else page

    @route("GET", "/census/all")
    def directory(self, request):
        return Response(500) if self.census is None else self.census

    @route("GET", "/repos/{owner}/{repo}")
    def repository(self, request):
        return {"id": 5, "full_name": request.path.removeprefix("/repos/").lower(), "stars": 2}

    @route("*", "/{rest:path}")
    def change(self, request):
        if self.refuse_with:
            return Response(self.refuse_with)
        self.changes.append((request.path, dict(request.query), request.json))
        ids = set(request.json["filter"].get("ids", ())) if request.path == "/isolate" else set()
        changed = [
            each for each in self.hosts if each["id"] in ids - self.stuck and each["network"] == "connected"
        ]
        for host in changed:
            host["network"] = "isolated"
        return {"changed": len(changed)}
