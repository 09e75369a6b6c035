"""Battles and fights: each is set up from the campaign, and its result comes back."""
