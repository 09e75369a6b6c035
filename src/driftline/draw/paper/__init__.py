"""Sheets for playing on paper, as SVG in millimetres."""
