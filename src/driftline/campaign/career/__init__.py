"""A campaign with no referee: what its players may do, and the rulings that a referee would otherwise make."""
