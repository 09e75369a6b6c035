"""What can go wrong with stored things."""

from driftline.core.errors import DriftlineError


class StorageError(DriftlineError):
    """The file cannot be read or written just now. Nothing has changed, and the same request may work later."""

    code = "storage"


class DamagedError(StorageError):
    """What is stored cannot be understood. It is left as it is."""

    code = "damaged"


class NotFoundError(DriftlineError):
    code = "not-found"
