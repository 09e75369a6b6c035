"""The SQLite file: games, campaigns, migrations, export and import."""
