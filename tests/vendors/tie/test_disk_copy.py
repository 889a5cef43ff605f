import stat

import pytest
from watchword_vendors.tie.sandbox.domain import LOCAL_ADMIN_PASSWORD
from watchword_vendors.tie.snapshot import archive

from watchword.sandbox import faults


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "watchword" / "tie"


@pytest.fixture
def restart(serve, tenant, cache):
    """Starts a server and asks for every object. Gives the answer, and whether that took a scan."""

    async def ask(refresh=False, **variables):
        tenant.log.clear()
        async with serve(tenant, "tie-mcp-server", **{"TIE_DISK_CACHE": "true"} | variables) as client:
            answer = await client.data("query_ad_objects", expression="id>0", limit=0, refresh=refresh)
        return answer, bool(tenant.requests("GET", "/api/ad-objects"))

    return ask


async def test_a_restart_answers_from_a_private_copy_without_secrets(restart, cache, tenant):
    first, _ = await restart()
    second, scanned = await restart()
    assert not scanned
    assert second["objects"] == first["objects"]
    assert second["snapshot"] | {"ageMs": 0} == first["snapshot"] | {"ageMs": 0}
    [copy] = cache.iterdir()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert b"dana.reyes" in copy.read_bytes()
    assert LOCAL_ADMIN_PASSWORD.encode() not in copy.read_bytes()
    assert tenant.env()["TIE_API_KEY"].encode() not in copy.read_bytes()
    with copy.open("rb") as file, pytest.raises(ValueError, match="another tenant"):
        archive.read_archive(file, "someone else")


async def test_no_copy_is_made_unless_asked_for(restart, cache):
    await restart(TIE_DISK_CACHE="")
    assert not cache.exists()


async def test_a_refresh_or_an_expired_copy_scans(restart):
    await restart()
    assert (await restart(refresh=True))[1]
    assert (await restart(TIE_CACHE_TTL_MS="1"))[1]


async def test_an_expired_copy_stands_in_when_the_tenant_is_down(restart, tenant):
    first, _ = await restart()
    tenant.fault_hook = lambda _: faults.status(503)
    second, _ = await restart(TIE_CACHE_TTL_MS="1")
    assert (second["total"], second["snapshot"]["fresh"]) == (first["total"], False)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"dana.r", b"dina.r")],
    ids=["empty", "cut short", "one letter changed"],
)
async def test_a_damaged_copy_is_ignored_and_replaced(restart, cache, caplog, damage):
    first, _ = await restart()
    [copy] = cache.iterdir()
    copy.write_bytes(damage(copy.read_bytes()))
    second, scanned = await restart()
    assert (scanned, second["objects"]) == (True, first["objects"])
    assert "Ignoring the directory copy" in caplog.text
    assert not (await restart())[1]


async def test_a_copy_from_another_key_or_format_is_ignored(restart, tenant, caplog, monkeypatch):
    await restart()
    tenant.store.settings["api-key"]["key"] = "a-colleagues-key"
    assert (await restart())[1]
    assert "another tenant or API key" in caplog.text
    monkeypatch.setattr(archive, "FORMAT_VERSION", 2)
    assert (await restart())[1]
    assert "its format is 1" in caplog.text


async def test_a_copy_that_cannot_be_saved_fails_no_call(restart, cache, caplog):
    cache.parent.mkdir()
    cache.write_text("a file where the folder should be")
    assert (await restart())[0]["total"] > 0
    assert "Could not save the directory copy" in caplog.text
