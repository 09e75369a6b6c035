"""What any player may work out. Each rule is one function, shared by the referee, odds, calculators and bots."""
