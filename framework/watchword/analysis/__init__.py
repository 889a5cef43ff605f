"""Tools that span vendors. `calls/own/analysis.py` declares them, and each is imported on first use."""
