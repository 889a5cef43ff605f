import pytest

from support.customers import customers_env
from watchword.testing import connect


@pytest.fixture
def env(fleet_env, fleet):
    return fleet_env | customers_env(fleet, "alder", "birch", "cedar") | {"WATCHWORD_USER": "ann"}


@pytest.fixture
def serve(env, tmp_path):
    def serving(policy=None, **variables):
        if policy is not None:
            (tmp_path / "policy.yaml").write_text(policy)
            variables["WATCHWORD_POLICY"] = str(tmp_path / "policy.yaml")
        return connect(env | variables)

    return serving
