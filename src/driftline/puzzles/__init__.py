"""Diceless problems of one to four turns, mined from bots' games and proved by search."""
