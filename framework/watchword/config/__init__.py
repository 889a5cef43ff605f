"""Variables, settings, env files, and the defaults of each command."""
