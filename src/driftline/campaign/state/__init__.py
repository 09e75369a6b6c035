"""What a campaign is: its stored document, its tables, the actions asked of it, and a change being made."""
