"""Secrets by name, position and form, in JSON and in downloads, and secrets that a vendor quotes back."""

import base64
import html
import json
from urllib.parse import quote, quote_plus

import pytest

from watchword.sandbox import Response, faults
from watchword.upstream.masking import masks

M = "[masked]"
PEM = "-----BEGIN RSA PRIVATE KEY-----\nMIIEplantedplantedplanted\nplanted==\n-----END RSA PRIVATE KEY-----"
PUBLIC = "-----BEGIN CERTIFICATE-----\nMIIEpublicpublicpublicpublic\n-----END CERTIFICATE-----"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


async def test_keys_match_whatever_their_case_or_separators_and_by_their_ending(depot, fleet):
    secret = ("clientSecret", "CLIENT-SECRET", "Client Secret", "smtpPassword", "db.password", "api_token")
    ordinary = {"password_policy": "strict", "nextPageToken": None, "page_token": "abc", "hasPassword": True}
    for key in secret:
        fleet.answers["/crates"] = [{key: "planted", **ordinary}]
        assert await depot.data("list_crates") == [{key: M, **ordinary}]


async def test_a_position_masks_that_place_alone(depot, fleet):
    tags = [{"key": "env", "value": "prod"}, {"is_secret": False, "value": "shown"}]
    fleet.answers["/agents"] = {
        "value": "planted",
        "data": {
            "key": "name",
            "items": [{"Key": "planted", "tags": [*tags, {"is_secret": True, "value": "x"}]}],
        },
    }
    assert await depot.data("list_agents") == {
        "value": M,
        "data": {"key": "name", "items": [{"Key": M, "tags": [*tags, {"is_secret": True, "value": M}]}]},
    }


async def test_a_secret_is_masked_inside_json_text_and_where_its_row_repeats_it(depot, fleet):
    hook = "https://hooks.example/T0/planted1"
    row = {"token": hook, "state": {"errors": [f"POST {hook} failed"]}, "config": '{"password": "planted"}'}
    fleet.answers["/crates"] = [
        row,
        {"token": "notconfigured", "state": "notconfigured", "config": '{"a":1}'},
    ]
    assert await depot.data("list_crates") == [
        {"token": M, "state": {"errors": [f"POST {M} failed"]}, "config": f'{{"password":"{M}"}}'},
        {"token": M, "state": "notconfigured", "config": '{"a":1}'},
    ]


BY_FORM = [
    (f"{PUBLIC}\n{PEM}\n", f"{PUBLIC}\n{M}\n"),
    (PEM[:60], M),
    (PEM.replace("\n", "\\n"), M),
    (encoded(PEM), M),
    ("postgres://app:pl@nted@db.example/x", f"postgres://app:{M}@db.example/x"),
    ("s3://AK1A:plan/ted#1@bucket/x", f"s3://AK1A:{M}@bucket/x"),
    ("see redis://:planted@cache", f"see redis://:{M}@cache"),
    ({"kty": "EC", "x": "1", "d": "planted"}, {"kty": "EC", "x": "1", "d": M}),
    ('{"kty": "oct", "k": "planted"}', f'{{"kty":"oct","k":"{M}"}}'),
]
ORDINARY = [
    PUBLIC,
    encoded(PUBLIC),
    'contains "-----BEGIN RSA PRIVATE KEY-----"',
    "https://git@host.example:8443/a?b=c:d@e",
    "https://host.example:8443,ann@example.com",
    "https://host.example:${PORT}/users/ann@example.com",
    "file://C:/Users/ann@corp/x",
    {"d": 1, "p": 2, "k": "v"},
]


@pytest.mark.parametrize("slash", ["/", "\\/"])
async def test_secrets_by_form_are_masked_with_no_rule_and_ordinary_data_is_not(operator, fleet, slash):
    for value, shown in BY_FORM:
        body = json.dumps([value, *ORDINARY]).replace("/", slash)
        fleet.answers["/v1/report"] = Response.content(body, "application/json")
        assert await operator.data("get_report") == [shown, *ORDINARY]


async def test_a_manifest_lifts_masks_by_form_for_a_route(depot, fleet):
    fleet.answers["/samples"] = fleet.answers["/keys"] = {"key": PEM, "password": "new"}
    assert await depot.data("get_sample") == {"key": PEM, "password": M}
    assert await depot.data("make_key", body={}) == {"key": PEM, "password": "new"}


@pytest.mark.parametrize(
    ("body", "media_type", "shown"),
    [
        (b"%PDF \xff of a password reset", "application/pdf", True),
        ("A token was issued.", "text/plain", True),
        ("user: ann\ndb_password: planted", "text/plain", False),
        (PEM, "application/x-pem-file", False),
    ],
)
async def test_a_rule_for_every_route_withholds_only_downloads_with_a_secret(
    depot, fleet, body, media_type, shown
):
    fleet.answers["/invoice"] = Response.content(body, media_type)
    result = await depot.call("get_invoice")
    assert (result["success"], "planted" in json.dumps(result)) == (shown, False)


@pytest.mark.parametrize(
    ("path", "tool", "text", "shown"),
    [
        (
            "/sites",
            "export_sites",
            'Name;Enrolment Code\r\n"a;b";planted\r\n',
            f'Name;Enrolment Code\r\n"a;b";{M}\r\n',
        ),
        (
            "/sites",
            "export_sites",
            "Name,Enrolment Code\na,b,planted\n",
            f"Name,Enrolment Code\n{M},{M},{M}\n",
        ),
        ("/sites", "export_sites", "Name,Code\na,planted\n", None),
        (
            "/attributes",
            "export_attributes",
            "a\tb\nms-Mcs-AdmPwd\tplanted\ncn\tpc1\n",
            f"a\tb\nms-Mcs-AdmPwd\t{M}\ncn\tpc1\n",
        ),
        ("/attributes", "export_attributes", "a,b\n1,The ms-Mcs-AdmPwd is planted\n", f"a,b\n{M},{M}\n"),
        ("/report", "get_report", '"a",b\n1,password reset\n', '"a",b\n1,password reset\n'),
    ],
)
async def test_a_csv_export_is_masked_or_withheld(depot, fleet, path, tool, text, shown):
    for answer in (Response.content(f"\ufeff{text}", "text/csv"), Response.json(text)):
        fleet.answers[path] = answer
        assert (await depot.call(tool))["data"] == shown


async def test_a_filter_written_as_json_in_the_query_cannot_test_a_secret(depot, fleet):
    result = await depot.call("list_crates", name='{"expression": {"smtp_password": "a"}}')
    assert (result["error"]["category"], fleet.lines) == ("permission_denied", [])


SPELLINGS = {
    "as it is": str,
    "JSON": json.dumps,
    "JSON in JSON": lambda text: json.dumps(json.dumps(text, ensure_ascii=False)),
    "JSON of .NET": lambda text: "".join(
        c if c.isascii() and c.isalnum() else f"\\u{ord(c):04X}" for c in text
    ),
    "Python": lambda text: repr(text.encode()),
    "URL": quote,
    "form": lambda text: quote_plus(text).lower(),
    "HTML": html.escape,
    "Latin-1": lambda text: text.encode().decode("latin-1"),
}


@pytest.mark.parametrize("password", ['plant"é &\\ed', "plant1"])
async def test_a_secret_argument_is_not_quoted_back_in_any_spelling(operator, fleet, password):
    for spell in SPELLINGS.values():
        said = f"refused {spell(password)} as weak"
        for answer in (
            Response.json({"message": said}, 400),
            Response.content(said, "text/plain", 400),
            {"error": said},
        ):
            fleet.answers["/v1/hosts/1"] = answer
            result = await operator.call("put_host", id="1", body={"user": {"currentPassword": password}})
            assert "as weak" in result["error"]["message"]
            assert "plant" not in json.dumps(result)


@pytest.mark.parametrize(
    ("tool", "path", "body"),
    [
        ("log_in", "/login", {"passphrase": "planted-value"}),
        ("make_key", "/keys", {"seed": "planted-value"}),
        ("query", "/query", {"config": '{"apiKey": "planted-value"}'}),
    ],
)
async def test_a_secret_in_a_form_a_revealing_route_or_json_text_is_not_quoted_back(
    depot, fleet, tool, path, body
):
    fleet.answers[path] = Response.json({"message": "planted-value is weak"}, 400)
    assert (await depot.call(tool, body=body))["data"] == {"message": f"{M} is weak"}


async def test_arguments_that_only_describe_a_secret_stay_in_the_reply(depot, fleet):
    fleet.answers["/crates"] = {"name": "production-eu", "owner": "admin"}
    body = {"tokenName": "production-eu", "password": "admin"}
    assert await depot.data("add_crate", body=body) == fleet.answers["/crates"]


async def test_absurdly_nested_text_in_one_row_does_not_fail_its_list(depot, fleet):
    fleet.answers["/crates"] = [{"command": "[" * 5000 + '{"password":"planted"}' + "]" * 5000}, {"id": 2}]
    assert await depot.data("list_crates") == [{"command": M}, {"id": 2}]


@pytest.mark.parametrize("start", ["{", r"\u007b", r"\u007B"])
async def test_json_text_is_masked_however_its_bracket_is_written(depot, fleet, start):
    text = rf'[{{"config": "{start}\"password\": \"planted\"}}"}}]'
    fleet.answers["/crates"] = Response.content(text, "application/json")
    assert await depot.data("list_crates") == [{"config": f'{{"password":"{M}"}}'}]


@pytest.mark.parametrize(
    "name", ["client_secret", r"client_s\u0065cret", f"client{'_' * 200_000}secret"], ids=len
)
def test_a_name_is_found_wherever_the_scan_takes_a_break(name):
    secrets = masks.Masks([{"fields": ["client_secret"]}])
    for before in range(masks._PIECE_BYTES - 20, masks._PIECE_BYTES + 1):
        assert secrets.may_be_named_in(b"x" * before + name.encode())
        assert not secrets.may_be_named_in(b"x" * before + b"client_number")


async def test_each_of_many_rows_is_masked_by_its_own_secrets(serve_depot, fleet):
    def row(n, token, quoted):
        inner = [{"auth": {"token": token}, "error": quoted}] if n % 7 == 0 else []
        return {"tries": inner, "before": f"planted-{n - 7:04}"}

    fleet.answers["/crates"] = [row(n, f"planted-{n:04}", f"bad planted-{n:04}") for n in range(600)]
    async with serve_depot(WATCHWORD_MAX_RESULT_BYTES="0") as depot:
        assert await depot.data("list_crates") == [row(n, M, f"bad {M}") for n in range(600)]


async def test_a_custom_tools_body_may_have_numbers_as_keys(operator, fleet):
    preview = await operator.data("rename_hosts", hostIds=["1"], slot=7, dry_run=True)
    assert list(preview["request"]["body"]["slots"].values()) == [{"password": M}]
    fleet.inject(faults.status(400, json={"message": "a-planted-password is too weak"}))
    error = (await operator.call("rename_hosts", hostIds=["1"], slot=7))["error"]
    assert f"{M} is too weak" in error["message"]
