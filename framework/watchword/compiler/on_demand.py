"""Compiles a document for the cache: one with no manifest, or one in place of a vendor's own."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import ConfigError
from ..manifest.catalog import CATALOG_FILE, FORMAT, Catalog, ToolEntry, read_current_catalog
from .openapi.document import load_spec
from .proposals.manifest import Proposal
from .rendering import render_catalog, render_modules
from .tools import Compilation

_SHOWN = 10


@dataclass(frozen=True)
class Rendering:
    files: dict[str, bytes]
    other_files: list[str]
    """What the document refers to, relative to its folder."""
    warnings: list[str]


def bare(spec: Path) -> Rendering:
    url_help = "The API's origin, such as https://api.example.com."
    proposal = Proposal(load_spec(spec), "api", variables="WATCHWORD", tool_prefix="", url_help=url_help)
    proposal.auth.auth["optional"] = True
    compilation = proposal.compilation
    catalog: Catalog = {
        "format": FORMAT,
        "digest": "",
        "manifest": proposal.manifest,
        "tools": compilation.tools,
    }
    return _render(compilation, catalog, [*filter(None, [proposal.auth.together])])


def override(folder: Path, spec: Path) -> Rendering:
    from .vendor import VendorSource

    source = VendorSource(folder)
    own = read_current_catalog(folder)
    compilation = source.against(spec)
    custom = [tool for tool in own["tools"] if "operation" not in tool]
    custom_names = {tool["name"] for tool in custom}
    generated = [tool for tool in compilation.tools if tool["name"] not in custom_names]
    warnings = list(map(source.describe, compilation.faults))
    warnings += [
        f"{tool['uses'][0]} is not served: a custom tool is already named {tool['name']}"
        for tool in compilation.tools
        if tool["name"] in custom_names
    ]
    warnings += _losses(own["tools"], [*custom, *generated], spec)
    catalog = own.copy()
    catalog["tools"] = [*custom, *generated]
    return _render(compilation, catalog, warnings)


def _losses(own: list[ToolEntry], live: list[ToolEntry], spec: Path) -> list[str]:
    """The tools and arguments that the vendor's own spec has and this one lacks."""
    offered = {tool["name"]: tool["parameters"] for tool in live}
    lost = [tool["name"] for tool in own if tool["name"] not in offered]
    lost += [
        f"{tool['name']}({argument})"
        for tool in own
        for argument in tool["parameters"]
        if argument not in offered.get(tool["name"], [argument])
    ]
    more = f" and {len(lost) - _SHOWN} more" if len(lost) > _SHOWN else ""
    return [f"{spec.name} does not offer {', '.join(lost[:_SHOWN])}{more}"] if lost else []


def _render(compilation: Compilation, catalog: Catalog, warnings: list[str]) -> Rendering:
    if not compilation.tools:
        reason = f" {compilation.skipped[0]}" if compilation.skipped else ""
        raise ConfigError(f"{compilation.document.path}: has no operation that can be served.{reason}")
    catalog["format"], catalog["manifest"] = FORMAT, compilation.served_manifest
    catalog["unserved"], catalog["unreviewed"] = compilation.unserved, compilation.unreviewed
    files = render_modules(compilation.tools) | {CATALOG_FILE: render_catalog(catalog, for_review=False)}
    return Rendering(files, compilation.document.other_files, [*map(str, compilation.skipped), *warnings])
