"""Steps that complete a generated tool's reply before it is returned."""
