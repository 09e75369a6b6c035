"""From tons to a card: a ship's specification, its budgets and its price. The formulas are ours, not the author's."""
