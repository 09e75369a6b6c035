"""A referee for Traveller tabletop games."""
