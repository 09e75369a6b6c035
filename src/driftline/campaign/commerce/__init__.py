"""Work and money: what ports offer, what ships carry, patrons, and bills."""
