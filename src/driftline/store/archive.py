"""The portable file: one game, or a document with its games. docs/storage.md describes it."""

import gzip
import io
import zlib
from hashlib import sha256

import msgspec
from msgspec import Raw, Struct

from driftline.core.errors import MalformedError
from driftline.core.text import check_size
from driftline.store.records import Change, Count, Id, Record

FORMAT = "driftline"
VERSION = 1
LARGEST_ARCHIVE = 200 * 1024 * 1024

_GZIP = b"\x1f\x8b"


class DocumentRecord(Record, frozen=True):
    id: Id
    kind: str
    title: str
    revision: Count
    body: Raw


class Archive(Record, frozen=True):
    document: DocumentRecord | None
    games: tuple[Change, ...]


class _Envelope(Struct):
    format: object = None
    version: object = None
    sha256: object = None
    content: Raw = Raw(b"null")


def write_archive(archive: Archive) -> bytes:
    content = _compact(msgspec.json.encode(archive))
    return msgspec.json.encode(_Envelope(FORMAT, VERSION, sha256(content).hexdigest(), Raw(content))) + b"\n"


def compress(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


def read_archive(data: bytes, source: str) -> Archive:
    text = _as_utf8(_expand(data, source) if data.startswith(_GZIP) else data)
    foreign = MalformedError(f"{source}: this is not a game or campaign exported by Driftline.")
    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if f'"{FORMAT}"'.encode() not in text[:100]:
            raise foreign from None
        raise MalformedError(f"{source}: the file is damaged or cut short: {str(error)[:200]}.") from None
    if envelope.format != FORMAT or type(envelope.version) is not int or envelope.version < 1:
        raise foreign
    if envelope.version > VERSION:
        raise MalformedError(
            f"{source}: it comes from a newer Driftline (this one reads up to version {VERSION}). Upgrade to import it."
        )
    try:
        content = _compact(bytes(envelope.content))
        if sha256(content).hexdigest() != envelope.sha256:
            raise MalformedError(f"{source}: the file is damaged, or was edited: its checksum does not match.")
        return msgspec.json.decode(content, type=Archive)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise MalformedError(f"{source}: the file is damaged: {str(error)[:200]}.") from None


def _compact(json: bytes) -> bytes:
    """Without white space, so that an editor's indentation and line endings change nothing."""
    return msgspec.json.format(json, indent=-1)


def _expand(data: bytes, source: str) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            expanded = file.read(LARGEST_ARCHIVE + 1)
    except (OSError, EOFError, zlib.error):
        raise MalformedError(f"{source}: the compressed file is damaged or cut short.") from None
    check_size(len(expanded), source, LARGEST_ARCHIVE)
    return expanded


def _as_utf8(data: bytes) -> bytes:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", errors="replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf")
