"""`driftline` with one more room and one more kind of game: the toy. Run it as a module."""

from pathlib import Path

from driftline.catalog import games
from driftline.cli.main import main
from driftline.web import rooms


def add_toy():
    games._MODULES["toy"] = "tests.table.toy"
    rooms.__path__.append(str(Path(__file__).parent / "rooms"))


if __name__ == "__main__":
    add_toy()
    main()
