"""Reading users' files and our own data."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from driftline.core.documents import Document, parse_toml
from driftline.core.errors import MalformedError
from driftline.core.tables import marked
from driftline.core.text import LARGEST_FILE, built_in_text, check_size


def read_file(path: Path, largest: int = LARGEST_FILE) -> bytes:
    """A user's file. One over the limit is refused before it is read."""
    try:
        check_size(path.stat().st_size, str(path), largest)
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        raise MalformedError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    # A pipe or a device has no size to ask for.
    check_size(len(data), str(path), largest)
    return data


@cache
def built_in(name: str) -> Document:
    """The marked tree of one of our data files, such as `intercept/data/rules.toml`. It is shared: do not change it."""
    return marked(parse_toml(built_in_text(name), name), name)


@cache
def built_in_names(folder: str) -> tuple[str, ...]:
    found = files("driftline").joinpath(folder).iterdir()
    return tuple(sorted(entry.name.removesuffix(".toml") for entry in found if entry.name.endswith(".toml")))
