"""Twin games by post. In one, the other sides answer at once; in the other they are alerted, warned and timed out."""

from contextlib import ExitStack, closing

import pytest

from driftline.catalog.games import kind_named
from driftline.catalog.library import Library
from driftline.store import Store
from driftline.table import Table, deadlines
from driftline.table.messages import Deadline
from driftline.table.revision import NextRevision
from tests.secrecy.audit import same
from tests.secrecy.twins import PAIRS
from tests.table.post import HOUR, MINUTE, Office

TURNS = 4
DUEL = next(pair for pair in PAIRS if pair.name.startswith("a duel"))


class PostalTwin:
    def __init__(self, folder, then, stack):
        library, self.woken, self.then = Library(), [], then
        setup = library.setup(library.add_scenario(next(DUEL.scenarios()), "twin.toml"))
        self.table = stack.enter_context(closing(Table(stack.enter_context(closing(Store(folder))), kind_named)))
        self.table.listeners.append(lambda _, seats: self.woken.extend(seats))
        players, self.office = dict.fromkeys("ABC", "human"), Office(self.table)
        self.id = self.table.start("intercept", setup, players, title="Twin", seed=1, deadline=Deadline(10, then)).id
        self.office.address(self, "A")

    def sitting(self):
        return self.table.sitting(self.id)

    def answer(self, seat):
        """By hand, with what a deadline would play."""
        sitting = self.sitting()
        order = (
            sitting.view(seat).prompt.default
            if self.then == "default"
            else deadlines.stand_in(sitting, seat, self.then)
        )
        self.table.order(self.id, seat, sitting.prompt_id(seat), order)

    def sent_to_a(self):
        return self.office.all_sent_to(self, "A"), self.woken.count("A")


def compare(folder, then):
    with ExitStack() as stack:
        twins = present, absent = [PostalTwin(folder / name, then, stack) for name in ("present", "absent")]
        absent.office.address(absent, "B", "C")

        def alike():
            same(present.sent_to_a(), absent.sent_to_a(), "what A is sent")

        while present.sitting().record.turn <= TURNS:
            left = {seat: absent.office.left(absent, seat) for seat in absent.sitting().awaited()}
            if "A" in left:
                for twin in twins:
                    twin.office.wait(MINUTE)
                alike()
                present.answer("A"), absent.answer("A")
            else:
                absent.office.wait(max(0, min(left.values()) - HOUR))
                alike()
                absent.office.wait(min(HOUR, *left.values()))
                for seat in (seat for seat in left if left[seat] == min(left.values())):
                    present.answer(seat)
            alike()
        return {seat: absent.office.headings(absent, seat) for seat in "AB"}


@pytest.mark.parametrize("then", ["default", "cadet"])
def test_a_side_is_sent_the_same_bytes_and_alerts_whether_the_others_answer_or_run_out_of_time(tmp_path, then):
    alerts = compare(tmp_path, then)
    assert alerts["A"].count("your move") >= 2 * TURNS <= alerts["B"].count("time is short")
    assert alerts["B"].count("your move") == 1


@pytest.mark.parametrize("leak", ["Time is short", "ran out of time"])
def test_the_twins_find_a_notice_that_goes_to_everyone(tmp_path, monkeypatch, leak):
    tell = NextRevision.tell

    def leaking(revision, seat, report):
        for told in list(revision.cursors) if leak in getattr(report, "text", "") else [seat]:
            tell(revision, told, report)

    monkeypatch.setattr(NextRevision, "tell", leaking)
    with pytest.raises(AssertionError, match="what A is sent"):
        compare(tmp_path, "default")
