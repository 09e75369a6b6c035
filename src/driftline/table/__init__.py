"""A running game of any kind: seats, tokens, receipts, bot seats and feeds."""
