"""One module to a family of commands. Each is found and imported at start-up, so it imports little."""
