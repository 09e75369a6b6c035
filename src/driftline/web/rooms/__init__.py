"""The parts of the site. Each module here exports a `ROOM`, and is found without being listed."""
