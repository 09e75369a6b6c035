"""Our styles and scripts, to be written into a page that has no server behind it."""

import json
import posixpath
import re
from base64 import b64encode
from functools import partial
from importlib.resources import files

from markupsafe import Markup

_IMPORTED = re.compile(r'(?<=from ")\.[^"]+')
_PICTURED = re.compile(r'(?<=url\(")[^"#]+')


def _read(name: str) -> str:
    return (files("driftline.web") / "static" / name).read_text(encoding="utf-8")


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _address(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"


def picture_address(name: str) -> str:
    return _address("image/svg+xml", _read(name))


def _picture_in(sheet: str, found: re.Match[str]) -> str:
    return picture_address(_beside(sheet, found[0]))


def styles(*names: str) -> Markup:
    sheets = (_PICTURED.sub(partial(_picture_in, name), _read(name)) for name in names)
    return Markup(f"<style>\n{''.join(sheets)}</style>")


def script(entry: str) -> Markup:
    """A module and all that it imports. They find each other by name, through an import map."""
    modules: dict[str, str] = {}

    def take(name: str) -> str:
        if name not in modules:
            modules[name] = ""
            text = _IMPORTED.sub(lambda found: take(_beside(name, found[0])), _read(name))
            modules[name] = _address("text/javascript", text)
        return name

    take(entry)
    imports = json.dumps({"imports": modules})
    return Markup(f'<script type="importmap">{imports}</script>\n<script type="module">import "{entry}";</script>')
