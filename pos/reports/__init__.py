"""Read-only queries that return frozen records."""
