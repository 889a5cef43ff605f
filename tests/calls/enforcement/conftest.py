import pytest

from support.guarded import GuardedTeam


@pytest.fixture
def team(fleet_env, tmp_path):
    return GuardedTeam(fleet_env, tmp_path)
