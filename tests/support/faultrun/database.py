"""Faults of the audit database, made from outside as another program or a full disk would."""

import random
import sqlite3
import time
from collections import Counter
from contextlib import closing


class DatabaseFaults:
    def __init__(self, path, seed, call_timeout):
        self.made = Counter()
        self._path, self._call_timeout = path, call_timeout
        self._random = random.Random(f"database {seed}")

    def make_one(self):
        """Returns when the database works again."""
        with closing(sqlite3.connect(self._path, timeout=60, isolation_level=None)) as database:
            if self.made.total() % 2:
                self.made["database locked"] += 1
                database.execute("BEGIN IMMEDIATE")
                time.sleep(self._random.choice([0.2, 0.5, 0.5, self._call_timeout + 0.5]))
            else:
                self.made["database refuses records"] += 1
                refuse = "SELECT RAISE(ABORT, 'database or disk is full')"
                database.execute(f"CREATE TRIGGER full BEFORE INSERT ON audit_records BEGIN {refuse}; END")
                time.sleep(0.5)
                database.execute("DROP TRIGGER full")
