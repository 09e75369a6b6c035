"""A finished battle as one seat lived it: its chances, the worth of its decisions, and its luck."""
