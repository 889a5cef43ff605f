"""The tool policy: its format, its decisions and where it is stored."""
