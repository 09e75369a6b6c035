"""People, gangs and creatures made to suit a world."""
