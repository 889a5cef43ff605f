"""What changed in the directory, from TIE's events."""
