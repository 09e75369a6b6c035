"""A finished battle as one HTML file, with its replay and one side's debrief. It is drawn from views alone."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from driftline.core.errors import IllegalError, pick, quote
from driftline.core.game import REFEREE
from driftline.debrief.account import Account, account_of
from driftline.draw.chart.backdrop import backdrop, definitions
from driftline.draw.chart.knowledge import side_tone
from driftline.draw.svg import tag
from driftline.intercept.messages.view import View
from driftline.table import HUMAN, History, Table
from driftline.web import standalone
from driftline.web.battle.debrief import debrief_steps
from driftline.web.battle.replay import draw_replay, moments_of
from driftline.web.pages import render

_STYLES = (
    *("base.css", "controls.css", "components.css", "debrief/debrief.css"),
    *(f"battle/{name}.css" for name in ("battle", "panels", "chart", "effects", "replay")),
)


class Finished(NamedTuple):
    """All that the file is made from. `view` is that of the side whose colours it has. Lessons have no `account`."""

    title: str
    players: dict[str, str]
    view: View
    history: History
    account: Account | None

    @property
    def steps(self) -> int:
        return (len(self.account.occasions) + 1 if self.account else 0) + 1


def finished(table: Table, game_id: str, side: str | None = None) -> Finished:
    """With no `side`, it is the first that a person played."""
    sitting = table.sitting(game_id)
    title, players = sitting.record.title, sitting.seating.players
    if sitting.record.kind != "intercept":
        raise IllegalError(f"{quote(title)} is not a space battle, and only those have a replay.")
    if sitting.sealed:
        raise IllegalError(f"{quote(title)} is part of a career, which keeps its secrets, so it has no replay.")
    if not sitting.record.over:
        raise IllegalError(f"{quote(title)} is not over yet, and its replay would give its secrets away.")
    sides = [name for name in players if name != REFEREE]
    side = min(sides, key=lambda name: players[name] != HUMAN) if side is None else pick(side, sides, "side")
    view: View = sitting.view(side)
    account = None if view.briefing.lessons else account_of(table, game_id, side)
    return Finished(title, players, view, table.history(game_id), account)


def file_steps(battle: Finished) -> Iterator[str]:
    """It yields `battle.steps` times, and the last is the file."""
    debrief = Markup()
    for so_far in debrief_steps(battle.account) if battle.account else ():
        debrief = so_far
        yield ""
    view, moments = battle.view, moments_of(battle.history, battle.view)
    # A backdrop is most of a chart, so each is written once.
    backdrops: dict[Markup, int] = {}
    turns = []
    for turn, moment in enumerate(moments):
        html = draw_replay(view, moments, turn, beliefs=True, you=False)
        for drawn in {backdrop(each.space) for each in moment.views.values()}:
            html = html.replace(drawn, tag("g", data_backdrop=backdrops.setdefault(drawn, len(backdrops))))
        turns.append(html)
    yield str(
        render(
            "battle/replay_file.html",
            battle=battle,
            tone=lambda side: side_tone(view, side),
            turns=turns,
            backdrops=backdrops,
            paints=definitions(),
            debrief=debrief,
            logo=standalone.picture_address("logo.svg"),
            styles=standalone.styles(*_STYLES),
            script=standalone.script("battle/replay_file.js"),
        )
    )
