"""Intercept: double-blind space combat with Newtonian movement."""
