"""The `cassette` fixture. Every pytest run loads this file, so it imports the rest only when used."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager

import pytest

# Taken before any fixture clears it: a live recording needs the developer's own variables.
_STARTING_ENV = pytest.StashKey[dict[str, str]]()
_LABELS = {"simulated": "a simulated tenant, not a real one", "live": "a live tenant"}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("watchword").addoption(
        "--record-cassettes",
        choices=list(_LABELS),
        help="Run only the tests that use cassettes, and record those again: from the vendor's simulated"
        " tenant, or from the live one that your variables name.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_STARTING_ENV] = dict(os.environ)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if config.getoption("record_cassettes"):
        others = {item for item in items if "cassette" not in getattr(item, "fixturenames", ())}
        config.hook.pytest_deselected(items=list(others))
        items[:] = [item for item in items if item not in others]


@pytest.fixture
def cassette(request: pytest.FixtureRequest) -> Callable[..., AbstractContextManager[dict[str, str]]]:
    """`with cassette(vendor, name, **variables) as env:` replays `cassettes/<vendor>/<name>.yaml`.

    The folder is the nearest `cassettes` at or above the test's file. Serve the vendor in this process
    with `env`, which holds stand-in credentials and the `variables`.
    """
    from . import cassettes
    from .manifest.catalog import MANIFEST_FILE

    above = request.path.parents
    folder = next((p / "cassettes" for p in above if (p / "cassettes").is_dir()), above[0] / "cassettes")
    starting_env = request.config.stash[_STARTING_ENV]
    own_folder = next((str(p) for p in above if (p / MANIFEST_FILE).is_file()), "")
    vendor_path = own_folder or starting_env.get("WATCHWORD_VENDOR_PATH", "")
    source = request.config.getoption("record_cassettes")

    @contextmanager
    def use(vendor: str, name: str, **variables: str) -> Iterator[dict[str, str]]:
        path = folder / vendor / f"{name}.yaml"
        variables = {"WATCHWORD_VENDOR_PATH": vendor_path, **variables}
        with ExitStack() as stack:
            if source is None:
                tape = stack.enter_context(cassettes.replay(path, variables))
            else:
                env = starting_env if source == "live" else stack.enter_context(_simulated(vendor, variables))
                recording = cassettes.record(
                    path,
                    vendor,
                    env | variables,
                    recorded_from=_LABELS[source],
                    keep_addresses=source == "simulated",
                )
                tape = stack.enter_context(recording)
            yield dict(tape.env)

    return use


def _simulated(vendor: str, env: Mapping[str, str]) -> AbstractContextManager[dict[str, str]]:
    from .manifest.discovery import find_vendors, mount
    from .sandbox import simulated_env

    mount(find_vendors(env)[vendor])
    return simulated_env([vendor])
