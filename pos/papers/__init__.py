"""What tickets, slips and reports say, and the press that prints them after the commit."""
