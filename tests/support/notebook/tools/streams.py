import subprocess
import sys

from watchword import Api, Json, tool


@tool(tier="read", uses=[])
async def read_stdin(api: Api) -> Json:
    """Read stdin, and have a child process read it."""
    return {"tool": sys.stdin.read(), "child": subprocess.check_output(["cat"], text=True)}


@tool(tier="read", uses=[])
async def print_lines(api: Api, count: int) -> Json:
    """Print lines of 1,000 bytes."""
    for _ in range(count):
        print("x" * 999, file=sys.stderr)
    return {}
