"""People: Micro Traveller, Classic wounds, and the fight that uses either."""
