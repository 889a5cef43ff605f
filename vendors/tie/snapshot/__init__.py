"""Scanning a tenant's directory, and keeping the result."""
