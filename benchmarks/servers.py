"""Starting the servers under test: Watchword with three vendors and every check on, and its peers."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

CALLERS = 50
MIB = 2**20
SERVE = [str(Path(sys.executable).with_name("watchword")), "serve"]
START_SECONDS = 60


def three_vendors(url: str, home: str) -> dict[str, str]:
    """A whole environment, with every vendor at `url` and the audit trail under `home`."""
    return {
        "HOME": home,
        "FORTICNAPP_API_BASE_URL": url,
        "FORTICNAPP_KEY_ID": "BENCH_0A1B2C3D4E5F",
        "FORTICNAPP_API_SECRET": "_6f1c2b9e8d7a4f30b5c6",
        "S1_CONSOLE_URL": url,
        "S1_CONSOLE_API_TOKEN": "eyJ4kT0q9wLm3ZxV7bNc",
        "TIE_BASE_URL": url,
        "TIE_API_KEY": "p2Rr8sYd5HhQ1uKe6GfA",
        "TIE_WARM_CACHE": "false",
        "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive",
        "WATCHWORD_POLICY": "tiered-soc",
        "AUDIT_SIGNING_KEY": "a-key-for-the-benchmarks-only",
    }


def many_tenants(url: str, count: int) -> dict[str, str]:
    """So many customers, each with all three vendors and keys of their own."""
    names, env = [f"c{n:03}" for n in range(count)], {}
    for variable, value in three_vendors(url, "").items():
        prefix, _, rest = variable.partition("_")
        if prefix in ("FORTICNAPP", "S1", "TIE") and rest != "WARM_CACHE":
            env |= {f"{prefix}_{n.upper()}_{rest}": value if value == url else value + n for n in names}
    vendors = ("forticnapp", "sentinelone", "tie")
    return env | {"WATCHWORD_VENDORS": ",".join(f"{vendor}:{name}" for vendor in vendors for name in names)}


@dataclass(frozen=True)
class HttpServer:
    process: psutil.Process
    port: int

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    @property
    def memory_mib(self) -> float:
        return self.process.memory_info().rss / MIB


@contextmanager
def watchword_over_http(
    url: str, *, stalled_log: bool = False, flags: Sequence[str] = (), **variables: str
) -> Iterator[HttpServer]:
    tokens = json.dumps({f"user-{n}": f"token-{n}" for n in range(CALLERS + 1)})
    with TemporaryDirectory() as home:
        Path(home, "tokens.json").write_text(tokens)
        env = three_vendors(url, home) | {"MCP_BEARER_TOKENS_FILE": "tokens.json"} | variables
        with _listening(
            [*SERVE, *flags, "--transport", "http", "--port"], home, env, stalled_log=stalled_log
        ) as server:
            yield server


@contextmanager
def floor_over_http(url: str, *flags: str) -> Iterator[HttpServer]:
    command = [sys.executable, str(Path(__file__).with_name("http_floor.py")), *flags, url]
    with TemporaryDirectory() as home, _listening(command, home, {}) as server:
        yield server


@contextmanager
def _listening(
    command: list[str], home: str, env: dict[str, str], *, stalled_log: bool = False
) -> Iterator[HttpServer]:
    """Adds a free port to the command, and waits until the server listens on it.

    With `stalled_log`, its stderr is a pipe that nobody reads.
    """
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log = Path(home, "server.log")
    with log.open("w") as stderr:
        process = psutil.Popen(
            [*command, str(port)],
            cwd=home,
            env=env,
            stderr=subprocess.PIPE if stalled_log else stderr,
            stdin=subprocess.DEVNULL,
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _listens(process, port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise click.ClickException(f"A server did not start:\n{log.read_text()[-2000:]}")
            time.sleep(0.1)
        yield HttpServer(process, port)
    finally:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
        process.wait()


def _listens(process: psutil.Process, port: int) -> bool:
    with suppress(psutil.Error):
        return any(each.status == "LISTEN" and each.laddr.port == port for each in process.net_connections())
    return False
