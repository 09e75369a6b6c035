"""The editor's page. The server keeps nothing: the browser sends its draft, and gets it back edited and drawn."""

from contextlib import suppress
from typing import Annotated, Any

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.core.errors import DriftlineError
from driftline.core.forms import choices_of, text_of
from driftline.core.text import check_size, decode_text
from driftline.draw.chart.backdrop import definitions
from driftline.intercept.rules.terms import Name
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.editor.edits import Edit, apply, type_in
from driftline.web.rooms.editor.faults import faults_of
from driftline.web.rooms.editor.manuscript import Manuscript, address_of, path_of
from driftline.web.rooms.editor.panels import Panels
from driftline.web.rooms.editor.parts import ROOT, Part, owner_of, parts_along, parts_under, side_of
from driftline.web.rooms.editor.staging import staged
from driftline.web.rooms.editor.stock import STATION, blank
from driftline.web.rooms.editor.trial import BOTS
from driftline.web.shelf import ScenarioFile, open_shelf, shelved_text
from driftline.web.visit import Visit

# It must fit in a request, with its quotation marks escaped.
_LARGEST_TEXT = 512 * 1024
_NEW_FILE = "new-scenario.toml"
# Panels that are about no one part.
_TEXT, _TRIAL = "text", "trial"


class Draft(Struct, forbid_unknown_fields=True):
    """`shown` is the address of a part, or `text` or `trial`. `typed` is by address, and not yet in the `text`."""

    file: Name
    text: str
    shown: str = ""
    typed: Annotated[dict[str, Any], Meta(max_length=200)] = {}
    edit: Edit | None = None


class Edited(Struct):
    """`text` has what was typed, and the edit. `shown` is an address in that text."""

    text: str
    shown: str
    html: str
    playable: bool


@route("GET", "/editor", Access.PUBLIC)
def shell(visit: Visit) -> Markup:
    return visit.page("editor/shell.html", paints=definitions())


@route("GET", "/api/editor/file", Access.HOST, reply=ScenarioFile)
def named_file(visit: Visit) -> ScenarioFile:
    """The text of a `?scenario=`, or of the lobby's `?file=` by its id, or else of a new scenario."""
    if "file" in visit.query:
        return shelved_text(visit.site, visit.query["file"])
    if "scenario" in visit.query:
        return ScenarioFile(*open_shelf(visit.site).library.scenario_file(visit.query["scenario"]))
    return ScenarioFile(_NEW_FILE, blank())


@route("POST", "/api/editor/file", Access.HOST, reply=ScenarioFile, upload=True)
def uploaded_file(visit: Visit) -> ScenarioFile:
    """The text of the file that is the body, and that `?name=` names. It need not be a sound scenario."""
    check_size(len(visit.data), visit.file_name, _LARGEST_TEXT)
    return ScenarioFile(visit.file_name[-80:], decode_text(visit.data, visit.file_name))


@route("GET", "/api/editor/shelf", Access.HOST)
def shelf(visit: Visit) -> Markup:
    """The scenarios that can be opened, as HTML."""
    library, titles = open_shelf(visit.site).library, {}
    for name in library.scenario_names():
        with suppress(DriftlineError):
            titles[name] = library.scenario(name).title or name
    return render("editor/shelf.html", titles=titles)


@route("POST", "/api/editor", Access.HOST, body=Draft, reply=Edited)
def edit(visit: Visit) -> Edited:
    """Change a scenario's text as the editor asks, and draw it."""
    draft, library = visit.body(Draft), open_shelf(visit.site).library
    typed = dict(draft.typed)
    text = text_of(typed.pop(_TEXT, draft.text))
    try:
        script = Manuscript(text, draft.file)
    except DriftlineError as error:
        html = render("editor/unread.html", text=text, cause=str(error))
        return Edited(text, _TEXT, str(html), playable=False)
    for address, value in typed.items():
        type_in(script, library, path_of(address), value)
    shown = address_of(apply(script, library, draft.edit)) if draft.edit else draft.shown
    chosen = None if shown in (_TEXT, _TRIAL) else owner_of(script, path_of(shown))
    text = script.text()
    # A zone that is renamed goes to the end of its table.
    written = Manuscript(text, draft.file)
    rewritten = chosen and owner_of(written, written.located(script.spelled(chosen.path)))
    if draft.edit or not typed:
        script, chosen, typed = written, rewritten, {}
    panels = Panels(script, library, faults_of(script, library, text), typed)
    playable = all(fault.warning for fault in panels.faults)
    html = _drawn(panels, chosen, shown, text, playable)
    return Edited(text, address_of(rewritten.path) if rewritten else shown, str(html), playable)


def _drawn(panels: Panels, chosen: Part | None, shown: str, text: str, playable: bool) -> Markup:
    script, library = panels.script, panels.library
    sides = parts_under(script, ROOT, "sides")
    side = (side_of(script, chosen) if chosen else None) or 0
    return render(
        "editor/page.html",
        title=panels.line(ROOT),
        shown=address_of(chosen.path) if chosen else shown,
        text=text,
        playable=playable,
        faults=[(address_of(fault.owner.path), fault) for fault in panels.faults],
        chart=staged(script, library.rules, chosen, panels.faults),
        outline=[panels.group(ROOT, key) for key, member in ROOT.members.items() if member.struct],
        under={
            address_of(part.path): [panels.group(part, key) for key in ("ships", "goals")]
            for part in (*sides, *parts_under(script, ROOT, "triggers"))
        },
        section=panels.section(chosen) if chosen else None,
        line=panels.line(chosen) if chosen else None,
        above=[panels.line(it) for it in parts_along(chosen.path[:-1]) if it.path][-1:] if chosen else [],
        side=panels.line(sides[min(side, len(sides) - 1)]) if sides else None,
        station=STATION,
        bots=choices_of(BOTS),
    )


ROUTES = (shell, named_file, uploaded_file, shelf, edit)
