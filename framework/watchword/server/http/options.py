"""Where the HTTP server listens, and whom it admits."""

import logging
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...config.config import Config
from ...config.secret_sources import read_secret
from ...errors import ConfigError
from ...gate.identity.tokens import LIST_VARIABLE, TokenStore
from ...gate.identity.tokens_file import FILE_VARIABLE
from ...storage.url import DatabaseUrl
from . import hosts

if TYPE_CHECKING:
    from ..oidc.verifier import Verifier

logger = logging.getLogger(__name__)

RATE_VARIABLE = "WATCHWORD_RATE_LIMIT"
DEFAULT_REQUESTS_PER_MINUTE = 6000

_OTHER_ROUTES = re.compile(
    r"/(\.well-known|healthz|readyz|metrics|admin|api/mcp/policy|api/organizations)(/.*)?"
)


@dataclass(frozen=True)
class HttpOptions:
    host: str
    port: int
    path: str
    tokens: TokenStore
    allowed_hosts: frozenset[str]
    requests_per_minute: int
    verifier: "Verifier | None" = None
    """Checks the identity provider's tokens."""

    @property
    def requires_credentials(self) -> bool:
        return self.tokens.required or self.verifier is not None


def resolve_options(
    config: Config,
    *,
    host: str | None = None,
    port: int | None = None,
    path: str | None = None,
    allow_anonymous: bool = False,
) -> HttpOptions:
    """A flag beats a variable, which beats the command's default."""
    env, defaults = config.env, config.command.http
    port_text = str(port) if port is not None else env.get("MCP_HTTP_PORT") or str(defaults.port)
    rate_text = env.get(RATE_VARIABLE) or str(DEFAULT_REQUESTS_PER_MINUTE)
    path = endpoint_path(config, path)
    options = HttpOptions(
        host=((host or "").strip() or env.get("MCP_HTTP_HOST") or defaults.host).strip("[]"),
        port=_whole_number(port_text, "--port or MCP_HTTP_PORT", highest=65535),
        path=path,
        verifier=open_verifier(config, path),
        tokens=open_tokens(config),
        allowed_hosts=_allowed_hosts(f"{env.get(hosts.VARIABLE, '')} {env.get('WATCHWORD_PUBLIC_URL', '')}"),
        requests_per_minute=_whole_number(rate_text, RATE_VARIABLE, highest=10**9),
    )
    if options.verifier:
        return options
    if options.tokens.required:
        if not any(token.kind == "agent" and not token.expired for token in options.tokens.current()):
            logger.warning("No token can call tools yet. Make one with `watchword token add NAME`.")
    elif allow_anonymous:
        logger.warning("NO AUTHENTICATION: anyone who can connect to %s can call tools", options.host)
    else:
        shared = f"{defaults.token_variable} to a long random secret, or " if defaults.token_variable else ""
        raise ConfigError(
            f"HTTP needs bearer tokens. Set {shared}{FILE_VARIABLE} (see `watchword token add`), or pass"
            " --allow-anonymous to let anyone who can connect call tools."
        )
    return options


def open_verifier(config: Config, path: str) -> "Verifier | None":
    if not config["WATCHWORD_OIDC_ISSUER"]:
        return None
    from ..oidc.settings import read_settings
    from ..oidc.verifier import Verifier

    return Verifier(read_settings(config, path))


def open_tokens(config: Config) -> TokenStore:
    env, shared = config.env, config.command.http.token_variable
    shared_token = {shared: read_secret(env, shared)} if shared else {}
    if config["WATCHWORD_TOKENS"] != "database":
        listed = {name: env.get(name, "") for name in (FILE_VARIABLE, LIST_VARIABLE)}
        return TokenStore.from_env(listed | shared_token, shared)
    from ...gate.identity.tokens_database import DatabaseTokens

    # They would go on admitting someone whose token was revoked in the database.
    for name in filter(env.get, (FILE_VARIABLE, LIST_VARIABLE)):
        logger.warning(
            "%s is ignored, because tokens are in the database. See `watchword token import`", name
        )
    fixed = TokenStore.from_env(shared_token, shared).current()
    return DatabaseTokens(DatabaseUrl.parse(config.database_url), fixed)


def _whole_number(text: str, setting: str, *, highest: int) -> int:
    if not re.fullmatch(r"[0-9]{1,10}", text) or int(text) > highest:
        raise ConfigError(f"{setting} must be a whole number from 0 to {highest}, not {text!r}")
    return int(text)


def endpoint_path(config: Config, flag: str | None = None) -> str:
    text = flag or config.env.get("MCP_HTTP_PATH") or config.command.http.path
    path = "/" + text.strip().removeprefix("/")
    if not re.fullmatch(r"[\w.~/-]+", path, re.ASCII):
        raise ConfigError(f"--path or MCP_HTTP_PATH must be a plain path such as /mcp, not {text!r}")
    if _OTHER_ROUTES.fullmatch(path):
        raise ConfigError(f"--path or MCP_HTTP_PATH cannot be {path}: the server already uses it")
    return path


def _allowed_hosts(text: str) -> frozenset[str]:
    names = {entry: hosts.host_name(entry) for entry in text.replace(",", " ").split()}
    for entry, name in names.items():
        if not name or "*" in name:
            raise ConfigError(f"{hosts.VARIABLE} takes whole host names, separated by commas, not {entry!r}")
    return frozenset(names.values())
