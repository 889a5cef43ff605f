"""Connects a client to a team's server through the bridge, and tries that connection."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from urllib.parse import urlsplit

import anyio

from ..config.environment import read_env_file
from ..config.parsing import parse_setting
from ..config.plain_http import refuse_plain_http
from ..config.secret_sources import SUFFIXES
from ..errors import ConfigError
from ..folders import usual_env_file
from ..terminal import echo
from ..values import MASK
from .asking import ask
from .clients import launcher
from .credentials import confirm_saving, plain_http_hosts
from .findings import Finding, Report, ShownSetting
from .saved_variables import save_variables, saved_variables
from .showing import show_findings

TIMEOUT_SECONDS = 30
SIGN_IN_SECONDS = 180
# What it takes to open a browser.
_DESKTOP_VARIABLES = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
_VARIABLES = ("MCP_URL", "MCP_BEARER", "MCP_CLIENT_ID", "MCP_CA_FILE")
_FIX = (
    "Run `watchword setup --url URL` with the server's exact URL, which usually ends in /mcp, and with a"
    " current token for an agent, which its operator makes with `watchword token add`. If its certificate is"
    " from a private authority, add that to the system's trusted certificates, or pass --ca-file FILE."
)


class TeamQuestionnaire:
    """The token for one team's server, and the env file that it goes to."""

    def __init__(self, url: str, env_file: Path | None) -> None:
        self._url = url.strip()
        parse_setting(self._url, {"type": "url"}, "--url")
        # A file for each server, so that one's token is never offered to another.
        self._path = env_file or usual_env_file(f"team-{_host(self._url).replace(':', '-')}")
        self._saved = saved_variables(self._path)
        self.answers = plain_http_hosts(self._saved) | {"MCP_URL": self._url}
        refuse_plain_http(self._url, "--url", self.answers)
        self.launch = _bridge(self._url, self._path)

    def fill_in(self, ca_file: Path | None) -> None:
        is_same_server = _host(self._saved.get("MCP_URL") or self._url) == _host(self._url)
        saved = self._saved if is_same_server else dict.fromkeys(self._saved, "")
        self.answers["MCP_BEARER"] = ask(
            "Your token for this server, or nothing for company sign-in",
            _accept_token,
            default=saved.get("MCP_BEARER", ""),
            secret=True,
        )
        if client_id := os.environ.get("MCP_CLIENT_ID", "").strip():
            self.answers["MCP_CLIENT_ID"] = client_id
        if ca_file or "MCP_CA_FILE" in saved:
            self.answers["MCP_CA_FILE"] = str(ca_file or saved["MCP_CA_FILE"])

    def try_out(self) -> None:
        with TemporaryDirectory() as folder:
            save_variables(draft := Path(folder, "draft.env"), self.answers, {})
            finding = anyio.run(_try_bridge, self._url, draft)
        show_findings([finding], err=True)
        confirm_saving([finding] if finding.outcome == "failed" else [])

    def save(self) -> None:
        save_variables(self._path, self.answers, self._saved)
        echo(f"Saved to {self._path}, which only you can read.", err=True)


def joined_teams(env_file: Path | None) -> list[Path]:
    """The files that hold a team server's token: the one given, or else those that `setup` saved."""
    pattern = usual_env_file("team-*")
    paths = [env_file.expanduser().absolute()] if env_file else sorted(pattern.parent.glob(pattern.name))
    return [path for path in paths if _joins_a_team(read_env_file(path))]


def _joins_a_team(saved: Mapping[str, str]) -> bool:
    """A blank token stands for company sign-in."""
    has_token = any(saved.get(f"MCP_BEARER{suffix}") for suffix in ("", *SUFFIXES))
    return has_token or ("MCP_BEARER" in saved and bool(saved.get("MCP_URL")))


async def examine_team(path: Path) -> Report:
    """Starts the bridge as a client does, with the file alone, so that no other token goes to its URL."""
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
    if not (text.isascii() and text.isprintable()):
        raise ConfigError("Give the token that the server's operator made with `watchword token add`.")
    return text


def _bridge(url: str, env_file: Path) -> list[str]:
    return [*launcher("watchword"), "bridge", "--url", url, "--env-file", str(env_file)]


async def _try_bridge(url: str, env_file: Path) -> Finding:
    from mcp import Client, MCPError, StdioServerParameters, stdio_client, types

    program, *arguments = _bridge(url, env_file)
    desktop = {name: os.environ[name] for name in _DESKTOP_VARIABLES if name in os.environ}
    bridge = StdioServerParameters(command=program, args=arguments, env=desktop)
    signs_in = not read_env_file(env_file).get("MCP_BEARER")
    seconds = SIGN_IN_SECONDS if signs_in else TIMEOUT_SECONDS
    with TemporaryFile("w+", encoding="utf-8") as log:
        try:
            async with Client(stdio_client(bridge, log), read_timeout_seconds=seconds) as client:
                return _listed([tool.name for tool in (await client.list_tools()).tools])
        except* MCPError as errors:
            error: BaseException = errors
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        log.seek(0)
        # A bridge that refuses to start says why on stderr.
        has_ended = isinstance(error, MCPError) and error.code == types.CONNECTION_CLOSED
        last_words = log.readlines()[-1:] if has_ended else []
    return Finding("server", "failed", " ".join([str(error), *last_words]).strip(), _FIX)


def _listed(names: list[str]) -> Finding:
    if "search_tools" in names:
        return Finding("server", "ok", f"it lists {len(names)} tools for you, and finds the rest by search")
    detail = f"it lists {len(names)} tools for you"
    return Finding(
        "server", "ok", detail if names else f"{detail}: its operator can allow some in the policy"
    )
