"""MCP clients: where each keeps its servers, and the entry that starts ours."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from ..errors import ConfigError
from ..files.small_files import read_text
from ..values import Json
from .files import write_text
from .json_editing import member, with_fields, with_member

MAX_FILE_BYTES = 200_000_000  # one client keeps its whole history in the same file

# An argument that is, or comes with, a server's address or a variable such as a token.
_ADDRESS_OR_VARIABLE = re.compile(r"://|=|^(bridge|--header)$")
_BRIDGE_VARIABLES = ("MCP_URL", "MCP_BEARER")


@dataclass(frozen=True)
class Server:
    """What a client should start."""

    name: str
    launch: list[str]
    variables: Mapping[str, str]
    """What `setup` is saving for it."""


@dataclass(frozen=True)
class Client:
    title: str
    path: Path
    section: str = "mcpServers"
    names_type: bool = True

    @property
    def is_installed(self) -> bool:
        return self.path.exists() or (self.path.parent != Path.home() and self.path.parent.is_dir())

    def configuration(self, server: Server) -> Json:
        return {self.section: {server.name: self._entry(server)}}

    def check(self, server: Server) -> None:
        """Refuses a damaged file, and an entry of the same name that cannot safely become this server's."""
        entry = self._existing(server.name)
        variables, arguments = entry.get("env"), entry.get("args")
        variables = variables if isinstance(variables, dict) else {}
        lost = [each for each in map(str, arguments or ()) if each not in server.launch]
        if (
            (entry and "command" not in entry)
            or any(map(_ADDRESS_OR_VARIABLE.search, lost))
            or any(variables.get(name) and name not in server.variables for name in _BRIDGE_VARIABLES)
        ):
            raise ConfigError(
                f"{self.path} already has a server named {server.name!r}, whose address or token would be"
                " lost. Choose another name with --name, or remove that entry"
            )
        # The entry's `env` is kept, and a variable there wins over the saved one.
        if stale := [
            name for name, value in server.variables.items() if variables.get(name) not in (None, "", value)
        ]:
            raise ConfigError(
                f"In {self.path}, the `env` of {server.name!r} would override what you gave for"
                f" {', '.join(stale)}. Remove that from the entry, or choose another name with --name"
            )

    def add_server(self, server: Server) -> None:
        """Keeps all else in the file. An entry's `env` may hold a policy, so its other keys stay too."""
        self.check(server)
        if self._existing(server.name):
            text = with_fields(self._text(), self.section, server.name, self._entry(server))
        else:
            text = with_member(
                self._text(), self.section, server.name, self._entry(server), source=str(self.path)
            )
        write_text(self.path, text)

    def _entry(self, server: Server) -> Json:
        command, *arguments = server.launch
        return ({"type": "stdio"} if self.names_type else {}) | {"command": command, "args": arguments}

    def _existing(self, name: str) -> Json:
        entry = member(self._text(), self.section, name, source=str(self.path))
        return entry if isinstance(entry, dict) else {}

    def _text(self) -> str:
        return read_text(self.path, MAX_FILE_BYTES) if self.path.exists() else ""


def known_clients() -> dict[str, Client]:
    claude_code = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home())
    return {
        "claude-desktop": Client("Claude Desktop", _claude_desktop_file(), names_type=False),
        "claude-code": Client("Claude Code", claude_code / ".claude.json"),
        "cursor": Client("Cursor", Path.home() / ".cursor" / "mcp.json"),
        "vscode": Client("VS Code", _settings_folder("Code") / "User" / "mcp.json", section="servers"),
    }


def _settings_folder(application: str) -> Path:
    return user_config_path(application, appauthor=False, roaming=True)


def _claude_desktop_file() -> Path:
    """The build from the Microsoft Store keeps its settings inside its own package's folder."""
    usual = _settings_folder("Claude") / "claude_desktop_config.json"
    local = os.environ.get("LOCALAPPDATA")
    for package in sorted(Path(local, "Packages").glob("Claude_*")) if local else ():
        own = package / "LocalCache" / "Roaming" / "Claude" / usual.name
        # Until it has a file of its own, Windows shows it the usual one, which a new file would hide.
        if own.exists() or not usual.exists():
            return own
    return usual


def launcher(command: str) -> list[str]:
    """Starts one of our commands from any folder, whatever PATH the client has."""
    folders = [sysconfig.get_path("scripts"), str(Path(sys.argv[0]).absolute().parent)]
    for folder in folders:
        if script := shutil.which(str(Path(folder, command))):
            return [script]
    # -P keeps the client's working folder, which may be anyone's, off the import path.
    return [sys.executable, "-P", "-c", f"import watchword; watchword.run_command({command!r})"]
