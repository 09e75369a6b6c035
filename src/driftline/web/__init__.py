"""The server: the JSON API and the pages."""
