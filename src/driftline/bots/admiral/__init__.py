"""`admiral`: the strongest bot, and the judgement that hints and debriefs share with it."""
