"""People: Micro Traveller, Classic wounds, the calendar, and the fight that uses either system."""
