"""Which vendors, tenants and tools a server has."""
