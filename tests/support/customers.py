"""Several tenants of the made-up vendor on one stand-in, which tells them apart by their keys."""

from support.team import verified_trail


def customers_env(fleet, *names):
    fleet.answers["/v1/hosts"] = lambda request: {"data": [{"owner": customer(request)}], "total": 1}
    env = {"WATCHWORD_VENDORS": ",".join(f"fleet:{name}" for name in names)}
    for name in names:
        prefix = f"FLEET_{name.upper().replace('-', '_')}"
        env |= {f"{prefix}_URL": fleet.url, f"{prefix}_KEY": f"key-of:{name}:0123"}
    return env


def customer(request):
    return request.headers["Authorization"].split(":")[1]


def asked(fleet):
    return sorted(customer(line.request) for line in fleet.log)


def records(env):
    return verified_trail(env["WATCHWORD_DATABASE_URL"])
