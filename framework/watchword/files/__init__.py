"""Reads the files that people type, and replaces files safely."""
