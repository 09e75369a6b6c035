"""What a seat can work out from its view alone: legal orders, refusals, defaults and exact odds."""
