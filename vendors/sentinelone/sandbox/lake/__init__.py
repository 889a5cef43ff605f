"""The simulated data lake, and the ingest host that feeds it."""
