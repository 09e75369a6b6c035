"""Finds the system's Chromium. Run as a module, it prints the path or fails."""

import os
import shutil
import sys

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_chromium():
    chosen = os.environ.get("DRIFTLINE_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else NAMES)), None)


if __name__ == "__main__":
    path = find_chromium()
    print(path or "")
    sys.exit(not path)
