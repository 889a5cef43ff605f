import pytest

from support.guarded import GuardedTeam
from support.issuer import Issuer
from support.postgres import database_url, postgres  # noqa: F401

PEOPLE = """
groups:
  tier2: {orgRole: Admin}
  leads: {orgRole: Viewer}
  admins: {orgRole: OrgAdmin}
members:
  kim: {orgRole: Admin, groups: [leads], subject: sub-kim}
  lou: {groups: [leads]}
  mia: {orgRole: Admin}
  ned: {orgRole: Admin, service: true}
"""


@pytest.fixture(scope="session")
def shared_issuer():
    with Issuer() as running:
        yield running


@pytest.fixture
def issuer(shared_issuer):
    shared_issuer.forget()
    shared_issuer.published = ["old"]
    return shared_issuer


class Company(GuardedTeam):
    def set_policy(self, text, members=PEOPLE):
        super().set_policy(text, members)

    def block(self, name):
        self.file.write_text(f"{self.file.read_text()}  {name}: {{blocked: true}}\n")


@pytest.fixture
def team(env, notebook, issuer, tmp_path):
    database = {"WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}"}
    company = Company(env | issuer.env() | database, tmp_path)
    company.set_policy("")
    return company
