import pytest

from support.guarded import GuardedTeam
from support.yards import Yard, build_yard


@pytest.fixture
def team(fleet_env, tmp_path):
    return GuardedTeam(fleet_env, tmp_path)


@pytest.fixture(scope="session")
def yard_folder(tmp_path_factory):
    return build_yard(tmp_path_factory.mktemp("vendors"))


@pytest.fixture
def yard():
    with Yard() as tenant:
        yield tenant


@pytest.fixture
def yard_team(yard_folder, yard, tmp_path):
    env = {
        "WATCHWORD_VENDORS": "yard",
        "WATCHWORD_VENDOR_PATH": str(yard_folder.parent),
        "WATCHWORD_RETRY_WAIT": "0",
        "WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}",
    }
    return GuardedTeam(yard.env() | env, tmp_path)
