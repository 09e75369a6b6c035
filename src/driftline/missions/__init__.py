"""Scenarios made from a seed: a place, a plot, and an enemy that makes it an even chance."""
