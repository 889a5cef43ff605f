"""Whether a request may be sent. Start with `checks.py`."""
