"""Reading a JSON file of any size, one value at a time."""

import json
import re
from collections.abc import Callable, Iterator
from typing import TextIO

import msgspec

from driftline.core.errors import MalformedError

LARGEST_VALUE = 200 * 1024 * 1024

_CHUNK = 1024 * 1024
# A value that ends, or fails, this near the end of what has been read may merely have been cut in two.
_MARGIN = 32
_SPACE = re.compile(r"[ \t\r\n]*")
# It only finds where a value ends, so it keeps none of the objects in it.
_SCANNER = json.JSONDecoder(object_pairs_hook=len)


def compact(text: bytes) -> bytes:
    """Without white space, so that an editor's indentation and line endings change nothing."""
    return msgspec.json.format(text, indent=-1)


class JsonReader:
    """Bad JSON raises `ValueError` or `RecursionError`. `tap` is given all that is read, without white space."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at = file, "", 0
        self.tap: Callable[[bytes], object] = len

    def fields(self) -> Iterator[str]:
        """The keys of the object that comes next. Read each one's value before asking for another."""
        for _ in self._members("{", "}"):
            key = msgspec.json.decode(self.value(), type=str)
            self._take(":")
            yield key

    def items(self) -> Iterator[None]:
        """Once for each item of the array that comes next, which is then to be read."""
        return self._members("[", "]")

    def value(self) -> bytes:
        self.peek()
        while True:
            try:
                end = _SCANNER.raw_decode(self._text, self._at)[1]
            except json.JSONDecodeError as error:
                cut = error.pos + _MARGIN > len(self._text) or error.msg.startswith("Unterminated")
                if not (cut and self._read_more()):
                    raise ValueError(error.msg.removesuffix(" starting at").removesuffix(" at").lower()) from None
            else:
                if end + _MARGIN < len(self._text) or not self._read_more():
                    break
        value, self._at = compact(self._text[self._at : end].encode()), end
        self.tap(value)
        return value

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end of the file."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise ValueError(f"expecting '{mark}'")
        self._at += 1
        self.tap(mark.encode())

    def _read_more(self) -> bool:
        unread = len(self._text) - self._at
        if unread > LARGEST_VALUE:
            raise MalformedError(f"one part of it is larger than the limit of {LARGEST_VALUE // _CHUNK} MB.")
        if more := self._file.read(max(_CHUNK, unread)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
