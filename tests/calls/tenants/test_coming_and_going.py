"""Tenants are added, changed and dropped while the server runs, and each has its own metrics."""

import asyncio
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio.to_thread
import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.customers import customer, customers_env
from support.guarded import GuardedTeam
from support.team import SERVE, Server, bearer, call
from watchword.calls import runtime as life
from watchword.config.config import Config
from watchword.config.environment import Environment, Source
from watchword.gate.identity import tokens_file
from watchword.sandbox import Response, faults

pytestmark = pytest.mark.anyio


async def reload(client, env):
    client.runtime.read_config = lambda: Config(Environment(Source("the file", env)))
    await client.runtime.reload()


def test_a_thirteenth_customer_comes_on_sighup_and_no_call_fails(fleet_env, fleet, tmp_path):
    names, file, done = [f"c{n:02}" for n in range(1, 14)], tmp_path / "team.env", threading.Event()

    def write(names, more=""):
        env = fleet_env | customers_env(fleet, *names)
        file.write_text("".join(f"{name}={value}\n" for name, value in env.items()) + more)

    def ask(tenant):
        return server.post(call("list_hosts", tenant=tenant), None).json()["result"]["structuredContent"]

    def hang_up(expected):
        since = len(server.log)
        server.process.send_signal(signal.SIGHUP)
        server.logged(expected, since)

    def keep_asking():
        answers = list(ask("*")["data"]["tenants"].values())
        while not done.is_set():
            answers += ask("*")["data"]["tenants"].values()
        return answers

    write(names[:12])
    with (
        Server({}, [*SERVE, "--allow-anonymous", "--env-file", str(file)]) as server,
        ThreadPoolExecutor() as pool,
    ):
        asking = pool.submit(keep_asking)
        try:
            assert not ask("c13")["success"]
            write(names, "not a variable\n")
            hang_up(r"The tenants stay as they were: .*team.env:\d+: not of the form")
            assert not ask("c13")["success"]
            write(names, "WATCHWORD_CALL_TIMEOUT=9\n")
            hang_up("A change to WATCHWORD_CALL_TIMEOUT takes a restart")
            assert ask("c13")["data"]["data"] == [{"owner": "c13"}]
            write(names[1:], "FLEET_C02_KEY=key-of:rotated:0123\n")
            hang_up("changed fleet:c02; dropped fleet:c01")
            assert ask("c02")["data"]["data"] == [{"owner": "rotated"}]
            assert list(ask("*")["data"]["tenants"]) == names[1:]
        finally:
            done.set()
        assert all(answer["success"] for answer in asking.result())


async def test_a_dropped_tenants_call_finishes_and_others_keep_their_caches(serve, env, fleet):
    fleet.inject(hold := faults.Hold(), path="/v1/hosts")
    fleet.answers["/v1/hosts"] = lambda request: {"data": [1], "next": None if request.query else "?page=2"}
    tie = {"TIE_BIRCH_BASE_URL": fleet.url, "TIE_BIRCH_API_KEY": "key-of-birch", "TIE_WARM_CACHE": "false"}
    async with serve(**tie, WATCHWORD_VENDORS="fleet:alder,tie:birch") as client:
        birch = client.runtime.all_tenants[1]
        running = asyncio.create_task(client.call("all_hosts", tenant="alder"))
        await anyio.to_thread.run_sync(hold.arrived.wait)
        await reload(client, env | tie | {"WATCHWORD_VENDORS": "tie:birch"})
        assert client.runtime.all_tenants == [birch] and "all_hosts" not in await client.tools()
        hold.release.set()
        assert (await running)["success"]
        await reload(client, env | tie | {"WATCHWORD_VENDORS": "tie:birch,fleet:cedar"})
        assert (await client.data("search_tools", query="every host"))["tools"][0]["vendor"] == "fleet"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"WATCHWORD_VENDORS": "fleet:alder,fleet:oak"}, "FLEET_OAK_URL is not set"),
        ({"WATCHWORD_VENDORS": "fleet:alder,flete:birch"}, "unknown vendor"),
        (
            {"FLEET_BIRCH_ALLOWED_SAFETY": "raed", "FLEET_ALDER_KEY": "another-key"},
            "FLEET_BIRCH_ALLOWED_SAFETY",
        ),
    ],
)
async def test_a_mistake_changes_nothing(serve, env, caplog, change, said):
    async with serve() as client:
        before = list(client.runtime.all_tenants)
        await reload(client, env | change)
        assert client.runtime.all_tenants == before
    assert said in caplog.text


async def test_directories_warm_a_few_at_a_time(serve, fleet, monkeypatch):
    monkeypatch.setattr(life, "STARTUP_DELAY_SECONDS", 0)
    names, arrived, answered = [f"d{n}" for n in range(7)], threading.Semaphore(0), threading.Semaphore(0)
    variables = {"WATCHWORD_VENDORS": ",".join(f"tie:{name}" for name in names), "TIE_DISK_CACHE": "false"}
    for name in map(str.upper, names):
        variables |= {f"TIE_{name}_BASE_URL": fleet.url, f"TIE_{name}_API_KEY": f"key-of-{name}"}

    def slow_refusal(*_):
        arrived.release()
        answered.acquire(timeout=20)
        return Response(403)

    fleet.fault_hook = lambda _: slow_refusal
    async with serve(**variables) as client:
        for done in range(len(names)):
            for _ in range(life.WARMING_AT_ONCE if done == 0 else done + life.WARMING_AT_ONCE <= len(names)):
                assert await anyio.to_thread.run_sync(arrived.acquire, True, 20)
            await client.tools()
            assert len(fleet.log) == min(done + life.WARMING_AT_ONCE, len(names))
            answered.release()


async def test_metrics_name_the_tenant_to_those_who_reach_it(env, fleet, tmp_path):
    team = GuardedTeam(env, tmp_path)
    scraper = tokens_file.add(tmp_path / "tokens.json", "prometheus", metrics=True)
    team.set_policy("", "members: {kim: {tenants: ['*']}, lou: {tenants: [alder]}}")
    fleet.fault_hook = lambda request: faults.status(401) if customer(request) == "birch" else None

    async def samples(token):
        text = (await team.http.get("/metrics", headers=bearer(token))).text
        return [sample for family in text_string_to_metric_families(text) for sample in family.samples]

    async def tenants(token):
        return {sample.labels["tenant"] for sample in await samples(token) if "tenant" in sample.labels}

    async with team.serving():
        await team.call("list_hosts", tenant="*")
        await team.call("list_hosts", tenant="nobody", by="lou")
        assert await tenants(scraper) == await tenants(team.agent["kim"]) == {"alder", "birch", "cedar", ""}
        assert await tenants(team.agent["lou"]) == await tenants(team.admin["lou"]) == {"alder"}
        assert await tenants(team.agent["mia"]) == set()
        refused = [each for each in await samples(scraper) if each.labels.get("status") == "401"]
    assert (refused[0].name, refused[0].labels["tenant"]) == ("watchword_tool_errors_total", "birch")
