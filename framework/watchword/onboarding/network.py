"""Checks DNS, the connection and TLS for a URL, one at a time, since each failure has its own fix."""

import socket
import ssl
from collections.abc import Iterator
from urllib.parse import urlsplit

import httpx

from ..upstream.network import proxy_for, ssl_context
from .findings import Finding

TIMEOUT_SECONDS = 10


def check_network(url: str, variable: str, *, has_client_certificate: bool = False) -> Iterator[Finding]:
    """Stops at the first failure. `variable` is where the URL is set."""
    parts = urlsplit(url)
    host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    if proxy_for(httpx.URL(url)):
        yield Finding("DNS and TLS", "skipped", f"{host} is reached through a proxy")
        return
    try:
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        fix = f"Check the spelling of {variable}. A private host may need your VPN, or HTTPS_PROXY."
        yield Finding("DNS", "failed", f"{host} was not found ({error})", fix)
        return
    yield Finding("DNS", "ok", f"{host} is {addresses[0][4][0]}")
    try:
        connection = socket.create_connection((host, port), TIMEOUT_SECONDS)
    except OSError as error:
        fix = f"Check the port in {variable} and your firewall. Behind a proxy, set HTTPS_PROXY."
        yield Finding("connection", "failed", f"{host}:{port} cannot be reached ({error})", fix)
        return
    with connection:
        if parts.scheme == "http":
            yield Finding("TLS", "skipped", "the URL starts with http://")
        elif has_client_certificate:
            yield Finding("TLS", "skipped", "it takes your client certificate, so the next check covers it")
        else:
            yield _check_tls(connection, host, variable)


def _check_tls(connection: socket.socket, host: str, variable: str) -> Finding:
    try:
        context = ssl_context()
    except OSError as error:
        fix = "Point SSL_CERT_FILE at a PEM bundle, or unset it."
        return Finding("TLS", "failed", f"the trusted certificates cannot be read ({error})", fix)
    try:
        with context.wrap_socket(connection, server_hostname=host) as secured:
            expiry = (secured.getpeercert() or {}).get("notAfter")
            return Finding("TLS", "ok", f"{secured.version()}, with a certificate valid until {expiry}")
    except ssl.SSLCertVerificationError as error:
        fix = (
            "If your company has its own certificate authority, add it to the system's trusted certificates,"
            " or name its PEM file in SSL_CERT_FILE, which adds to them. Otherwise check this machine's"
            f" clock, and that {variable} has the name on the certificate."
        )
        return Finding("TLS", "failed", f"the certificate is not trusted ({error.verify_message})", fix)
    except OSError as error:
        fix = f"Check the scheme and port in {variable}: this port may not speak https."
        return Finding("TLS", "failed", f"no secure connection was made ({error})", fix)
