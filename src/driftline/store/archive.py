"""The portable file: one game, or a document with its games. docs/storage.md describes it.

It is written and read a few rows at a time, so its size costs no memory.
"""

import gzip
import io
import json
import shutil
import zlib
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

import msgspec
from msgspec import Raw

from driftline.core.errors import MalformedError, quote
from driftline.store.json_reader import JsonReader, compact
from driftline.store.records import ROWS, Change, Count, GameRecord, Id, Record

FORMAT = "driftline"
VERSION = 2

_GZIP = b"\x1f\x8b"
_BATCH_BYTES = 1024 * 1024
# A lone game fits, so it can be exported even from a full disk.
_KEPT_IN_MEMORY = 16 * 1024 * 1024
_FOREIGN = "this is not a game or campaign exported by Driftline."

# A game's head, and its rows under the names in `ROWS`.
WholeGame = tuple[GameRecord, Mapping[str, Iterable[Record]]]


class DocumentRecord(Record, frozen=True):
    id: Id
    kind: str
    title: str
    revision: Count
    body: Raw


def scratch_file() -> IO[bytes]:
    """It is gone once it is closed."""
    return SpooledTemporaryFile(_KEPT_IN_MEMORY)


def write_archive(file: IO[bytes], document: DocumentRecord | None, games: Iterable[WholeGame]) -> None:
    checksum = sha256()
    file.write(f'{{"format":"{FORMAT}","version":{VERSION},"content":'.encode())
    for piece in _content(document, games):
        checksum.update(piece)
        file.write(piece)
    file.write(f',"sha256":"{checksum.hexdigest()}"}}\n'.encode())


def _content(document: DocumentRecord | None, games: Iterable[WholeGame]) -> Iterator[bytes]:
    yield b'{"document":%s,"games":[' % _encoded(document)
    for number, (game, rows) in enumerate(games):
        yield b'%s{"game":%s' % (b"," if number else b"", _encoded(game))
        for name in ROWS:
            yield f',"{name}":['.encode()
            for place, row in enumerate(rows[name]):
                yield b"," + _encoded(row) if place else _encoded(row)
            yield b"]"
        yield b"}"
    yield b"]}"


def _encoded(record: Record | None) -> bytes:
    return compact(msgspec.json.encode(record))


def compress(file: IO[bytes], into: IO[bytes]) -> None:
    with gzip.GzipFile("", "wb", 6, into, mtime=0) as packed:
        shutil.copyfileobj(file, packed)


def read_archive(file: IO[bytes]) -> Iterator[DocumentRecord | GameRecord | Change]:
    """Each game's head comes before the changes that bring its rows. Trust none of it until the end is reached."""
    try:
        plain: Any = io.BufferedReader(cast(io.RawIOBase, file))
        if plain.peek(2).startswith(_GZIP):
            plain = gzip.GzipFile(fileobj=plain, mode="rb")
        with io.TextIOWrapper(plain, json.detect_encoding(plain.peek(4)[:4]), newline="") as text:
            yield from _read_envelope(JsonReader(text))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise MalformedError("the compressed file is damaged or cut short.") from None


def _read_envelope(reader: JsonReader) -> Iterator[DocumentRecord | GameRecord | Change]:
    envelope: dict[str, object] = {}
    checksum = None
    try:
        for key in reader.fields():
            if key == "content":
                _check_format(envelope)
                checksum = checksum or sha256()
                reader.tap = checksum.update
                yield from _read_content(reader)
                reader.tap = len
            elif key in ("format", "version", "sha256"):
                envelope[key] = msgspec.json.decode(reader.value(), type=str | int)
            else:
                reader.value()
        if reader.peek():
            raise ValueError("there is more after its end")
    except msgspec.ValidationError as error:
        _check_format(envelope)
        raise MalformedError(f"the file is damaged: {str(error)[:200]}.") from None
    except (ValueError, RecursionError) as error:
        _check_format({"version": VERSION} | envelope)
        raise MalformedError(f"the file is damaged or cut short: {str(error)[:200]}.") from None
    _check_format(envelope)
    if checksum is None or checksum.hexdigest() != envelope.get("sha256"):
        raise MalformedError("the file is damaged, or was edited: its checksum does not match.")


def _check_format(envelope: Mapping[str, object]) -> None:
    version = envelope.get("version")
    if envelope.get("format") != FORMAT or not isinstance(version, int) or version < 1:
        raise MalformedError(_FOREIGN)
    if version > VERSION:
        raise MalformedError(
            f"it comes from a newer Driftline (this one reads up to version {VERSION}). Upgrade to import it."
        )


def _read_content(reader: JsonReader) -> Iterator[DocumentRecord | GameRecord | Change]:
    for key in reader.fields():
        if key == "games":
            for _ in reader.items():
                yield from _read_game(reader)
        elif key != "document":
            raise ValueError(f"unknown key {quote(key)}")
        elif document := msgspec.json.decode(reader.value(), type=DocumentRecord | None):
            yield document


def _read_game(reader: JsonReader) -> Iterator[GameRecord | Change]:
    game = None
    for key in reader.fields():
        if game is None and key == "game":
            yield (game := msgspec.json.decode(reader.value(), type=GameRecord))
        elif game is not None and key in ROWS:
            for batch in _batches(reader):
                rows: dict[str, Any] = {key: [msgspec.json.decode(row, type=ROWS[key]) for row in batch]}
                yield Change(game, **rows)
        else:
            raise ValueError(f"the key {quote(key)} is out of place")


def _batches(reader: JsonReader) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for _ in reader.items():
        batch.append(reader.value())
        if (size := size + len(batch[-1])) > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
