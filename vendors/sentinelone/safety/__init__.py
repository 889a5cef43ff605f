"""Tiers that depend on a query or a path pattern, limits on targets, and checks on look-ups."""
