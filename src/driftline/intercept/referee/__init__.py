"""The true state, the steps of a turn, and what each seat is told."""
