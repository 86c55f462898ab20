"""Keeping the books: closing days, auditing, and backups."""
