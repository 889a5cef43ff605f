"""Tenable's own client library works against the simulated tenant.

Not tried: `directories`, `dashboard.update` and `alerts.update`, where the library disagrees with
Tenable's own description of the API.
"""

import pytest
from tenable.errors import UnauthorizedError
from tenable.ie import TenableIE

from watchword.sandbox import company


@pytest.fixture
def tie(tenant):
    return TenableIE(url=tenant.url, api_key=tenant.env()["TIE_API_KEY"], retries=0)


def test_it_reads(tie, tenant):
    assert tie.about.version() == "3.120.1"
    assert tie.topology.details("1")["infrastructures"][0]["name"] == company.NAME
    assert tie.infrastructure.details("1")["directories"] == [1]
    assert [profile["name"] for profile in tie.profiles.list()] == ["Tenable", "Strict"]
    assert len(tie.checker.list()) == len(tenant.store.lists["checkers"])
    assert tie.ad_object.details("1", "1", "1")["type"] == "LDAP"
    attacks = tie.attacks.list("1", resource_type="hostname", resource_value=company.INCIDENT.host.name)
    assert [attack["source"]["ip"] for attack in attacks] == [company.INCIDENT.ip] * 3
    assert tenant.violations == []


def test_it_pages(tie, tenant):
    deviances = list(tie.deviance.list("1", "1", per_page=2))
    assert [row["id"] for row in deviances] == sorted(row["id"] for row in tenant.store.lists["deviances"])
    assert len(tenant.requests("GET", "*/deviances")) > 2


def test_it_writes(tie, tenant):
    tie.dashboard.create(name="Tier zero", order=2)
    tie.dashboard.delete("1")
    assert [each["name"] for each in tie.dashboard.list()] == ["Tier zero"]
    tie.preference.update(language="fr")
    assert tie.preference.details()["language"] == "fr"
    assert tenant.violations == []


def test_a_wrong_key_is_refused(tenant):
    with pytest.raises(UnauthorizedError):
        TenableIE(url=tenant.url, api_key="wrong", retries=0).profiles.list()
