"""The Moko counter: rules, services, papers, the window and the command."""
