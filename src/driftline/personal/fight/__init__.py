"""A fight between people, in either system, as a `Game`."""
