"""Journeys and refuelling, as stages for the clock to work through."""
