"""Carrying out an action: who may, what it does, its real dice, and taking it back."""
