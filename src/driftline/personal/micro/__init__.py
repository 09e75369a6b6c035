"""Micro Traveller: characters, tasks, combat, healing, repair and hazards."""
