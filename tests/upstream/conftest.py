"""The made-up vendor in `depot/`. It is served by the same scripted tenant as the fleet."""

import shutil
from pathlib import Path

import pytest
import trustme

from support.fleets import EVERY_TIER
from watchword.compiler.vendor import VendorSource
from watchword.testing import connect


@pytest.fixture(scope="session")
def depot_folder(tmp_path_factory):
    folder = Path(
        shutil.copytree(Path(__file__).with_name("depot"), tmp_path_factory.mktemp("vendors") / "depot")
    )
    VendorSource(folder).generate(write=True)
    return folder


@pytest.fixture
def depot_env(depot_folder, fleet, tmp_path):
    return EVERY_TIER | {
        "DEPOT_URL": fleet.url,
        "WATCHWORD_VENDORS": "depot",
        "WATCHWORD_VENDOR_PATH": str(depot_folder.parent),
        "WATCHWORD_RETRY_WAIT": "0",
        "WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}",
    }


@pytest.fixture
def serve_depot(depot_env):
    return lambda **variables: connect(depot_env | variables)


@pytest.fixture
async def depot(serve_depot):
    async with serve_depot() as client:
        yield client


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """A company's certificate authority, which SSL_CERT_FILE names. No proxy is set."""
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return authority
