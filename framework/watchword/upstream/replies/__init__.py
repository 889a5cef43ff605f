"""Reads a vendor's replies."""
