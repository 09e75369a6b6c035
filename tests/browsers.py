"""Finds the system's browsers. Run as a module, it prints the Debian package of each that is missing."""

import os
import shutil

NAMES = {
    "chromium": (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ),
    "firefox": ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"),
}


def find(browser):
    chosen = os.environ.get(f"DRIFTLINE_{browser.upper()}")
    return next(filter(None, map(shutil.which, [chosen] if chosen else NAMES[browser])), None)


def path_of(browser):
    path = find(browser)
    assert path, f"This test needs {browser.title()}. Install it, or set DRIFTLINE_{browser.upper()} to its path."
    return path


if __name__ == "__main__":
    print(*(names[0] for browser, names in NAMES.items() if not find(browser)))
