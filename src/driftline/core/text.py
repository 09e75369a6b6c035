"""Text as people save it, whatever the editor's encoding and line endings."""

import re
from importlib.resources import files

from driftline.core.errors import MalformedError

LARGEST_FILE = 20 * 1024 * 1024

# Among all the encodings that there are, a short file with one accent in it is misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_DIRECTIONS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def check_size(size: int, source: str, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise MalformedError(f"{source}: the file is larger than the limit of {largest / 1024 / 1024:g} MB.")


def decode_text(data: bytes | str, source: str) -> str:
    """A file or a paste, with `\\n` line endings and no byte-order mark. `source` names it in errors."""
    check_size(len(data), source)
    if isinstance(data, bytes):
        from charset_normalizer import from_bytes

        readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
        # Best first, but the library would rather read the UTF-8 of "2d×5" as Windows-1252.
        found = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
        text = None if found is None else str(found)
    else:
        text = data.encode(errors="replace").decode()
    if text is None or "\0" in text:
        raise MalformedError(f"{source}: this is not a text file, or it is cut short. Save it as plain text or CSV.")
    # A final Ctrl-Z is how DOS programs end a file.
    return re.sub(r"\r\r?\n|\r", "\n", undirected(text).lstrip("\ufeff").rstrip("\x1a"))


def undirected(text: str) -> str:
    """Without the unseen marks that turn the words around them back to front."""
    return text if text.isascii() else _DIRECTIONS.sub("", text)


def printable(text: str) -> str:
    """A user's text without the control characters that would steer a terminal or a page."""
    return _CONTROLS.sub("\ufffd", undirected(text))


def built_in_text(name: str) -> str:
    """A file of the package, such as `intercept/data/rules.toml`."""
    return files("driftline").joinpath(name).read_text("utf-8")
