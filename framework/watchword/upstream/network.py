"""What the environment says of the network: which proxy to use, and which certificates to trust."""

import os
import re
import ssl
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.request import getproxies

import certifi
import httpx

from ..config.plain_http import is_loopback


def ssl_context() -> ssl.SSLContext:
    """Trusts the public authorities, the system's, and those in SSL_CERT_FILE and SSL_CERT_DIR.

    Raises `OSError` if SSL_CERT_FILE cannot be read.
    """
    context = ssl.create_default_context(cafile=certifi.where())
    # This reads Windows' store and SSL_CERT_DIR.
    context.load_default_certs()
    # The two variables make OpenSSL skip its own places, so those are added back.
    system = ssl.get_default_verify_paths()
    if Path(system.openssl_capath).is_dir():
        context.load_verify_locations(capath=system.openssl_capath)
    if private := os.environ.get("SSL_CERT_FILE"):
        context.load_verify_locations(private)
        if Path(system.openssl_cafile).is_file():
            context.load_verify_locations(system.openssl_cafile)
    return context


def proxy_for(url: httpx.URL) -> str | None:
    """httpx would fail every request over an IPv6 entry in NO_PROXY, or a proxy that it does not need."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    # Plain HTTP is allowed on loopback only because it never leaves the machine.
    if not proxy or (url.scheme == "http" and is_loopback(url.host)):
        return None
    if any(_covers(entry, url) for entry in re.findall(r"[^\s,;]+", proxies.get("no", "").lower())):
        return None
    scheme, _, address = proxy.strip().rpartition("://")
    return f"{'socks5' if scheme == 'socks' else scheme or 'http'}://{address}"


def _covers(entry: str, url: httpx.URL) -> bool:
    """An entry of NO_PROXY is `*`, a domain, an address or a network. All but a network can have a port."""
    entry = entry.rpartition("://")[2].removesuffix(f":{url.port or (443 if url.scheme == 'https' else 80)}")
    try:
        return ip_address(url.host) in ip_network(entry.replace("[", "").replace("]", ""), strict=False)
    except ValueError:
        return entry == "*" or f".{url.host.rstrip('.')}".endswith(f".{entry.strip('*./')}")
