"""Storage: append-only tables, their guards, the journal and migrations. Knows no game and no printer."""
