"""Rules on what a request acts on, and budgets on how much a caller may change."""
