"""CPU and memory for an input of ten times the usual size, as ratios to the usual one in the same run."""

import json
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tables import Table, goal

from watchword import Request
from watchword.authoring.scaffold import write_vendor
from watchword.calls.arguments.check import ArgumentCheck
from watchword.calls.results.cutting import cut
from watchword.calls.results.select import apply_select
from watchword.compiler.on_demand import bare
from watchword.gate.policy.parsing import parse_policy
from watchword.manifest.discovery import find_vendors, load_function, mount
from watchword.onboarding.json_editing import with_member
from watchword.upstream.paths import normalise, readings
from watchword.upstream.replies.parsing import parse_json

WORST = 20
ROUNDS = 5
SECONDS_A_ROUND = 0.05

Work = Callable[[], object]


def of_vendor(vendor: str, function: str) -> Any:
    return load_function(mount(find_vendors({})[vendor]), function)


def rows(count: int) -> list[dict[str, Any]]:
    return [{"id": n, "name": f"host-{n}", "tags": ["a", "b"], "note": "x" * 200} for n in range(count)]


def arguments(count: int) -> Work:
    row = {"type": "object", "properties": {"id": {"type": "integer"}, "name": {"type": "string"}}}
    check = ArgumentCheck({"properties": {"rows": {"type": "array", "items": row, "uniqueItems": True}}})
    return partial(check.check, {"rows": rows(count)})


def nested_filter(levels: int) -> Work:
    again = {"$ref": "#/$defs/Filter"}
    choice = {"anyOf": [{"properties": {"op": {"enum": [op]}, "of": again}} for op in ("and", "or")]}
    value: dict[str, Any] = {"op": "or"}
    for _ in range(levels - 1):
        value = {"op": "or", "of": value}
    return partial(
        ArgumentCheck({"properties": {"of": again}, "$defs": {"Filter": choice}}).check, {"of": value}
    )


def path(steps: int) -> Work:
    request = Request("main", "GET", "/a%20b;c" * steps)
    return lambda: readings(normalise(request).path)


def policy(members: int) -> Work:
    text = "members:\n" + "".join(
        f"  user{n}: {{orgRole: Admin, groups: [dispatcher]}}\n" for n in range(members)
    )
    return partial(parse_policy.__wrapped__, text, "policy")


def spec(operations: int) -> Work:
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Host"}}}}
    host = {"type": "object", "properties": {f"field{n}": {"type": "string"} for n in range(20)}}
    paths = {f"/things{n}/{{id}}": {"put": {"requestBody": body}} for n in range(operations)}
    text = json.dumps({"openapi": "3.0.3", "paths": paths, "components": {"schemas": {"Host": host}}})

    def compile_it() -> object:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "spec.json")
            file.write_text(text, encoding="utf-8")
            return bare(file)

    return compile_it


def new_vendor(operations: int) -> Work:
    """Paged lists, each with a secret field, and with rows that are found by their `$anchor`."""

    def listing(n: int) -> dict[str, Any]:
        reply = {"properties": {"items": {"type": "array", "items": {"$ref": f"#row{n}"}}}}
        offset = {"name": "offset", "in": "query", "schema": {"type": "integer"}}
        return {
            "parameters": [offset],
            "responses": {"200": {"content": {"application/json": {"schema": reply}}}},
        }

    fields = {"key": {"format": "password"}, "token": {"type": "string"}}
    schemas = {f"Row{n}": {"$anchor": f"row{n}", "properties": fields} for n in range(operations)}
    paths = {f"/things{n}": {"get": listing(n)} for n in range(operations)}
    text = json.dumps({"openapi": "3.1.0", "paths": paths, "components": {"schemas": schemas}})

    def write_it() -> object:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "spec.json")
            file.write_text(text, encoding="utf-8")
            return write_vendor("acme", file, Path(folder), {})

    return write_it


def parsing(vendor: str, function: str, make: Callable[[int], object]) -> Callable[[int], Work]:
    return lambda size: partial(of_vendor(vendor, function), make(size))


def graph_with_denials(members: int) -> Work:
    """A group controls a quarter as many objects as it has members, and each denies another member."""

    def account(rid: int, **more: object) -> dict[str, object]:
        names = {"objectsid": f"S-1-5-21-1-2-3-{rid}", "distinguishedname": f"CN={rid},DC=corp,DC=example"}
        return {"objectclass": ["user"], **names, **more}

    objects = [account(1000, objectclass=["group"])]
    objects += [account(1001 + n, memberof=["CN=1000,DC=corp,DC=example"]) for n in range(members)]
    for n in range(members // 4):
        entries = f"D:(D;;GA;;;S-1-5-21-1-2-3-{1001 + n})(A;;GA;;;S-1-5-21-1-2-3-1000)"
        objects.append(account(1001 + members + n, ntsecuritydescriptor=entries))
    as_row = of_vendor("tie", "sandbox.rows:as_row")
    directory = of_vendor("tie", "directory.build:directory_from_rows")(
        [as_row(number, item) for number, item in enumerate(objects, 1)]
    )
    return partial(of_vendor("tie", "graph.build:build_graph"), directory)


def settings_file(members: int) -> Work:
    text = "{" + "".join(f'"key{n}": [1, 2], // why\n' for n in range(members)) + "}"
    return partial(with_member, text, "servers", "ours", {}, source="settings")


# What is measured, its usual size and unit, and the work for a size.
CASES: list[tuple[str, int, str, Callable[[int], Work]]] = [
    ("Checking arguments", 100, "rows", arguments),
    ("Checking a recursive filter", 3, "levels", nested_filter),
    ("Normalising a path", 8, "segments", path),
    ("Decoding a reply", 1000, "rows", lambda size: partial(parse_json, json.dumps(rows(size)).encode())),
    ("`select`", 1000, "rows", lambda size: partial(apply_select, "[?id > `5`].{n: name}", rows(size))),
    ("Cutting a result", 1000, "rows", lambda size: partial(cut, {"data": rows(size)}, 48_000)),
    (
        "Parsing a directory query",
        10,
        "conditions",
        parsing("tie", "query.syntax:parse", lambda size: " OR ".join(['cn="Ana Lee"'] * size)),
    ),
    (
        "Parsing SDDL",
        50,
        "entries",
        parsing("tie", "security.sddl:parse", lambda size: "D:" + '(XA;;GA;;;WD;(a=="b"))' * size),
    ),
    ("A control graph with a Deny on each object", 1200, "members", graph_with_denials),
    (
        "Classifying PowerQuery",
        10,
        "commands",
        parsing("sentinelone", "safety.powerquery:classify_text", lambda size: "| filter a = 'b' " * size),
    ),
    (
        "Reading GraphQL",
        20,
        "fields",
        parsing(
            "sentinelone",
            "safety.documents:root_fields",
            lambda size: {"query": "{" + "a(b: 1) {c} " * size + "}"},
        ),
    ),
    ("Reading a policy", 50, "members", policy),
    ("Compiling a spec", 30, "operations", spec),
    ("`watchword new`", 200, "operations", new_vendor),
    ("Editing a client's settings", 200, "keys", settings_file),
]


def cpu_seconds(work: Work) -> float:
    start, runs = time.process_time(), 0
    while (spent := time.process_time() - start) < SECONDS_A_ROUND or not runs:
        work()
        runs += 1
    return spent / runs


def peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure() -> dict[str, Any]:
    figures = {}
    for name, size, unit, prepare in CASES:
        usual, large = prepare(size), prepare(10 * size)
        # Rounds alternate and the best counts, so that a busy machine slows both alike.
        rounds = [(cpu_seconds(usual), cpu_seconds(large)) for _ in range(ROUNDS)]
        cpu = min(seconds for _, seconds in rounds) / min(seconds for seconds, _ in rounds)
        memory = peak_bytes(large) / peak_bytes(usual)
        figures[name] = {"usual": f"{size:,} {unit}", "cpu": cpu, "memory": memory}
    return figures


def table(figures: dict[str, Any]) -> Table:
    result = Table(["Work", "Usual size", "CPU", "Memory", "Goal"])
    for name, found in figures.items():
        ratios = found["cpu"], found["memory"]
        verdict = goal(str(WORST), max(ratios) <= WORST)
        result.add(name, found["usual"], *(f"{ratio:.1f}" for ratio in ratios), verdict)
    return result
