"""What an access token adds to a call, against a token of Watchword's own, and against PyJWT alone."""

import asyncio
import io
import json
import random
import time
import uuid
from contextlib import redirect_stderr
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import anyio
import click
import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from servers import three_vendors
from starlette.types import Message
from tables import Table, duration, goal
from traffic import stand_in_vendor

from watchword.calls.runtime import Runtime
from watchword.config.config import Config
from watchword.config.environment import Environment, Source
from watchword.sandbox import Request, SimulatedTenant, route
from watchword.server.http.app import App
from watchword.server.http.options import resolve_options

CALLS, GOAL_SECONDS = 600, 0.0003
ORIGIN = "http://127.0.0.1"
OWN, PEER = "Watchword's own token", "PyJWT alone"
FIRST = "The first call with a new access token"
POLICY = "groups: {analysts: {orgRole: Viewer}}"
CALL = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "forticnapp_alerts_list"}}


class Issuer(SimulatedTenant):
    key = rsa.generate_private_key(65537, 2048)

    def env(self) -> dict[str, str]:
        return {"WATCHWORD_OIDC_ISSUER": self.url, "WATCHWORD_PUBLIC_URL": ORIGIN}

    def token(self, groups: int) -> str:
        names = ["analysts", *(str(uuid.UUID(int=number)) for number in range(1, groups))]
        claims = {"iss": self.url, "aud": f"{ORIGIN}/mcp", "sub": f"in-{groups}", "exp": time.time() + 3600}
        return jwt.encode(claims | {"groups": names, "jti": uuid.uuid4().hex}, self.key, "RS256")

    @route("GET", "/.well-known/openid-configuration")
    def discovery(self, _: Request) -> dict[str, Any]:
        return {"issuer": self.url, "jwks_uri": f"{self.url}/keys"}

    @route("GET", "/keys")
    def keys(self, _: Request) -> dict[str, Any]:
        return {"keys": [jwt.algorithms.RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True)]}


async def cpu_of_call(app: App, token: str) -> float:
    """Straight to the ASGI application, since a client's own work grows with the token too."""
    headers = [(b"host", b"127.0.0.1"), (b"authorization", f"Bearer {token}".encode())]
    scope = {"type": "http", "method": "POST", "path": "/mcp", "query_string": b"", "headers": headers}
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    outgoing: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": json.dumps(CALL).encode()})
    began = time.thread_time()
    await app(scope, incoming.get, outgoing.put)
    spent = time.thread_time() - began
    start, body = outgoing.get_nowait(), outgoing.get_nowait()["body"]
    if start["status"] != 200 or json.loads(body)["result"]["isError"]:
        raise click.ClickException(f"A call failed: {body}")
    return spent


async def compare(app: App, issuer: Issuer) -> dict[str, float]:
    """The median CPU time of each kind. They take turns in random order, so all meet the same noise."""
    kinds = {
        OWN: ["own-token"] * CALLS,
        "Access token with 20 groups": [issuer.token(20)] * CALLS,
        "Access token with 200 groups": [issuer.token(200)] * CALLS,
        FIRST: [issuer.token(20) for _ in range(CALLS)],
    }
    spent: dict[str, list[float]] = {name: [] for name in (*kinds, PEER)}
    key, token = issuer.key.public_key(), issuer.token(20)
    order = random.Random(0)
    for number in range(CALLS):
        for name in order.sample(list(kinds), len(kinds)):
            spent[name].append(await cpu_of_call(app, kinds[name][number]))
        began = time.thread_time()
        jwt.decode(token, key, ["RS256"], audience=f"{ORIGIN}/mcp", issuer=issuer.url)
        spent[PEER].append(time.thread_time() - began)
    return {name: median(each) for name, each in spent.items()}


async def measure() -> dict[str, Any]:
    with Issuer() as issuer, TemporaryDirectory() as home, redirect_stderr(io.StringIO()):
        await anyio.Path(home, "policy.yaml").write_text(POLICY)
        own = {
            "MCP_BEARER_TOKENS": "own-token",
            "WATCHWORD_POLICY": f"{home}/policy.yaml",
            "WATCHWORD_DATABASE_URL": f"sqlite:///{home}/audit.db",
            "WATCHWORD_SECRET_KEY": "a-key-for-the-benchmarks-only",
            "WATCHWORD_RATE_LIMIT": "0",
        }
        async with stand_in_vendor() as url:
            config = Config(
                Environment(Source("the benchmark", three_vendors(url, home) | issuer.env() | own))
            )
            app = App(Runtime(config), resolve_options(config))
            async with app.running():
                return await compare(app, issuer)


def table(figures: dict[str, Any]) -> Table:
    result = Table(["Credential", "CPU a call", "Added", "Ratio to one check by PyJWT", "Goal"])
    result.add(OWN, duration(figures[OWN]))
    for name, seconds in figures.items():
        if name not in (OWN, PEER):
            added = seconds - figures[OWN]
            verdict = (
                "once for each token" if name == FIRST else goal(duration(GOAL_SECONDS), added < GOAL_SECONDS)
            )
            result.add(name, duration(seconds), duration(added), f"{added / figures[PEER]:.2f}", verdict)
    return result
