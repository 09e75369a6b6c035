"""Computer players: a view in, an order out."""
