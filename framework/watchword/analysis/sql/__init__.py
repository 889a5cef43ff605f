"""`run_sql`: reads lists into temporary files, and queries them in a child process."""
