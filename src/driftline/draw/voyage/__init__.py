"""The system map, the chart of days against risk, and the hex map. Colours are attributes, which a file keeps."""

SPACE, GRID, LINE = "#070d1b", "#16233f", "#51679a"
TEXT, MUTED = "#e8eefb", "#a3b2d1"
OURS, HOT, GOOD, WARN = "#5fd4f4", "#ff9d6b", "#7fe0a8", "#f5d06f"
FONT = "system-ui, 'Segoe UI', Roboto, 'Noto Sans', Arial, sans-serif"

# Keeps a label readable where it crosses a line.
HALO = {"stroke": SPACE, "stroke_width": 4, "stroke_linejoin": "round", "paint_order": "stroke"}
