"""Trips between planets, jump limits and fuel."""
