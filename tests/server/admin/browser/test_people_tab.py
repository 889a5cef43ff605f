"""Members, their tokens, and signing out."""

import pytest

from support.pages import expect, fill, follow, notices, press, question

pytestmark = pytest.mark.slow


def test_a_role_of_ones_own_is_given_by_a_group_to_a_new_member_with_a_new_token(site, visit):
    site.set_policy("defaultRole: NoAccess")
    page = visit("/admin/roles")
    fill(page, New_role="Responder")
    press(page, "Add")
    fill(page, Highest_tier="destructive")
    press(page, "Save")
    follow(page, "By Group")
    fill(page, New_group="Night Shift")
    press(page, "Add")
    fill(page, Role_that_it_gives="Responder")
    press(page, "Save")
    press(page, "Confirm")
    follow(page, "People")
    follow(page, "Add a member")
    fill(page, Name="Zoë", Temporary_group="night shift", Access_ends_after="2999-03-31")
    page.get_by_label("In it until").fill("2999-01-05T18:00")
    press(page, "Add member")
    press(page, "Confirm")
    groups = [{"name": "night-shift", "until": "2999-01-05T18:00"}]
    assert site.policy()["members"]["Zoë"] == {"groups": groups, "until": "2999-03-31"}
    press(page, "Save")
    expect(notices(page)).to_contain_text("Nothing changed")

    press(page, "Issue token")
    token = site.team.agent["Zoë"] = page.get_by_label("The new token").input_value()
    assert site.call("wipe_host", by="Zoë", id="1")["success"]
    page.reload()
    assert (token in page.content(), page.get_by_text("Made 2").count()) == (False, 1)
    follow(page, "All people")
    expect(page.get_by_role("row", name="Zoë")).to_contain_text("Responder from a group")
    follow(page, "Zoë")
    press(page, "Revoke agent token")
    assert site.status_for(token) == 401
    records = [(each["caller"], each["action"]) for each in site.team.trail() if each["entity"] == "Token"]
    assert records == [("kim", "create"), ("kim", "revoke")]


def test_a_member_with_a_mistyped_group_is_flagged(site, visit):
    page = visit("/admin/users?add=1")
    fill(page, Name="pat", Groups="legal, leeds")
    press(page, "Add member")
    expect(question(page)).to_contain_text("The group 'leeds' is unknown")
    expect(question(page)).to_contain_text("Did you mean 'leads'?")
    assert "pat" not in site.policy()["members"]


def test_an_end_that_no_date_field_can_show_survives_a_save(site, visit):
    entry = "  pat: {until: '2999-01-01T08:00:00+02:00', groups: [{name: leads, until: 2999-01-05}, legal]}\n"
    site.set_policy("", entry)
    page, before = visit("/admin/users?name=PAT"), site.policy()["members"]["pat"]
    fill(page, Role="Auditor")
    press(page, "Save")
    assert site.policy()["members"]["pat"] == before | {"orgRole": "Auditor"}


def test_one_action_offboards(site, visit):
    page, hers = visit("/admin/users?name=mia"), visit("/admin", "mia")
    press(page, "Offboard")
    expect(question(page)).to_contain_text("2 tokens are revoked for good")
    assert site.status_for(site.team.agent["mia"]) == 200
    press(page, "Confirm")
    expect(page.get_by_text("The member mia is blocked")).to_be_visible()
    hers.reload()
    expect(hers.get_by_label("Admin token")).to_be_visible()
    press(page, "Unblock")
    press(page, "Confirm")
    assert site.policy()["members"]["mia"] == {"orgRole": "OrgAdmin", "groups": ["legal"]}
    assert site.status_for(site.team.agent["mia"]) == 401


def test_removing_a_member_leaves_no_token_that_escapes_their_groups_denial(site, visit):
    site.set_policy("groups: {legal: {disabledTools: [count_hosts]}}")
    page = visit("/admin/users?name=mia")
    press(page, "Remove from the policy")
    expect(page.get_by_label("Tools turned on")).to_have_text("count_hosts")
    press(page, "Confirm")
    assert ("mia" in site.policy()["members"], site.status_for(site.team.agent["mia"])) == (False, 401)


def test_a_tab_that_was_opened_before_the_last_sign_in_signs_out(site, visit):
    earlier = visit("/admin/users")
    later = earlier.context.new_page()
    later.goto("/admin")
    press(later, "Sign out")
    fill(later, Admin_token=site.team.admin["kim"])
    press(later, "Sign in")
    press(earlier, "Sign out")
    later.reload()
    for page in (earlier, later):
        expect(page.get_by_label("Admin token")).to_be_visible()


class TestWithTenants:
    @pytest.fixture
    def site(self, serve):
        with serve(tenants=("alder", "birch")) as site:
            yield site

    def test_the_first_grant_says_what_it_closes_and_activity_keeps_to_it(self, site, visit):
        for tenant in ("alder", "birch"):
            assert site.isolate("1", tenant=tenant)["success"]
        page = visit("/admin/activity")
        fill(page, Tenant="birch")
        press(page, "Filter")
        expect(page.locator("tbody tr")).to_contain_text(["in birch"] * 2)
        expect(page.locator("tbody")).not_to_contain_text("in alder")
        page.goto("/admin/users?name=kim")
        fill(page, Tenants="ald*")
        press(page, "Save")
        expect(question(page)).to_contain_text("From now on, everyone reaches only what is granted")
        expect(page.get_by_label("Tenants that somebody loses")).to_contain_text("birch")
        press(page, "Confirm")
        assert [site.isolate("2", tenant=name)["success"] for name in ("alder", "birch")] == [True, False]
        export = page.request.get("/admin/activity.csv").text()
        assert ("yard:alder" in export, "yard:birch" in export) == (True, False)
