"""A scenario's problems in the editor's words, each with the part and the field where it lies."""

import re
from typing import NamedTuple

from driftline.catalog.library import Library
from driftline.core.words import capitalised
from driftline.intercept.rules.problems import Problem
from driftline.intercept.rules.scenario import SideEntry
from driftline.web.rooms.editor.controls import control_of
from driftline.web.rooms.editor.manuscript import Manuscript, Path
from driftline.web.rooms.editor.names import title_of
from driftline.web.rooms.editor.parts import Part, members_of, owner_of, parts_along


class Fault(NamedTuple):
    """`path` is a part's or one of its keys'. `owner` is the part whose panel shows it, and `where` its title."""

    path: Path
    owner: Part
    where: str
    cause: str
    warning: bool


def faults_of(script: Manuscript, library: Library, text: str) -> list[Fault]:
    return [_placed(script, library, problem) for problem in library.scenario_problems(text, script.file)]


def _placed(script: Manuscript, library: Library, problem: Problem) -> Fault:
    path, cause = script.located(problem.key), problem.cause
    if missing := re.match(r"Missing key '(\w+)'", cause):
        path += (missing[1],)
    part = list(parts_along(path))[-1]
    key = next(iter(path[len(part.path) :]), None)
    if isinstance(key, str) and key in part.members:
        path, member = part.at(key), part.members[key]
        if member.struct is None and (unread := control_of(script, library, part, key).problem):
            cause = unread
        elif member.names and member.shape == "plain" and cause.startswith("Unknown") and script.line(path):
            cause = (
                f"there is no {member.names.replace('card', 'design')} called “{script.line(path)}”. Choose another."
            )
        elif missing or (member.struct and not script.items(path)):
            cause = f"it needs {member.field.label.lower()}."
    else:
        path, cause = part.path, f"in the file, {problem.key}: {cause}" if key else cause
    owner = owner_of(script, path)
    return Fault(path, owner, title_of(script, owner), capitalised(_in_words(cause, part)), problem.warning)


def _in_words(cause: str, part: Part) -> str:
    def label(found: re.Match[str]) -> str:
        member = part.members.get(found[1]) or members_of(SideEntry).get(found[1])
        return f"“{member.field.label}”" if member else found[0]

    return re.sub(r"(?<!Unknown key )(?<!mean )'(\w+)'", label, cause)
