"""Classic Traveller wounds: three stats, first blood, and recovery."""
