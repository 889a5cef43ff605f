"""What this product gives the tools that span vendors. The manifest's `analysis` names the functions."""
