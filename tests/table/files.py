"""Portable files, edited."""

import json
from hashlib import sha256


def resealed(data, edit):
    """The file with its content edited, and a checksum to match."""
    file = json.loads(data)
    edit(file["content"])
    file["sha256"] = sha256(json.dumps(file["content"], separators=(",", ":")).encode()).hexdigest()
    return json.dumps(file).encode()
