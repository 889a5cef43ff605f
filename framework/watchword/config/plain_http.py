"""Keeps keys and tokens from crossing a network unencrypted."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from ..errors import ConfigError

VARIABLE = "WATCHWORD_PLAIN_HTTP_HOSTS"


def refuse_plain_http(url: str, setting: str, env: Mapping[str, str]) -> None:
    """Allows `http://` only to loopback, and to the hosts that the operator named.

    `setting` is the variable or flag that holds the URL.
    """
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        raise ConfigError(f"{setting} must be a URL such as https://host") from None
    host = parts.hostname or ""
    if parts.scheme == "http" and not is_loopback(host) and host not in _allowed_hosts(env):
        raise ConfigError(
            f"{setting} starts with http://, so credentials would travel unencrypted. Use https://, or"
            f" allow this host with {VARIABLE}={host}"
        )


def is_loopback(host: str) -> bool:
    """By its spelling alone, since a name can resolve to another address the next time."""
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _allowed_hosts(env: Mapping[str, str]) -> set[str]:
    return {host.strip("[]") for host in env.get(VARIABLE, "").lower().replace(",", " ").split()}
