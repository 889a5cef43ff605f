"""The operator, who keeps editing the policy and the tokens, and remembers who held what when."""

import json
import math
import random
import time
from dataclasses import dataclass

from watchword.files.atomic import replace_file
from watchword.gate.identity import tokens_file

NOTHING, READ, WRITE, DESTRUCTIVE = range(4)
CALLERS = ("ann", "bob", "cleo", "dev", "eve", "finn")
NEED_APPROVAL = ("forticnapp_alerts_close", "s1_add_threat_note")
_ROLES = {"Viewer": READ, "Auditor": READ, "Admin": WRITE, "OrgAdmin": DESTRUCTIVE}


@dataclass
class Term:
    """The longest time for which something may have been in force: writing a file takes a moment."""

    value: object
    start: float
    end: float = math.inf

    def overlaps(self, start, end):
        return self.start <= end and start <= self.end


class Operator:
    def __init__(self, folder, seed):
        self.policy_file, self.token_file = folder / "policy.yaml", folder / "tokens.json"
        self.tokens = {caller: [] for caller in CALLERS}
        self.edits = {"policy": 0, "broken policy": 0, "tokens": 0}
        self._policies = []
        self._random = random.Random(f"rights {seed}")
        self._reassign_roles()
        for caller in CALLERS:
            self._replace_token(caller)
        self.approvers_token = tokens_file.add(self.token_file, "lead", admin=True)

    def appoint_admin(self):
        """Saves a sound policy, and returns a caller who may then do everything."""
        self._reassign_roles()
        return next(caller for caller, role in self._policies[-1].value.items() if role == "OrgAdmin")

    def edit(self):
        what = self._random.choices(list(self.edits), [5, 1, 4])[0]
        self.edits[what] += 1
        if what == "policy":
            self._reassign_roles()
        elif what == "tokens":
            self._replace_token(self._random.choice(CALLERS))
        else:
            replace_file(self.policy_file, b"defaultRole: SuperAdmin\nmembers: [")

    def grant(self, caller, token, vendor, start, end):
        """The most that the caller held at any moment between the two."""
        if not token.overlaps(start, end):
            return NOTHING
        return max(_grant(term.value[caller], vendor) for term in self._policies if term.overlaps(start, end))

    def _reassign_roles(self):
        roles = [*_ROLES, "Admin", "OrgAdmin"]
        self._random.shuffle(roles)
        assigned = dict(zip(CALLERS, roles, strict=True))
        policy = {
            "roles": {"Auditor": {"disabledTools": ["vendor:forticnapp"]}},
            "groups": {"leads": {}},
            "members": {caller: {"orgRole": role} for caller, role in assigned.items()}
            | {"lead": {"groups": ["leads"]}},
            "rules": [{"name": "ask", "tools": NEED_APPROVAL, "then": "approve", "by": ["leads"]}],
        }
        start = time.monotonic()
        replace_file(self.policy_file, json.dumps(policy).encode())
        _succeed(self._policies, Term(assigned, start))

    def _replace_token(self, caller):
        start = time.monotonic()
        secret = tokens_file.add(self.token_file, caller, admin=False, lifetime=None, replace=True)
        _succeed(self.tokens[caller], Term(secret, start))


def _succeed(terms, term):
    if terms:
        terms[-1].end = time.monotonic()
    terms.append(term)


def _grant(role, vendor):
    return NOTHING if (role, vendor) == ("Auditor", "forticnapp") else _ROLES[role]
