"""Printing a calculator's answer."""

from fractions import Fraction

from driftline.cli.output import print_json, print_table, say
from driftline.core.answer import Answer, Chart
from driftline.core.working import explain

_BAR_WIDTH = 20
_LONGEST_SHOWN_FRACTION = 10**9


def print_answer(answer: Answer, as_json: bool) -> None:
    if as_json:
        print_json({**answer.facts, "working": answer.workings})
        return
    say(*map(explain, answer.workings), f"{answer.headline}.", *answer.notes)
    for table in answer.tables:
        say("", *([table.title] if table.title else []))
        print_table(table.headings, table.rows)
    for chart in answer.charts:
        say("")
        _print_chart(chart)


def _print_chart(chart: Chart) -> None:
    highest = float(max(chart.chances.values())) or 1
    rows = []
    for name, chance in chart.chances.items():
        detail = str(chance) if isinstance(chance, Fraction) and chance.denominator < _LONGEST_SHOWN_FRACTION else ""
        if chart.intervals:
            detail = "{:.1%} to {:.1%}".format(*chart.intervals[name])
        rows.append([name, f"{float(chance):7.2%}", detail, "█" * round(_BAR_WIDTH * float(chance) / highest)])
    print_table([chart.title, "Chance", "", ""], rows)
