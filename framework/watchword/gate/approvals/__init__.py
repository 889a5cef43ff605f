"""Requests that wait for a person: asking, deciding, and using an approval once."""
