"""MCP clients: where each keeps its servers, and the entry that starts ours."""

import os
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from ..files.small_files import read_text
from ..values import Json
from .files import write_text
from .json_editing import member, with_fields, with_member

MAX_FILE_BYTES = 200_000_000  # one client keeps its whole history in the same file


@dataclass(frozen=True)
class Client:
    title: str
    path: Path
    section: str = "mcpServers"
    names_type: bool = True

    def entry(self, launch: list[str]) -> Json:
        return ({"type": "stdio"} if self.names_type else {}) | {"command": launch[0], "args": launch[1:]}

    def configuration(self, name: str, launch: list[str]) -> Json:
        return {self.section: {name: self.entry(launch)}}

    def with_server(self, name: str, launch: list[str]) -> str:
        """What its file should hold, with all else in it kept."""
        if self._local_entry(name):
            # Its `env` may hold a policy, and the client's own keys may switch tools off.
            return with_fields(self._text(), self.section, name, self.entry(launch))
        return with_member(self._text(), self.section, name, self.entry(launch), source=str(self.path))

    def variables_of(self, name: str) -> list[str]:
        variables = self._local_entry(name).get("env")
        return list(variables) if isinstance(variables, dict) else []

    def _local_entry(self, name: str) -> Json:
        entry = member(self._text(), self.section, name, source=str(self.path))
        return entry if isinstance(entry, dict) and "command" in entry else {}

    def _text(self) -> str:
        return read_text(self.path, MAX_FILE_BYTES) if self.path.exists() else ""

    def add_server(self, name: str, launch: list[str]) -> None:
        write_text(self.path, self.with_server(name, launch))

    @property
    def is_installed(self) -> bool:
        return self.path.exists() or (self.path.parent != Path.home() and self.path.parent.is_dir())


def known_clients() -> dict[str, Client]:
    def settings_of(application: str) -> Path:
        return user_config_path(application, appauthor=False, roaming=True)

    claude_code = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home())
    desktop = settings_of("Claude") / "claude_desktop_config.json"
    return {
        "claude-desktop": Client("Claude Desktop", desktop, names_type=False),
        "claude-code": Client("Claude Code", claude_code / ".claude.json"),
        "cursor": Client("Cursor", Path.home() / ".cursor" / "mcp.json"),
        "vscode": Client("VS Code", settings_of("Code") / "User" / "mcp.json", section="servers"),
    }


def launcher(command: str) -> list[str]:
    """Starts one of our commands from any folder, whatever PATH the client has."""
    folders = [sysconfig.get_path("scripts"), str(Path(sys.argv[0]).absolute().parent)]
    for folder in folders:
        if script := shutil.which(str(Path(folder, command))):
            return [script]
    # -P keeps the client's working folder, which may be anyone's, off the import path.
    return [sys.executable, "-P", "-c", f"import watchword; watchword.run_command({command!r})"]
