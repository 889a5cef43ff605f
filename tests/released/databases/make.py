"""Makes the databases in this folder by running a release against its simulated tenants.

git worktree add ../release f305c68
python tests/released/databases/make.py ../release     # needs pypika-tortoise and PostgreSQL
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1]))

from support.postgres import Postgres, find_programs  # noqa: E402

KEYS = {"signed": "the-released-key", "unsigned": ""}
POLICY = """# A comment, which must survive.
globallyDisabled: [s1_list_threats]
members:
  zoë: {orgRole: OrgAdmin, groups: [Incident Responders]}
"""


def fill(release, url, key, home):
    """Writes every kind of record. Returns what the release itself says of them."""
    env = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(release / "framework"),
        "HOME": str(home),
        "WATCHWORD_DATABASE_URL": url,
        "AUDIT_SIGNING_KEY": key,
        "WATCHWORD_USER": "zoë",
        "WATCHWORD_POLICY": "database",
        "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive",
    }

    def watchword(*words):
        command = [sys.executable, "-c", "from watchword.cli.main import main; main()", *words]
        done = subprocess.run(command, env=env, cwd=home, capture_output=True, text=True)
        assert done.stdout, done.stderr
        return done.stdout

    (home / "policy.yaml").write_text(POLICY, encoding="utf-8")
    watchword("policy", "import", "policy.yaml")
    pruned_before = datetime.now(UTC).isoformat()
    watchword("call", "--demo", "get_topology")
    watchword("call", "--demo", "s1_list_threats")
    early = json.loads(watchword("audit", "verify", "--json"))["checkpoint"]
    isolation = {"body": {"filter": {"ids": ["1"]}, "data": {"note": 'é "quoted" 100%'}}}
    watchword("call", "--demo", "s1_isolate_agents", "--args", json.dumps(isolation))
    watchword("audit", "prune", "--before", pruned_before, "--yes")
    return {
        "key": key,
        "checkpoints": [early, json.loads(watchword("audit", "verify", "--json"))["checkpoint"]],
        "records": json.loads(watchword("audit", "list", "--json")),
        "policy": watchword("policy", "export"),
    }


def main(release):
    programs, said = find_programs(), {}
    postgres = Postgres(programs)
    postgres.start()
    try:
        for name, key in KEYS.items():
            with tempfile.TemporaryDirectory() as folder:
                home, url = Path(folder), postgres.new_database()
                said[f"{name}.sqlite"] = fill(release, f"sqlite:///{home}/audit.db", key, home)
                shutil.copy(home / "audit.db", HERE / f"{name}.sqlite")
                said[f"{name}.sql"] = fill(release, url, key, home)
            dump = subprocess.check_output([programs / "pg_dump", "--inserts", "--no-owner", url], text=True)
            statements = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
            (HERE / f"{name}.sql").write_text("\n".join(statements) + "\n", encoding="utf-8")
    finally:
        postgres.remove()
    (HERE / "expected.json").write_text(json.dumps(said, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
