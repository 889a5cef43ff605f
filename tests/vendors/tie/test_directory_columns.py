import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from watchword_vendors.tie.columns.values import decode
from watchword_vendors.tie.directory.build import directory_from_rows
from watchword_vendors.tie.sandbox.rows import as_row


def user(name, **more):
    return {"objectclass": ["user"], "distinguishedname": f"CN={name}", "objectguid": f"guid-{name}", **more}


def scan(name, **more):
    facts = {"retrievalstate": "Retrieved", "isbreached": True, "isweak": {"1": False, "2": True}}
    return {"objectclass": ["passwordHashScan"], "distinguishedname": f"CN={name}", **facts, **more}


def directory_of(*objects):
    return directory_from_rows([as_row(number, item) for number, item in enumerate(objects, 1)])


def raw_row(row_id, text, value_type):
    return as_row(row_id, {}) | {"objectAttributes": [{"name": "a", "value": text, "valueType": value_type}]}


@pytest.mark.parametrize(
    ("text", "value_type", "value"),
    [
        ('"x"', "string", "x"),
        ("bare", "string", "bare"),
        ('"CN=a\\, b"', "string", "CN=a\\, b"),
        ('"NEVER"', "date", "NEVER"),
        ("9223372036854775807", "integer", 2**63 - 1),
        ("184467440737095516170", "integer", 184467440737095516170),
        ('"12"', "integer", 12),
        ('"many"', "integer", "many"),
        ("true", "boolean", True),
        ('{"1": false}', "object", '{"1":false}'),
        ('["top","group"]', "array/string", ["top", "group"]),
        ('[{"a": "é"}]', "array/object", ['{"a":"é"}']),
        ('"top"', "array/string", []),
        ("null", "string", []),
    ],
)
def test_a_value_is_decoded_by_its_type(text, value_type, value):
    decoded = decode(text, value_type)
    assert (decoded, type(decoded)) == (value, type(value))


pieces = st.text('a,"\\[]\n1é', max_size=4)
raw_texts = pieces | (pieces | st.lists(pieces, max_size=3)).map(
    lambda v: json.dumps(v, separators=(",", ":"))
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.tuples(raw_texts, st.sampled_from(["string", "array/string", "integer"])), max_size=4))
def test_a_column_holds_what_each_row_decodes_to(cells):
    column = directory_from_rows([raw_row(number, *cell) for number, cell in enumerate(cells)]).column("a")
    for row, cell in enumerate(cells):
        value = decode(*cell)
        assert column.of(row) == (value if isinstance(value, list) else [value])


def test_password_facts_fold_onto_their_principal_whatever_the_order_or_case():
    directory = directory_of(scan("ANN", objectguid="guid-ann"), user("ann"), user("bob"))
    assert (len(directory), directory.raw_count) == (2, 3)
    assert directory.describe(0)["derived"] == {
        "isbreached": True,
        "isweak": True,
        "isweakbyprofile": '{"1":false,"2":true}',
    }
    assert "derived" not in directory.describe(1)
    assert not directory.has("retrievalstate")


def test_of_two_scans_the_later_counts():
    directory = directory_of(user("ann"), scan("ann"), scan("ann", isbreached=False), {"cn": "no DN"})
    assert [directory.get(row, "isbreached") for row in (0, 1)] == [False, None]


def test_facts_fold_however_many_fields_there_are():
    wide = user("ann", **{f"field{number}": number for number in range(248)})
    assert directory_of(wide, scan("ann")).get(0, "isweakbyprofile") == '{"1":false,"2":true}'


def test_a_fact_never_overwrites_an_attribute():
    assert directory_of(user("ann", isbreached=False), scan("ann")).column("isbreached").of(0) == [False]


def test_a_scan_that_reached_no_hash_says_nothing():
    directory = directory_of(user("ann"), scan("ann", retrievalstate="NotReachable", isbreached=False))
    assert not directory.has("isbreached")


def test_a_scan_stays_in_its_own_directory():
    rows = [as_row(1, user("ann")), as_row(2, user("ann", objectguid="other"), 2), as_row(3, scan("ann"), 2)]
    assert directory_from_rows(rows).column("isbreached").equals("true").tolist() == [False, True]


def test_phantom_computers_go_and_other_rows_without_a_sid_stay():
    directory = directory_of(
        {"objectclass": ["user", "computer"], "cn": "phantom"},
        {"objectclass": ["user", "computer"], "cn": "named", "samaccountname": "PC$"},
        {"objectclass": ["container"], "cn": "folder"},
        {"globalpath": "a file"},
    )
    assert directory.ids.tolist() == [2, 3, 4]


def test_of_twins_the_fullest_stays_and_on_a_tie_the_first():
    fuller = user("ann", objectguid="GUID-ANN", mail="a")
    assert directory_of(user("ann"), fuller, user("bob"), user("bob")).ids.tolist() == [2, 3]


def test_a_reuse_row_becomes_a_cluster():
    reuse = {"objectclass": ["passwordHashReuse"], "prefix": "31D6C", "reusedwithindomain": {"1": ["A", "b"]}}
    directory = directory_of(reuse, reuse | {"reusedwithindomain": {}})
    assert len(directory) == 0
    assert [(each.prefix, each.groups) for each in directory.reuse_clusters] == [("31D6C", {"1": ["a", "b"]})]


def test_a_shared_descriptor_is_stored_once():
    sddl = {"ntsecuritydescriptor": "O:DAG:DAD:"}
    descriptors = directory_of(user("ann", **sddl), user("bob"), user("eve", **sddl)).descriptors()
    assert (list(descriptors), descriptors.codes.tolist()) == (["O:DAG:DAD:"], [0, -1, 0])


def test_locate_finds_the_first_row_in_any_letter_case():
    column = directory_of({}, {"cn": "B"}, {"cn": "a"}, {"cn": "b"}).column("cn")
    assert column.locate(["a", "b", "c"]).tolist() == [2, 1, -1]
