"""Text as people save it, whatever the editor's encoding and line endings."""

import codecs
import re

from driftline.core.errors import MalformedError

LARGEST_FILE = 20 * 1024 * 1024

# UTF-32 comes first, because its little-endian mark begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def check_size(size: int, source: str, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise MalformedError(f"{source}: the file is larger than the limit of {largest / 1024 / 1024:g} MB.")


def decode_text(data: bytes, source: str) -> str:
    """The text of a file, with `\\n` line endings and no byte-order mark. `source` names the file in errors."""
    check_size(len(data), source)
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise MalformedError(f"{source}: this is not a text file, or it is cut short ({error.reason}).") from None
    if "\0" in text:
        raise MalformedError(f"{source}: this is not a text file. Save it as plain text or CSV.")
    # A final Ctrl-Z is how DOS programs end a file.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    head = data[:2000]
    if head.count(0) * 4 > len(head):
        return data.decode("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # A statistical guess misreads a file with one accent in it, and Windows-1252 is what such files are.
        return data.decode("cp1252")


def printable(text: str) -> str:
    """A user's text without the control characters that would steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)
