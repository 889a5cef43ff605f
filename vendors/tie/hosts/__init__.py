"""What the directory says of other products' hosts: `tier0` and `domain_controller`."""
