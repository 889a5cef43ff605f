"""Finds and starts vendors' simulated tenants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module

from ..config.parsing import choose
from ..errors import ConfigError
from ..manifest.discovery import NAMESPACE, find_vendors, mount
from .tenant import SimulatedTenant


def simulated_vendors(env: Mapping[str, str], wanted: Sequence[str] = ()) -> list[str]:
    """Names the vendors that have a simulated tenant, or the `wanted` ones, and makes them importable."""
    folders = {name: path for name, path in find_vendors(env).items() if (path / "sandbox").is_dir()}
    names = list(dict.fromkeys(choose(name, list(folders), "VENDOR") for name in wanted or folders))
    for name in names:
        mount(folders[name])
    return names


@contextmanager
def simulated_env(vendors: Iterable[str], first_port: int = 0) -> Iterator[dict[str, str]]:
    """Runs the vendors' tenants, and gives the variables that serve exactly those."""
    names = list(vendors)
    env = {"WATCHWORD_VENDORS": ",".join(names)}
    with ExitStack() as stack:
        for index, name in enumerate(names):
            tenant: SimulatedTenant = import_module(f"{NAMESPACE}.{name}.sandbox").Tenant()
            port = first_port and first_port + index
            try:
                tenant.start(port)
            except OSError as error:
                raise ConfigError(f"cannot listen on port {port}: {error.strerror}") from None
            env |= stack.enter_context(tenant).env()
        yield env
