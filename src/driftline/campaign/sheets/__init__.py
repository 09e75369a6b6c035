"""Sheets: each thing that can be edited, as named fields of text."""
