"""What an auditor reads: open exceptions, writers compared, samples to regrade, ball frequencies, the audit log."""
