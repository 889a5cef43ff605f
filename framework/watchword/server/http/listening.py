"""The socket, the signals, and the life of the server."""

import logging
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import anyio
import uvicorn

from ...calls.runtime import Runtime
from ...errors import ConfigError
from ...gate.policy.decision import member_of
from ...gate.policy.model import ADMIN_ROLES
from ...gate.policy.store import StoredPolicy
from ..signals import on_signal
from .app import App
from .options import HttpOptions, resolve_options

logger = logging.getLogger(__name__)

GRACE_SECONDS = 20
# Longer than the proxies in deploy/ keep an idle connection, so that we never close one as they reuse it.
_KEEP_ALIVE_SECONDS = 75


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again, killing the process before the audit trail is flushed."""
        yield


def serve_http(
    runtime: Runtime, *, host: str | None, port: int | None, path: str | None, allow_anonymous: bool
) -> None:
    """Serves until SIGINT or SIGTERM. SIGHUP rereads the tokens."""
    config = runtime.config
    options = resolve_options(
        config.env, config.preset, host=host, port=port, path=path, allow_anonymous=allow_anonymous
    )

    async def until_stopped() -> None:
        stop = anyio.Event()
        on_signal("SIGINT", stop.set)
        on_signal("SIGTERM", stop.set)
        on_signal("SIGHUP", options.tokens.reload)
        async with listening(runtime, options) as url:
            await _log_rules(runtime, options, url.removesuffix(options.path))
            logger.info("Listening on %s", url)
            await stop.wait()
            logger.info("Stopping; running calls have %d s to finish", GRACE_SECONDS)

    anyio.run(until_stopped)


async def _log_rules(runtime: Runtime, options: HttpOptions, origin: str) -> None:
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
    if any(member_of(policy, name).role in ADMIN_ROLES for name in admins):
        logger.info("The admin page is at %s/admin", origin)
    else:
        logger.info(
            "The admin page is at %s/admin, but nobody can sign in yet: that takes `watchword token add NAME"
            " --admin`, and `NAME: {orgRole: OrgAdmin}` under the policy's `members`",
            origin,
        )


@asynccontextmanager
async def listening(runtime: Runtime, options: HttpOptions) -> AsyncIterator[str]:
    """Serves for as long as the block lasts, and gives the MCP endpoint's URL."""
    app = App(runtime, options)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        log_level=logging.WARNING,
        access_log=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = _Uvicorn(config)
    with _bind(options.host, options.port) as listener:
        host = f"[{options.host}]" if listener.family == socket.AF_INET6 else options.host
        async with app.running(), anyio.create_task_group() as group:
            group.start_soon(server.serve, [listener])
            try:
                yield f"http://{host}:{listener.getsockname()[1]}{options.path}"
            finally:
                server.should_exit = True


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if host.count(":") > 1 else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = str(error).partition(" (while")[0]
        raise ConfigError(f"Cannot listen on {host} port {port} (--host, --port): {reason}") from error
    # Accepted sockets inherit this. Without it each reply waits 40 ms for the client's delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
