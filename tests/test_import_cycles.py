"""No file of the framework or of a vendor imports itself by way of others, even late or only for types."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def find_cycle(folder):
    paths = {
        ".".join(path.relative_to(folder.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in folder.rglob("*.py")
        if "generated" not in path.parts  # They import only the public API.
    }
    graph = {name: set(imports(name, path, paths)) & paths.keys() - {name} for name, path in paths.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


def imports(name, path, modules):
    package = name if path.stem == "__init__" else name.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{source}.{alias.name}" if f"{source}.{alias.name}" in modules else source


@pytest.mark.parametrize("folder", ["framework/watchword", "vendors"])
def test_there_is_no_cycle(folder):
    assert find_cycle(ROOT / folder) is None


def test_a_cycle_through_a_late_import_is_found(tmp_path):
    (tmp_path / "a.py").write_text("from . import b")
    (tmp_path / "b.py").write_text("def late():\n    from .a import thing")
    assert f"{tmp_path.name}.b imports {tmp_path.name}.a" in find_cycle(tmp_path)
