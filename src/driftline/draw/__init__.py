"""SVG of charts, routes, cards and odds."""
