"""Checks of `Host` and `Origin`, which keep other sites' web pages away from the server."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from ...config.plain_http import is_loopback

VARIABLE = "WATCHWORD_ALLOWED_HOSTS"


class HostCheck:
    def __init__(self, bound_host: str, allowed: Iterable[str]) -> None:
        self._on_network = not is_loopback(bound_host)
        self._allowed = set(allowed)
        self._own_names = {bound_host.lower(), socket.gethostname().lower()} if self._on_network else set()

    def is_own_host(self, headers: Headers) -> bool:
        """False for a name that another site may have pointed at this server (DNS rebinding)."""
        name = host_name(headers.get("host", ""))
        # Rebinding needs a DNS name, and behind NAT we cannot know which addresses lead here.
        by_address = self._on_network and _address(name) is not None
        return by_address or name in self._own_names or self._is_trusted(name)

    def is_allowed_origin(self, headers: Headers, *, trust_host: bool) -> bool:
        """With `trust_host`, a page that was served under the request's own `Host` is allowed too."""
        host = headers.get("host", "").lower()
        own = (f"http://{host}", f"https://{host}") if trust_host else ()
        return all(
            origin.lower() in own or self._is_trusted(host_name(origin))
            for origin in headers.getlist("origin")
        )

    def _is_trusted(self, name: str) -> bool:
        return is_loopback(name) or name in self._allowed


def host_name(text: str) -> str:
    """The lower-case host of `host[:port]` or of a URL; empty if there is none."""
    try:
        return urlsplit(text if "://" in text else f"//{text}").hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
