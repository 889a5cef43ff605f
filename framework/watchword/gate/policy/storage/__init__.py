"""Keeps the policy in a file or the database, with a record of each change."""
