"""Reads a call's arguments and checks them against the tool's schema."""
