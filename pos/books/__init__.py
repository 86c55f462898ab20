"""Keeping the books: closing a day, the audit, backups, restores, and moving to another database.

The audit trusts nothing: it checks every row against the journal, and works every sum out again. Closing a day freezes
its report, so that it always prints the same.

`recompute` lists those sums, and each `recompute_*` module works out one kind.
"""
