"""Activity, and the state of the trail."""

import csv
import time
from pathlib import Path

import pytest

from support.pages import expect, fill, follow, press, switch
from watchword.gate.audit import Record
from watchword.gate.audit.chain import Chain
from watchword.gate.audit.record import encode
from watchword.storage.database import Database
from watchword.storage.url import DatabaseUrl

pytestmark = pytest.mark.slow


def add(site, *records):
    with (
        Database(DatabaseUrl.parse(f"sqlite:///{site.database}"), create=True) as database,
        database.writing(),
    ):
        Chain(site.team.env["AUDIT_SIGNING_KEY"]).append(database, list(map(encode, records)))


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    return list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))


def test_filters_take_parts_selectors_and_a_period_and_the_export_takes_what_is_typed(site, visit):
    day, targets = 86400, [{"kind": "host", "id": "77", "name": "PARIS-SQL"}]
    add(
        site,
        Record("Renée", "wipe_host", detail="first", at=0, fields={"targets": targets}),
        Record("Renée", "get_host", detail="second", at=2 * day, arguments={"user": "CORP\\Müller"}),
        Record("irene_b", "get_host", detail="third", at=4 * day),
    )
    page = visit("/admin/activity")
    for typed, found in [
        ({"Caller": "REN"}, ["first", "second", "third"]),
        ({"Caller": "NÉE", "Tool": "get"}, ["second"]),
        ({"Caller": "ren", "Tool": "tier:destructive"}, ["first"]),
        ({"Caller": "e_"}, ["third"]),
        ({"Target": "sql"}, ["first"]),
        ({"Search": "corp\\müller  get_host"}, ["second"]),
        ({"From": "1970-01-02T00:00", "To": "1970-01-04T00:00"}, ["second"]),
    ]:
        page.goto("/admin/activity")
        fill(page, **typed)
        assert [row["detail"] for row in export(page)] == found, typed
        press(page, "Filter")
        expect(page.locator("tbody summary")).to_have_text(found[::-1])


def test_a_name_with_accents_in_the_arguments_is_shown_as_the_name(site, visit):
    site.call("get_host", id="Zoë-Müller")
    page = visit("/admin/activity?q=müller")
    page.locator("tbody summary").first.click()
    expect(page.locator("tbody pre").first).to_contain_text('"id": "Zoë-Müller"')
    assert export(page)[-1]["arguments"] == '{"id":"Zoë-Müller"}'


def test_one_hosts_view_has_what_was_sent_refused_and_asked_for_it(site, visit):
    site.isolate("1", "2")
    site.isolate("3")
    for then in ("deny", "approve, by: [leads]"):
        site.set_policy(f"rules: [{{name: stop, tools: [send], then: {then}}}]")
        site.isolate("2")
    page = visit("/admin/activity?target=lt-")
    follow(page, "LT-2")
    expect(page.get_by_role("heading", level=1)).to_have_text("LT-2")
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "1", "0"])
    expect(page.locator("tbody")).not_to_contain_text("LT-3")


class TestWithADamagedTrail:
    @pytest.fixture
    def site(self, serve):
        with serve() as site:
            yield site

    def test_an_edited_row_shows_as_broken_until_it_is_restored(self, site, visit):
        add(site, *[Record("ann", "get_host", at=time.time())] * 12_000)
        page = visit("/admin/activity")
        verdict = page.locator(".verdict")

        def check_again():
            page.goto("/admin/activity?verify=all")
            while "A check is running" in verdict.inner_text():
                follow(verdict, "Reload")

        check_again()
        expect(verdict).to_contain_text("The chain verifies")
        site.tamper("UPDATE audit_records SET caller = 'bob' WHERE seq = 3")
        check_again()
        for address in ("/admin/activity", "/admin/activity?caller=nobody", "/admin/rules"):
            page.goto(address)
            expect(page.get_by_role("main")).to_contain_text("chain is broken")
            expect(page.get_by_role("main")).to_contain_text("ecord 3 was edited")
        site.tamper("UPDATE audit_records SET caller = 'ann' WHERE seq = 3")
        check_again()
        expect(verdict).to_contain_text("The chain verifies")
        site.tamper("DELETE FROM audit_records WHERE seq > 11990")
        check_again()
        expect(verdict).to_contain_text("The tail was cut")

    def test_no_edit_of_a_row_crashes_the_tab_or_the_commands(self, site, visit):
        edits = [
            *(f"duration_ms = {value}" for value in ("'slow'", "9e999", "x'00'")),
            *(
                f"{column} = x'ff'"
                for column in ("time", "caller", "tenant", "arguments", "fields", "outcome")
            ),
            *(f"{column} = CAST(x'ff' AS TEXT)" for column in ("caller", "call_id", "detail", "tenant")),
            *(
                f"fields = '{text}'"
                for text in ("{", "[]", '{"targets": [1, {"name": []}], "approved_by": 1}')
            ),
            """fields = '{"targets": [{"id": "\\ud800"}], "reason": {}}'""",
            "time = 'yesterday', arguments = 'NaN'",
            "seq = 'last'",
        ]
        add(site, *[Record("ann", "get_host", "fleet")] * len(edits))
        for number, edit in enumerate(edits, 1):
            site.tamper(f"UPDATE audit_records SET {edit} WHERE seq = {number}")
        site.set_policy("globallyDisabled: ['tenant:none']")
        page = visit("/admin/activity")
        expect(page.get_by_text("Edited in the database")).to_have_count(len(edits))
        expect(page.get_by_role("heading", name="The chain is broken")).to_be_visible()
        assert len(export(page)) == len(edits)
        assert page.goto("/admin/activity?q=ann&caller=a").status == 200
        assert [site.team.command("audit", name).exit_code for name in ("list", "export")] == [0, 0]
        assert "record 1 was edited" in site.team.command("audit", "verify").stdout

    def test_a_trail_that_cannot_be_written_has_a_banner_on_every_tab(self, site, visit):
        page, aside = visit("/admin/global"), site.database.with_name("aside.db")
        banner = page.get_by_text("The audit trail cannot be written")
        expect(banner).to_have_count(0)
        site.database.rename(aside)
        switch(page, "count_hosts").click()
        expect(page.get_by_role("alert")).to_contain_text("not saved, since that cannot be recorded")
        for tab in ("approvals", "activity", "rules", "users", "global"):
            page.goto(f"/admin/{tab}")
            expect(banner).to_be_visible()
        aside.rename(site.database)
        page.reload()
        expect(banner).to_have_count(0)
