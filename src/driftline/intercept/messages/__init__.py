"""What passes between a seat and the referee: orders, prompts, reports, and the view built from reports."""
