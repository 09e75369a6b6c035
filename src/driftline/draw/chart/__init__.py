"""The Intercept chart as SVG, for play and replay. Its look is in `web/static/battle/chart.css`."""
