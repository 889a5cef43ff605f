"""A cassette is meant to be committed, so it holds stand-ins for private values, and still replays."""

import io
import json
import re
import zipfile
from urllib.parse import quote

import anyio
import httpx
import pytest

from support.acme import change_manifest, run
from watchword.cassettes import CassetteMiss, record, replay, replay_calls
from watchword.sandbox import Response

ADDRESS = "ann.berg@corp.example"
STAND_IN = re.compile(r"user-\w{10}@mail-\w{6}\.example")
S3 = "https://b.s3.amazonaws.com/r.zip?X-Amz-Credential=PRIVATE%2F2026&X-Amz-Expires=60&X-Amz-Signature=PRIVATE1"
AZURE = "https://a.blob.core.windows.net/c/r?sv=2022-11-02&sig=ab%2BPRIVATE%2F%3D&sp=r"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tape.yaml"


@pytest.fixture
def round_trip(path, env, folder):
    """Records `send(client)` against `answer`, and gives what `send` returns in the replay."""

    def run_twice(send, answer, **options):
        def client(url):
            return httpx.Client(base_url=url, transport=httpx.MockTransport(answer))

        with record(path, "acme", env, recorded_from="a test", **options):
            send(client(env["ACME_BASE_URL"]))
        with replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)}):
            return send(client("https://acme.example"))

    return run_twice


def echoed(round_trip, texts):
    reply = round_trip(lambda http: http.get("/v1/devices"), lambda _: httpx.Response(200, json=texts))
    return reply.json()


def test_an_address_has_one_stand_in_in_every_spelling_and_recording(round_trip):
    spellings = [ADDRESS, f"Ann <{ADDRESS.upper()}>.", f"mail eq '{ADDRESS}'", json.dumps(f"to:\n{ADDRESS}")]
    in_urls = [f"/u?q=mail%3D{quote(ADDRESS)}", f"/u?next={quote('/v?to=' + quote(ADDRESS), safe='')}"]
    texts = echoed(round_trip, [*spellings, *in_urls])
    [stand_in] = set(STAND_IN.findall(re.sub("%(25)?40", "@", str(texts))))
    assert texts[1:3] == [f"Ann <{stand_in}>.", f"mail eq '{stand_in}'"]
    assert texts[4] == f"/u?q=mail%3D{quote(stand_in)}" and "berg" not in str(texts).lower()
    others = ["bo+tag@corp.example", "sean.o'brien@corp.example", "jörg@bücher.example"]
    again = echoed(round_trip, [ADDRESS, *others])
    assert again[0] == stand_in and len(set(again)) == 4 and all(map(STAND_IN.fullmatch, again))


def test_what_only_looks_like_an_address_or_a_signature_is_kept(round_trip):
    texts = [
        "lodash@4.17.21",
        "members@odata.nextLink",
        "app@sha256:ab12",
        "/a?code=US&design=b",
        "a" * 200_000 + "@",
    ]
    assert echoed(round_trip, texts) == texts


def test_signatures_and_tokens_are_replaced(round_trip):
    texts = [
        *(S3, AZURE, S3.replace("&", "&amp;"), AZURE.replace("&", "\\u0026"), f"/go?to={quote(S3, safe='')}"),
        "https://storage.googleapis.com/b/r?X-Goog-Signature=PRIVATE",
        "AccountName=a;AccountKey=PRIVATE+/==;EndpointSuffix=core.windows.net",
        "postgres://app:PRIVATE@db.corp.example/main",
        "https://hooks.slack.com/services/T0/B0/PRIVATE",
        "key AKIA" + "PRIVATE000000000",
        "Bearer eyJ" + "hbGciOiJub25lIn0.eyJPRIVATE00.sig",
        "-----BEGIN RSA PRIVATE" + " KEY-----\nPRIVATE\n-----END RSA PRIVATE KEY-----",
    ]
    replayed = echoed(round_trip, [*texts, {"kty": "EC", "crv": "P-256", "x": "a", "y": "b", "d": "PRIVATE"}])
    assert [text for text in replayed if "PRIVATE" in str(text)] == []
    assert re.fullmatch(r"https://a\.blob\S+\?sv=2022-11-02&sig=scrubbed-\w+&sp=r", replayed[1])


def test_requests_hold_the_stand_ins_and_still_match(round_trip, path, folder):
    def answer(_request):
        return httpx.Response(
            200, json={"link": AZURE, "owner": "bo+x@corp.example"}, headers={"Location": S3}
        )

    def send(http):
        first = http.post(
            f"/v1/users/{quote(ADDRESS)}", params={"q": f"from {ADDRESS}"}, json={"to": ADDRESS}
        )
        http.get(first.json()["link"])
        http.get(first.headers["location"])
        http.get("/v1/devices", params={"owner": first.json()["owner"]})
        http.get("/v1/devices", params={"key": "al@corp.example"})
        http.post("/v1/a", data={"to": ADDRESS}, files={"file": ("a.csv", ADDRESS.encode())})

    round_trip(send, answer)
    assert not re.search("berg|corp|PRIVATE", path.read_text())
    with pytest.raises(CassetteMiss), replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)}):
        httpx.get("https://acme.example/v1/devices", params={"owner": "cy@corp.example"})


def test_a_cassette_that_kept_its_addresses_replays(round_trip):
    def send(http):
        return http.get("/v1/devices", params={"owner": ADDRESS}).json()

    assert round_trip(send, lambda _: httpx.Response(200, json=[ADDRESS]), keep_addresses=True) == [ADDRESS]


def test_the_files_of_an_archive_are_scrubbed(round_trip):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.json", json.dumps({"recoveryKey": "PRIVATE", "by": ADDRESS, "name": "kept"}))
        archive.writestr("b.csv", "name,recoveryKey\nx,PRIVATE\n")
    reply = round_trip(
        lambda http: http.get("/v1/devices"), lambda _: httpx.Response(200, content=packed.getvalue())
    )
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        row = json.loads(archive.read("a.json"))
        assert (row["recoveryKey"], row["name"], archive.read("b.csv")) == ("scrubbed", "kept", b"scrubbed")
    assert STAND_IN.fullmatch(row["by"])


def test_a_secret_in_the_path_is_scrubbed_when_no_reply_repeats_it(path, env, folder):
    rule = {"path": "/v1/devices/*", "method": "GET", "fields": ["recoveryKey"], "in_path": True}
    change_manifest(folder, lambda manifest: manifest["secrets"].append(rule))
    with record(path, "acme", env, recorded_from="a test"):
        httpx.get(f"{env['ACME_BASE_URL']}/v1/devices/PRIVATE-0123")
    assert "PRIVATE" not in path.read_text()


async def test_the_command_keeps_no_address_and_its_call_replays(path, env, folder, tenant):
    tenant.inject(lambda request, proceed: Response.json({"items": [{"owner": ADDRESS, "report": S3}]}))
    arguments = ["--args", json.dumps({"body": {"owner": ADDRESS}}), "--out", path]
    await anyio.to_thread.run_sync(lambda: run("record", "acme", "acme_searchDevices", *arguments, env=env))
    assert not re.search("berg|corp|PRIVATE", path.read_text())
    assert len(await replay_calls(path, folder)) == 1


@pytest.mark.parametrize(
    ("label", "encoding"), [("", "utf-8-sig"), ("", "utf-16"), ("; charset=GBK", "gbk"), ("", "gbk")]
)
def test_a_reply_in_another_charset_is_scrubbed_too(round_trip, label, encoding):
    body = json.dumps({"name": "专业", "password": "PRIVATE", "mail": ADDRESS}, ensure_ascii=False)
    headers = {"Content-Type": f"application/json{label}"}
    reply = round_trip(
        lambda http: http.get("/v1/devices"),
        lambda _: httpx.Response(200, content=body.encode(encoding), headers=headers),
    ).json()
    assert (reply["password"], bool(STAND_IN.fullmatch(reply["mail"]))) == ("scrubbed", True)
    assert (reply["name"] == "专业") == (bool(label) or encoding != "gbk")
