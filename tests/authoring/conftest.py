import json

import pytest

from support.acme import Acme, run, write_documented_vendor


@pytest.fixture(scope="module")
def running_acme():
    with Acme() as tenant:
        yield tenant


@pytest.fixture
def tenant(running_acme):
    running_acme.forget()
    return running_acme


@pytest.fixture
def folder(tmp_path):
    return write_documented_vendor(tmp_path)


@pytest.fixture
def env(folder, tenant):
    return tenant.env() | {"WATCHWORD_VENDOR_PATH": str(folder.parent), "WATCHWORD_VENDORS": "acme"}


@pytest.fixture
def new(tmp_path):
    def make(spec, name="acme"):
        (tmp_path / "spec.yaml").write_text(spec if isinstance(spec, str) else json.dumps(spec), "utf-8")
        output = run("new", name, "--spec", tmp_path / "spec.yaml", "--dir", tmp_path / "vendors").output
        return tmp_path / "vendors" / name, output

    return make
