"""Each way to sign in is recorded without its credentials, and replays."""

import base64

import pytest

from watchword.authoring.stand_ins import with_new_keys
from watchword.cassettes import record, replay
from watchword.sandbox import Response
from watchword.testing import connect

TOKEN, CLIENT, SECRET = "PRIVATE-token-1", "PRIVATE-client-1", "PRIVATE+up/value="
MODES = [
    "oauth",
    "refresh",
    "jwt",
    "basic_for_token",
    "bare_token",
    "form",
    "certificate",
    "oauth_certificate",
]


@pytest.mark.parametrize("mode", MODES)
async def test_a_sign_in_replays(mode, depot_env, depot_folder, fleet, tmp_path):
    def answer(request, _proceed):
        if request.path != "/token":
            return Response.json({"pong": True})
        if mode == "bare_token":
            return Response.content(TOKEN, "text/plain")
        if mode == "oauth" and len(fleet.log) == 1:  # It wants the other spelling of Basic.
            return Response.json({"error": "invalid_client"}, 401)
        return Response.json({"access_token": TOKEN, "refresh_token": "PRIVATE-2", "data": {"token": TOKEN}})

    fleet.inject(answer, times=9)
    keys = with_new_keys(dict.fromkeys(("DEPOT_PRIVATE_KEY", "DEPOT_CERTIFICATE"), "scrubbed-pem"))
    given = {
        "MODE": mode,
        "CLIENT_ID": CLIENT,
        "SECRET": SECRET,
        "REFRESH_TOKEN": "PRIVATE-1",
        "AUDIENCE": "PRIVATE",
    }
    env = depot_env | keys | {f"DEPOT_{name}": value for name, value in given.items()}
    path = tmp_path / "tape.yaml"
    with record(path, "depot", env, recorded_from="a test") as tape:
        async with connect(tape.env) as client:
            await client.data("ping")
    text = path.read_text()
    assert not [leak for leak in ("PRIVATE-", "PRIVATE+", ": PRIVATE", "BEGIN") if leak in text]
    assert base64.b64encode(CLIENT.encode()[:15]).decode() not in text

    fleet.forget()
    with replay(path, {"WATCHWORD_VENDOR_PATH": str(depot_folder.parent)}) as tape:
        async with connect(tape.env) as client:
            assert await client.data("ping") == {"pong": True}
    assert fleet.log == []
