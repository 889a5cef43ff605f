"""Variables, settings, env files and the presets of drop-in commands."""
