import pytest
from click.testing import CliRunner
from watchword_vendors.forticnapp.sandbox import Tenant

from watchword import ConfigError
from watchword.cli.main import watchword


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home of its own for each test, and an empty working folder within it."""
    (tmp_path / "project").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path / "project")
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy", "ssl_cert_file"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path


@pytest.fixture
def tenant():
    with Tenant(spec=None) as tenant:
        yield tenant


@pytest.fixture
def run():
    """Runs a command in this process, with `answers` piped in. `error` is what it would print last."""

    def run(*arguments, answers=(), env=None, command=watchword, running=None):
        piped = "".join(f"{answer}\n" for answer in answers)
        result = CliRunner().invoke(command, arguments, input=piped, env=env, obj=running)
        if not isinstance(result.exception, ConfigError | SystemExit | None):
            raise result.exception
        result.error = str(result.exception) if isinstance(result.exception, ConfigError) else None
        return result

    return run
