"""Keeps one caller's work from delaying another's."""
