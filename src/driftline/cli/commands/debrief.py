"""`debrief`."""

from typing import TYPE_CHECKING, Annotated

import typer

from driftline.cli.app import PLAY, app
from driftline.cli.options import DataFolder, Json
from driftline.cli.output import print_json, print_table, say
from driftline.cli.saved import battle_id, open_table
from driftline.core.odds import percent
from driftline.core.words import counted

if TYPE_CHECKING:
    from driftline.debrief.account import Account
    from driftline.debrief.grading import Debrief

_BAR_WIDTH = 10


@app.command(rich_help_panel=PLAY)
def debrief(
    game: Annotated[str, typer.Argument(metavar="ID", help="A finished battle, as `driftline games` lists them.")],
    seat: Annotated[str, typer.Option("--seat", metavar="SIDE", help="Whose debrief it is, such as A.")],
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Chart a side's chance of winning, grade its decisions by what it knew, and weigh its luck."""
    from driftline.debrief.account import account_of
    from driftline.debrief.grading import debrief_of

    with open_table(data) as table:
        account = account_of(table, battle_id(table, game), seat)
    found = debrief_of(account)
    if as_json:
        print_json(found)
    else:
        _tell(account, found)


def _tell(account: "Account", found: "Debrief") -> None:
    from driftline.web.battle.debrief import dice_in_words, reviewed, summary

    say(f"{found.title}, side {found.seat}: {found.outcome}. {account.result.reason}", summary(found), "")
    rows = []
    for each in found.chances:
        slips = [it for it in found.decisions if it.turn == each.turn and it.grade not in ("best", "good")]
        bar, told = "█" * round(_BAR_WIDTH * each.chance), ", ".join(f"{it.kind}: {it.grade}" for it in slips)
        rows.append([each.turn or "Start", percent(each.chance), bar, told, each.news])
    print_table(["Turn", "Chance", "", "Slips", "What happened"], rows)
    grades = ", ".join(f"{grade} {count}" for grade, count in found.grades.items())
    if found.own_orders:
        say("", f"Skill: an average order gave up {100 * found.mean_loss:.1f} points in an even fight ({grades}).")
    if rolls := found.dice.rolls:
        luckier = f"luckier than {percent(found.dice.percentile)} of throws of the same {counted(rolls, 'roll')}"
        say(f"Luck: {found.luck:+.1f}. {dice_in_words(found)}, {luckier}.")
        say(*(f"  Turn {fluke.turn}: {fluke.text}" for fluke in found.dice.flukes))
    words = reviewed(account, found)
    for moment in found.moments:
        decision, played, better = words[moment.decision]
        when = f"Turn {moment.turn}" if moment.turn else "Set-up"
        say(
            "",
            f"{when}, {decision.grade}: {percent(moment.before)} to {percent(moment.after)}.",
            f"  Played: {played}.",
        )
        say(*([f"  Better by {100 * decision.loss:.1f}: {better}.", f"  {decision.reason}"] if better else []))
