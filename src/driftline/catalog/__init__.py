"""Games, bots, scenarios and rule files, by name. The one place that loads the data."""
