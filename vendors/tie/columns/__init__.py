"""Attribute values in dictionary-coded columns."""
