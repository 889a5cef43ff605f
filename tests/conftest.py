import gc
import os
from collections import Counter
from pathlib import Path

import pytest

from watchword.manifest.discovery import find_vendors, mount

pytest_plugins = ["support.fleets"]

ROOT = Path(__file__).parents[1]
NEEDS_SHARED = "needs the reference material in ../shared"
OURS = ("WATCHWORD_", "FORTICNAPP_", "TIE_", "S1_", "SDL_", "LW_", "MCP_", "AUDIT_", "COWORK_", "CLAUDE_")

# As in `watchword serve`. With the default, the collector walks all that pytest holds, again and again.
gc.set_threshold(50_000)

for folder in find_vendors({}).values():
    mount(folder)


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def shared():
    """Reference material that is not ours to ship: vendors' own specs, and data with known answers."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip(NEEDS_SHARED)
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_home(tmp_path_factory):
    """Keeps the developer's credentials, state, `.env` and terminal width out of every test."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith((*OURS, "XDG_", "COLUMNS"))]:
            patch.delenv(name)
        patch.setenv("HOME", str(home))
        patch.setenv("USERPROFILE", str(home))
        patch.chdir(tmp_path_factory.mktemp("work"))
        yield home


def pytest_collection_finish():
    gc.freeze()


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="A skipped test fails, unless it needs ../shared."
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips") and NEEDS_SHARED not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"no test may skip: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", ())
    left_out = Counter(
        each.nodeid.partition("[")[0] for each in skipped if NEEDS_SHARED in str(each.longrepr)
    )
    if left_out:
        terminalreporter.section(f"{left_out.total()} tests were left out, since ../shared is not there")
        for test, cases in sorted(left_out.items()):
            terminalreporter.line(f"{test} ({cases} cases)" if cases > 1 else test)
