"""Disk space held back. Even a delete has to write, and it is what the host needs most when the disk is full."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

FILE_NAME = "driftline.reserve"
SIZE = 8 * 1024 * 1024
_ROOM_TO_OPEN = 256 * 1024


class Reserve:
    """It only ever helps, so a failure to change it is no error."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME

    def fill(self) -> None:
        """Take what it lacks, but never more than half of what is free."""
        with suppress(OSError), self._path.open("ab") as file:
            lacking = min(SIZE - file.tell(), self._free() // 2)
            file.write(os.urandom(max(0, lacking)))  # some disks store zeros in no space at all

    def spare_room_to_open(self) -> None:
        with suppress(OSError, ValueError):
            if self._free() < _ROOM_TO_OPEN:
                os.truncate(self._path, max(0, self._path.stat().st_size - _ROOM_TO_OPEN))

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def _free(self) -> int:
        return shutil.disk_usage(self._path.parent).free
