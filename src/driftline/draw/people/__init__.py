"""Drawings for personal scenes. They carry classes, and take their colours from the page."""
