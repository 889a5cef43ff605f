"""From what a tool returned to the envelope: select, the size cut and page links."""
