"""The rules that turn directory objects into edges."""
