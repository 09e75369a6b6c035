"""Starts the toy server again for each line on its input, and prints its process id. Forking saves the imports."""

import os
import sys

from driftline.cli.main import main
from driftline.web import room, server
from tests.web.toy_server import add_toy

if __name__ == "__main__":
    add_toy()
    preloaded = server, room.found_rooms()
    while sys.stdin.readline():
        if (child := os.fork()) == 0:
            print(os.getpid(), flush=True)
            main()
        os.waitpid(child, 0)
