"""What `watchword check` and `watchword diff` look for."""
