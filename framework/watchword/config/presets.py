"""Turns a drop-in command's preset, its entry under `commands` in a manifest, into a `Command`."""

from collections.abc import Mapping

from ..manifest.catalog import CATALOG_FILE, GENERATED, read_catalog
from ..manifest.discovery import find_vendors
from ..manifest.types import CommandSpec
from .command import Command, HttpDefaults, ProjectSetup

_VARIABLE_OF_KEY = {
    "tool_mode": "WATCHWORD_TOOL_MODE",
    "max_result_bytes": "WATCHWORD_MAX_RESULT_BYTES",
    "transport": "MCP_TRANSPORT",
}


def find_command(name: str, env: Mapping[str, str]) -> Command:
    """The command of this name. A name that no manifest lists is `watchword` itself."""
    if name == Command.name:
        return Command()
    for vendor, folder in find_vendors(env).items():
        catalog = folder / GENERATED / CATALOG_FILE
        # Looking for the name first spares parsing the other vendors' catalogs.
        if catalog.is_file() and f'"{name}"'.encode() in catalog.read_bytes():
            presets = read_catalog(catalog.parent)["manifest"].get("commands", {})
            if name in presets:
                return _resolve(name, vendor, presets[name])
    return Command()


def _resolve(name: str, vendor: str, preset: CommandSpec) -> Command:
    project = preset.get("project_setup")
    return Command(
        name=name,
        runs=preset.get("runs", "serve"),
        vendor=vendor,
        bare_text=preset.get("bare_text", False),
        error_marker=preset.get("error_marker", ""),
        cap_whole_message=preset.get("cap_whole_message", False),
        write_marker=preset.get("write_marker", ""),
        unlock=preset.get("unlock"),
        http=HttpDefaults(**preset.get("http", {})),
        project_setup=ProjectSetup(**project) if project else None,
        variable_defaults={
            _VARIABLE_OF_KEY[k]: value for k, value in preset.items() if k in _VARIABLE_OF_KEY
        },
        variable_aliases=preset.get("variables", {}),
        setting_defaults=preset.get("settings", {}),
    )
