"""Tool search, for servers with more tools than a client can list."""
