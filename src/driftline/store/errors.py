"""What can go wrong with stored things."""

from collections.abc import Iterator
from contextlib import contextmanager

from driftline.core.errors import DriftlineError


class StorageError(DriftlineError):
    """The file cannot be read or written just now. Nothing has changed, and the same request may work later."""

    code = "storage"


class FullError(StorageError):
    """There is no room on the disk."""


class DamagedError(StorageError):
    """What is stored cannot be understood. It is left as it is."""

    code = "damaged"


class NotFoundError(DriftlineError):
    code = "not-found"


@contextmanager
def needing_room() -> Iterator[None]:
    """Around work that keeps a temporary file."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"A temporary file cannot be used: {error.strerror}. Nothing was saved.") from None
