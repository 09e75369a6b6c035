"""The roster, ships and clock that join the games."""
