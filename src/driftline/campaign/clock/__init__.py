"""The one clock: what is due, and time passing from each timer to the next."""
