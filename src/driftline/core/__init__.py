"""What every game shares: dice, odds, working, refusals, tables with origins, and the Game protocol."""
