"""Starts the HTTP server, and stops it on a signal."""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
import uvicorn

from ...calls.runtime import Runtime
from ...errors import ConfigError
from ...gate.policy.membership import member_of
from ...gate.policy.model import ADMIN_ROLES
from ...gate.policy.storage.store import StoredPolicy
from ..signals import on_signal, on_stop_signal
from .app import App
from .connections import IDLE_SECONDS, Connections, raise_descriptor_limit
from .options import HttpOptions

logger = logging.getLogger(__name__)

GRACE_SECONDS = 20
_REPLY_SECONDS = 5
_BACKLOG = 2048
_MAX_HEADER_BYTES = 40_000
"""Room for an access token with hundreds of groups."""


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again, killing the process before the audit trail is flushed."""
        yield


def serve_http(runtime: Runtime, options: HttpOptions) -> None:
    """Serves until SIGINT or SIGTERM, and a second one ends the grace time.

    SIGHUP reads the tokens and the tenants again.
    """
    raise_descriptor_limit()
    with _bind(options.host, options.port) as listener:
        anyio.run(_serve, runtime, options, listener)


async def _serve(runtime: Runtime, options: HttpOptions, listener: socket.socket) -> None:
    app = App(runtime, options)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level=logging.WARNING,
        access_log=False,
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        h11_max_incomplete_event_size=_MAX_HEADER_BYTES,
    )
    server = _Uvicorn(config)
    connections = Connections(server)
    stop, stop_now = anyio.Event(), anyio.Event()
    on_stop_signal(lambda: (stop_now if stop.is_set() else stop).set())

    def reload() -> None:
        options.tokens.reload()
        runtime.reload_soon()

    async def accept_until_stopped() -> None:
        async with anyio.create_task_group() as accepting:
            accepting.start_soon(connections.accept, listener)
            await stop.wait()
            accepting.cancel_scope.cancel()
        listener.close()
        server.should_exit = True
        logger.info("Stopping; running calls have %d s to finish", GRACE_SECONDS)
        with anyio.move_on_after(GRACE_SECONDS):
            await stop_now.wait()
        runtime.stop_calls()
        await anyio.sleep(_REPLY_SECONDS)
        connections.close_all()
        server.force_exit = True

    async with app.running():
        on_signal("SIGHUP", reload)
        host = f"[{options.host}]" if listener.family == socket.AF_INET6 else options.host
        origin = f"http://{host}:{listener.getsockname()[1]}"
        runtime.public_url = runtime.public_url or origin
        await _log_setup(runtime, options, origin)
        logger.info("Listening on %s%s", origin, options.path)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(connections.close_stalled)
            tasks.start_soon(accept_until_stopped)
            # Uvicorn gets no socket of its own, and returns when the last connection has closed.
            await server.serve(sockets=[])
            tasks.cancel_scope.cancel()


async def _log_setup(runtime: Runtime, options: HttpOptions, origin: str) -> None:
    store, trail = runtime.policies, runtime.trail
    signed = "signed" if trail.signing_key else "not signed (AUDIT_SIGNING_KEY)"
    logger.info("The audit trail is in %s, %s", trail.url.path or "PostgreSQL", signed)
    if not isinstance(store, StoredPolicy):
        logger.info("No policy (WATCHWORD_POLICY): every caller has the allowed tiers, and /admin is closed")
        return
    policy = await store.current()
    assert policy is not None
    logger.info("The policy in force is %s, revision %s", store.source, policy.revision)
    admins = {token.name for token in options.tokens.current() if token.admin and not token.expired}
    settings = options.verifier.settings if options.verifier else None
    if settings:
        logger.info("Callers sign in at %s, for the audience %s", settings.issuer, settings.audience)
    if settings and settings.client_id:
        logger.info("The admin page is at %s/admin", settings.origin)
    elif any(member_of(policy, name).role in ADMIN_ROLES for name in admins):
        logger.info("The admin page is at %s/admin", origin)
    elif any(
        group in limit.by
        for name in admins
        for group in member_of(policy, name).groups
        for limit in (*policy.rules, *policy.budgets)
    ):
        logger.info("The admin page is at %s/admin. So far only approvers have tokens for it", origin)
    else:
        logger.info(
            "The admin page is at %s/admin, but nobody can sign in yet: that takes `watchword token add NAME"
            " --admin`, and `NAME: {orgRole: OrgAdmin}` under the policy's `members`",
            origin,
        )


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if host.count(":") > 1 else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        reason = os.strerror(number) if (number := getattr(error, "errno", 0) or 0) > 0 else error
        raise ConfigError(f"Cannot listen on {host} port {port} (--host, --port): {reason}") from error
    # Accepted sockets inherit this. Without it each reply waits 40 ms for the client's delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
