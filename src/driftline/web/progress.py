"""Long work that a page has started, and its progress. `static/progress.js` is the other half."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec import Struct

from driftline.simulation.background import Steps, Work
from driftline.store.errors import NotFoundError
from driftline.store.tokens import Grant
from driftline.web.errors import ForbiddenError
from driftline.web.pages import render
from driftline.web.room import Access, Room, route
from driftline.web.visit import Visit


class WorkProgress(Struct):
    """`html` has the bar, and the result so far."""

    id: str
    done: int
    total: int
    running: bool
    html: str


class _Label(NamedTuple):
    owners: set[Grant]
    draw: Callable[[Any], Markup]
    unit: str


def start_work(
    visit: Visit,
    steps: Steps,
    arguments: Sequence[object],
    *,
    total: int,
    draw: Callable[[Any], Markup],
    unit: str = "game",
    key: Hashable = None,
) -> WorkProgress:
    """Run `steps(*arguments)`, which yields `total` times. `draw` gets the latest. Only this token may follow it.

    Whoever asks with the same `key` shares the work, so the key must say all that its result depends on.
    """
    return _followed(visit, visit.site.background.start(steps, arguments, total, _Label(set(), draw, unit), key))


def join_work(visit: Visit, key: Hashable) -> WorkProgress | None:
    """The work that was started with this key, if it is still kept."""
    work = visit.site.background.kept(key)
    return _followed(visit, work) if work else None


def _followed(visit: Visit, work: Work) -> WorkProgress:
    work.label.owners.add(visit.bearer())
    return _progress(work)


def _progress(work: Work) -> WorkProgress:
    # Read first, so that work which is shown as ended has its last result.
    ending, done = work.ending, work.done
    result = work.label.draw(work.latest) if done else ""
    html = render("progress.html", work=work, ending=ending, done=done, result=result)
    return WorkProgress(work.id, done, work.total, ending is None, str(html))


def _own(visit: Visit) -> Work:
    work = visit.site.background.find(visit.path["work_id"])
    if work is None:
        raise NotFoundError("That work is no longer kept. Start it again.")
    if visit.grant not in work.label.owners:
        raise ForbiddenError("This link does not open that.")
    return work


@route("GET", "/api/work/{work_id}", Access.ANY, reply=WorkProgress)
def progress(visit: Visit) -> WorkProgress:
    """How far some long work has got. It needs the token that started it."""
    return _progress(_own(visit))


@route("DELETE", "/api/work/{work_id}", Access.ANY, reply=WorkProgress)
def stop(visit: Visit) -> WorkProgress:
    """Stop some long work, and keep its result so far. It needs the token that started it."""
    (work := _own(visit)).stop()
    return _progress(work)


PROGRESS = Room(routes=(progress, stop))
