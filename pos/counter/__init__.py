"""The counter's services: one module a job, one transaction a command, frozen records out."""
