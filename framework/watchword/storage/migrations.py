"""The database's schema. Step N makes version N. Steps are only ever added."""

OLDEST_READABLE = 2
"""From this version on, the trail and the policy can be read without migrating."""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE audit_records (
            seq BIGINT PRIMARY KEY,
            time TEXT NOT NULL,
            action TEXT NOT NULL,
            entity TEXT NOT NULL,
            caller TEXT NOT NULL,
            tool TEXT NOT NULL,
            tenant TEXT,
            tier TEXT NOT NULL,
            rule TEXT NOT NULL,
            outcome TEXT NOT NULL,
            duration_ms DOUBLE PRECISION NOT NULL,
            arguments TEXT NOT NULL,
            detail TEXT NOT NULL,
            call_id TEXT NOT NULL,
            scheme TEXT NOT NULL,
            previous TEXT NOT NULL,
            hash TEXT NOT NULL
        )""",
        "CREATE INDEX audit_records_time ON audit_records (time)",
    ),
    (
        """CREATE TABLE policy_revisions (
            revision BIGINT PRIMARY KEY,
            yaml TEXT NOT NULL
        )""",
    ),
    (
        "ALTER TABLE audit_records ADD COLUMN fields TEXT",
        """CREATE TABLE watchword_writers (
            id TEXT PRIMARY KEY,
            last_commit BIGINT NOT NULL,
            at DOUBLE PRECISION NOT NULL
        )""",
    ),
    (
        """CREATE TABLE budget_spending (
            budget TEXT NOT NULL,
            holder TEXT NOT NULL,
            target TEXT NOT NULL,
            at DOUBLE PRECISION NOT NULL,
            receipt TEXT NOT NULL
        )""",
        "CREATE INDEX budget_spending_window ON budget_spending (budget, holder, at)",
        "CREATE INDEX budget_spending_at ON budget_spending (at)",
        "CREATE INDEX budget_spending_receipt ON budget_spending (receipt)",
        """CREATE TABLE approvals (
            id TEXT PRIMARY KEY,
            fingerprint TEXT NOT NULL,
            caller TEXT NOT NULL,
            state TEXT NOT NULL,
            asked_at DOUBLE PRECISION NOT NULL,
            expires_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL
        )""",
        "CREATE INDEX approvals_expiry ON approvals (expires_at)",
        "CREATE TABLE used_confirmations (id TEXT PRIMARY KEY, at DOUBLE PRECISION NOT NULL)",
    ),
    (
        """CREATE TABLE tokens (
            digest TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            kind TEXT NOT NULL,
            created DOUBLE PRECISION,
            expires DOUBLE PRECISION,
            revoked DOUBLE PRECISION
        )""",
    ),
    (
        """CREATE TABLE policy_files (
            path TEXT PRIMARY KEY,
            revision TEXT NOT NULL,
            document TEXT NOT NULL,
            saved_at DOUBLE PRECISION NOT NULL
        )""",
    ),
)
