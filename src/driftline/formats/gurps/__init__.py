"""GURPS Spaceships designs, and their conversion to Intercept cards."""
