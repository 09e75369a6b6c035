"""A campaign: one stored document, with one clock. It sets up games, and takes in each one's result once."""
