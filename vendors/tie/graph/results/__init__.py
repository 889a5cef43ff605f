"""What the attack-path tools return."""
