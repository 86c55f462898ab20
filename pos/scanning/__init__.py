"""Getting a code off paper: scanners that type, and pictures."""
