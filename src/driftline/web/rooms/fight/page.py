"""A seat's page of a fight. What the seat has picked and not yet sent comes in `seat.options`."""

from markupsafe import Markup

from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.draw.people.floor import Marks, emblem, floor_plan
from driftline.personal.calendar import format_moment
from driftline.personal.classic.placing import Placing, placing
from driftline.personal.classic.stats import stat_named
from driftline.personal.fight import messages as m
from driftline.personal.fight.overrides import override_form
from driftline.personal.fight.people import Point, metres_between
from driftline.personal.fight.scene import FightScene, LogLine
from driftline.personal.fight.setup import check_point
from driftline.personal.limits import MOST_TL
from driftline.personal.micro.health import Health, revivable
from driftline.personal.micro.repair import quotes
from driftline.personal.micro.scales import medicine_at
from driftline.personal.rules import status
from driftline.table.messages import Notice
from driftline.table.talk import talk_in
from driftline.web.pages import render
from driftline.web.people import HELPERS
from driftline.web.room import Seat
from driftline.web.rooms.fight import choices

_FLOOR = (640, 400)


def _pair(text: str) -> Point | None:
    try:
        x, y = map(float, text.split(","))
        return check_point((x, y))
    except (ValueError, DriftlineError):
        return None


def _placing(scene: FightScene, prompt: m.AskPlace, typed: str) -> Placing:
    wounds, rules = scene.people[prompt.person].wounds, scene.terms.rules.classic
    try:
        return placing(wounds, prompt.dice, [stat_named(word) for word in typed.split(",") if word], rules)
    except DriftlineError:
        return placing(wounds, prompt.dice, (), rules)


def _log(seat: Seat) -> list[tuple[int, LogLine | Notice]]:
    """Newest first, with talk and the table's own notices among the fight's lines."""
    lines: list[tuple[int, LogLine | Notice]] = []
    for cursor, report in seat.feed:
        if talk_in(report):
            lines.append((cursor, report))
        elif isinstance(report, m.Logged | Notice):
            lines.append((cursor, LogLine(0, report.text, "referee") if isinstance(report, Notice) else report.entry))
    return lines[::-1]


def draw(seat: Seat) -> Markup:
    view: m.View = seat.view
    scene, prompt, options = view.scene, view.prompt, seat.options
    spot, picked = _pair(options.get("spot", "")), scene.people.get(options.get("target", ""))
    refereeing = seat.name == REFEREE and not view.over
    turn = choices.turn_for(scene, prompt, options, spot) if isinstance(prompt, m.AskAction) else None
    if turn:
        burst = scene.terms.rules.micro.weapons[turn.weapon].burst
        marks = Marks(turn.actor, turn.target, turn.pace, burst, turn.spot)
    else:
        own = next((person for person in scene.people.values() if person.seat == seat.name), None)
        focus = picked or scene.people.get(scene.progress.acting) or own or next(iter(scene.people.values()), None)
        marks = Marks(focus, spot=spot if refereeing else None)
    width, height = (max(200, int(side)) for side in _pair(options.get("size", "")) or _FLOOR)
    started = scene.terms.started
    return render(
        "fight/page.html",
        **HELPERS,
        seat=seat,
        scene=scene,
        progress=scene.progress,
        prompt=prompt,
        micro=scene.terms.rules.micro,
        classic=scene.terms.rules.classic,
        is_micro=scene.terms.system == "micro",
        refereeing=refereeing,
        directing=seat.name == scene.terms.director and not view.over,
        turn=turn,
        marks=marks,
        placing=_placing(scene, prompt, options.get("place", "")) if isinstance(prompt, m.AskPlace) else None,
        editing=scene.people.get(options.get("edit", "")) if refereeing else None,
        floor=floor_plan(scene, marks, width, height),
        log=_log(seat),
        log_is_whole=any(isinstance(report, m.Opened) for _, report in seat.feed),
        date=None if started is None else format_moment(started + scene.progress.seconds),
        coming=choices.coming(scene),
        doomed=lambda: choices.doomed(scene),
        helpers_for=lambda patient: choices.helpers_for(scene, patient, seat.name),
        emblem=lambda person: emblem(person, scene.sides()),
        apart=lambda one, other: f"{metres_between(one, other):g} m",
        status=status,
        quotes=quotes,
        medicine_at=medicine_at,
        revivable=lambda person: (
            isinstance(person.body, Health) and revivable(person.body, MOST_TL, scene.terms.rules.micro)
        ),
        override_form=override_form,
    )
