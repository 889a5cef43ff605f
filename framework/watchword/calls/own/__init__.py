"""The framework's own tools, which have no vendor."""
