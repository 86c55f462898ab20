"""The tally board: what it says, and its page for any browser."""
