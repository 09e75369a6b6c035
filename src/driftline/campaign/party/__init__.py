"""The party at one moment: its place, people and ships. No time passes here."""
