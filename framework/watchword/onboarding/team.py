"""Connects a client to a team's server through the bridge, and tries that connection."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from urllib.parse import urlsplit

import anyio
import click

from ..config.environment import read_env_file
from ..config.parsing import parse_setting
from ..errors import ConfigError
from ..folders import usual_env_file
from ..values import MASK
from .asking import ask
from .clients import launcher
from .credentials import confirm_saving
from .findings import Finding, Report, ShownSetting
from .saved_variables import save_variables
from .showing import show_findings

TIMEOUT_SECONDS = 30
_VARIABLES = ("MCP_URL", "MCP_BEARER", "MCP_CA_FILE")
# The bridge is another process, so its words are all that tells one failure from another.
_FIXES = {
    "admin token": "Ask the server's operator for an agent's token, and run {setup} with it.",
    "Unauthorized": "Run {setup} with a current token. The operator makes one with `watchword token add`.",
    "MCP_CA_FILE": "If its certificate comes from a private authority, run {setup} with --ca-file FILE.",
    "Cannot reach": "Check the host and port, and that the server is running. It may need your VPN.",
    "": "Ask the server's operator for its exact URL, which usually ends in /mcp.",
}


def join_team(url: str, env_file: Path | None, ca_file: Path | None, *, check: bool) -> list[str]:
    """Saves the caller's token, and gives the command that a client should run."""
    url = url.strip()
    parse_setting(url, {"type": "url"}, "--url")
    # A file for each server, so that one's token is never offered to another.
    path = env_file or usual_env_file(f"team-{_host(url).replace(':', '-')}")
    saved = read_env_file(path) if path.exists() else {}
    saved = saved if _host(saved.get("MCP_URL") or url) == _host(url) else dict.fromkeys(saved, "")
    token = ask("Your token for this server", _accept_token, default=saved.get("MCP_BEARER", ""), secret=True)
    variables = {"MCP_URL": url, "MCP_BEARER": token}
    if ca_file or "MCP_CA_FILE" in saved:
        variables["MCP_CA_FILE"] = str(ca_file or saved["MCP_CA_FILE"])
    if check:
        with TemporaryDirectory() as folder:
            save_variables(draft := Path(folder, "draft.env"), variables)
            finding = anyio.run(_try_bridge, url, draft)
        show_findings([finding], err=True)
        confirm_saving([finding] if finding.outcome == "failed" else [])
    save_variables(path, variables)
    click.echo(f"Saved to {path}, which only you can read.", err=True)
    return _bridge(url, path)


def joined_teams(env_file: Path | None) -> list[Path]:
    """The files that hold a team server's token: the one given, or else those that `setup` saved."""
    pattern = usual_env_file("team-*")
    paths = [env_file.expanduser().absolute()] if env_file else sorted(pattern.parent.glob(pattern.name))
    return [path for path in paths if read_env_file(path).get("MCP_BEARER")]


async def examine_team(path: Path) -> Report:
    """As a client starts the bridge: with the file alone, so that no shell's token meets its URL."""
    saved = read_env_file(path)
    if url := saved.get("MCP_URL", "").strip():
        return Report(url, _shown(saved, path), [await _try_bridge(url, path)])
    fix = f"Run `watchword setup --url URL --env-file {path}`; Enter keeps the token."
    return Report(path.stem, _shown(saved, path), [Finding("settings", "failed", "MCP_URL is not set", fix)])


def _shown(saved: Mapping[str, str], path: Path) -> list[ShownSetting]:
    return [
        ShownSetting(name, MASK if name == "MCP_BEARER" else saved[name], str(path))
        for name in _VARIABLES
        if saved.get(name)
    ]


def _host(url: str) -> str:
    return urlsplit(url).netloc.lower()


def _accept_token(text: str) -> str:
    if not (text and text.isascii() and text.isprintable()):
        raise ConfigError("Give the token that the server's operator made with `watchword token add`.")
    return text


def _bridge(url: str, env_file: Path) -> list[str]:
    return [*launcher("watchword"), "bridge", "--url", url, "--env-file", str(env_file)]


async def _try_bridge(url: str, env_file: Path) -> Finding:
    from mcp import Client, MCPError, StdioServerParameters, stdio_client

    program, *arguments = _bridge(url, env_file)
    bridge = StdioServerParameters(command=program, args=arguments)
    with TemporaryFile("w+", encoding="utf-8") as log:
        try:
            async with Client(stdio_client(bridge, log), read_timeout_seconds=TIMEOUT_SECONDS) as client:
                return _listed([tool.name for tool in (await client.list_tools()).tools])
        except* MCPError as errors:
            error: BaseException = errors
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        log.seek(0)
        stopped = [line.removeprefix("watchword: ") for line in log if line.startswith("watchword: ")]
    reason = (stopped[-1] if stopped else str(error)).strip()
    fix = next(fix for words, fix in _FIXES.items() if words in reason)
    return Finding("server", "failed", reason, fix.format(setup=f"`watchword setup --url {url}`"))


def _listed(names: list[str]) -> Finding:
    if "search_tools" in names:
        return Finding("server", "ok", f"it lists {len(names)} tools for you, and finds the rest by search")
    detail = f"it lists {len(names)} tools for you"
    return Finding(
        "server", "ok", detail if names else f"{detail}: its operator can allow some in the policy"
    )
