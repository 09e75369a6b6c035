"""Readers of the files that referees already have."""
