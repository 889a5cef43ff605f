"""The `WATCHWORD_OIDC_*` variables, checked."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ...config.config import Config
from ...config.plain_http import is_loopback
from ...errors import ConfigError

ISSUER = "WATCHWORD_OIDC_ISSUER"
DISCOVERY_PATH = "/.well-known/openid-configuration"
_PUBLIC_URL = "WATCHWORD_PUBLIC_URL"


@dataclass(frozen=True)
class OidcSettings:
    issuer: str
    origin: str
    """The public URL."""
    resource: str
    """The public address of the MCP endpoint."""
    audience: str
    scopes: list[str]
    name_claim: str
    groups_claim: str
    client_id: str | None
    """The admin page's. Without one, only admin tokens open the page."""
    client_secret: str | None = field(repr=False)
    client_scopes: list[str]


def read_settings(config: Config, endpoint_path: str) -> OidcSettings:
    issuer = config[ISSUER].removesuffix(DISCOVERY_PATH)
    if not is_secure(issuer) or set("?#@") & set(issuer):
        raise ConfigError(
            f"{ISSUER} must be the provider's issuer URL, such as https://login.example.com/realms/staff."
            " Plain HTTP is allowed only on loopback"
        )
    if not config["WATCHWORD_POLICY"]:
        raise ConfigError(
            f"{ISSUER} needs a policy (WATCHWORD_POLICY), or everyone in the company could call every tool"
        )
    if not (origin := config[_PUBLIC_URL]):
        raise ConfigError(f"{ISSUER} needs {_PUBLIC_URL}, the address at which people reach this server")
    parts = urlsplit(origin)
    if parts.path.strip("/"):
        raise ConfigError(f"With {ISSUER}, {_PUBLIC_URL} must have no path: {parts.scheme}://{parts.netloc}")
    if config["WATCHWORD_OIDC_CLIENT_SECRET"] and not config["WATCHWORD_OIDC_CLIENT_ID"]:
        raise ConfigError("WATCHWORD_OIDC_CLIENT_SECRET needs WATCHWORD_OIDC_CLIENT_ID")
    # As clients spell it when they ask for a token.
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    origin = f"{parts.scheme}://{host}"
    resource = origin + endpoint_path.removesuffix("/")
    return OidcSettings(
        issuer=issuer,
        origin=origin,
        resource=resource,
        audience=config["WATCHWORD_OIDC_AUDIENCE"] or resource,
        scopes=_words(config["WATCHWORD_OIDC_SCOPES"] or "openid"),
        name_claim=config["WATCHWORD_OIDC_NAME_CLAIM"] or "sub",
        groups_claim=config["WATCHWORD_OIDC_GROUPS_CLAIM"] or "groups",
        client_id=config["WATCHWORD_OIDC_CLIENT_ID"],
        client_secret=config["WATCHWORD_OIDC_CLIENT_SECRET"],
        client_scopes=_words(f"openid {config['WATCHWORD_OIDC_CLIENT_SCOPES'] or 'profile email'}"),
    )


def is_secure(url: object) -> bool:
    try:
        parts = urlsplit(url if isinstance(url, str) else "")
        host = parts.hostname if parts.port != 0 else None
    except ValueError:
        return False
    return bool(host and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host))))


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))
