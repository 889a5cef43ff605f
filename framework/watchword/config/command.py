"""What differs between `watchword` and the drop-in commands. The defaults here are `watchword`'s own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from ..manifest.types import SettingValue


@dataclass(frozen=True)
class HttpDefaults:
    host: str = "127.0.0.1"
    port: int = 8765
    path: str = "/mcp"
    token_variable: str | None = None
    """A variable that holds one more bearer token."""


@dataclass(frozen=True)
class ProjectSetup:
    """`setup` writes the working folder's `.env`, `.gitignore` and `.mcp.json`."""

    command: str
    """The command that the entry in `.mcp.json` starts."""
    server_name: str = "watchword"


@dataclass(frozen=True)
class Command:
    name: str = "watchword"
    """The executable's name, which is also the server's name in MCP."""
    runs: Literal["serve", "setup"] | None = None
    """The one subcommand that it stands for."""
    vendor: str | None = None
    """The one vendor that it serves."""
    bare_text: bool = False
    """A result's text block holds the payload, or `Error: ...`, in place of the envelope."""
    error_marker: str = ""
    """With `bare_text`, starts the text of a vendor's refusal. `{status}` stands for its HTTP status."""
    cap_whole_message: bool = False
    """The size limit counts the whole MCP message, with both copies of the envelope."""
    write_marker: str = ""
    """Starts the description of each tool above the read tier."""
    unlock: str | None = None
    """The vendor's boolean setting that allows every tier."""
    http: HttpDefaults = HttpDefaults()
    project_setup: ProjectSetup | None = None
    variable_defaults: Mapping[str, object] = field(default_factory=dict)
    """Other defaults for the framework's variables."""
    variable_aliases: Mapping[str, str] = field(default_factory=dict)
    """Another name under which each of these variables is read."""
    setting_defaults: Mapping[str, SettingValue] = field(default_factory=dict)
    """Other defaults for the vendor's settings."""
