"""Medals, the rating and the suggestion, from entries written by hand."""

from itertools import count

import pytest

from driftline.logbook import Entry
from driftline.logbook.contests import built_in_library, ladder
from driftline.logbook.standing import expected_score, medal_for, standing_of
from driftline.logbook.suggestions import suggest

BOTS = ("drifter", "cadet", "captain", "admiral")
_ids = count()


def played(finish="won", bot="cadet", scenario="duel", side="A", turns=12, **more):
    bots = {seat: bot for seat in built_in_library().scenario(scenario).seats if seat != side}
    facts = {"side": side, "bots": bots, "finish": finish, "par": 12, "school": not bots} | more
    return Entry(game=str(next(_ids)), scenario=scenario, turns=turns, **facts)


def suggested(*entries, bots=BOTS, playing=()):
    offer = suggest(standing_of(entries), bots, playing)
    return offer.scenario, offer.bot


@pytest.mark.parametrize(
    ("entry", "medal"),
    [
        (played(turns=13), "bronze"),
        (played(turns=12), "silver"),
        (played(bot="captain", turns=13), "silver"),
        (played(bot="admiral", turns=12), "gold"),
        (played(scenario="convoy", bots={"B": "captain", "C": "cadet"}), "silver"),
        (played("drawn", "captain"), None),
        (played(bot="captain", unrated="undone"), None),
        (played(scenario="flight-school", turns=12), "gold"),
        (played(scenario="flight-school", turns=18), "silver"),
        (played(scenario="flight-school", turns=19), "bronze"),
    ],
)
def test_a_win_is_bronze_with_a_step_up_for_par_and_one_for_the_captain(entry, medal):
    assert medal_for(entry) == medal


def test_each_side_keeps_its_best_medal():
    standing = standing_of([played(bot="captain"), played(turns=20), played(side="B", turns=20), played("lost")])
    assert standing.medals == {"duel": {"A": "gold", "B": "bronze"}}
    assert standing.scores == {"cadet": {"won": 2, "lost": 1}, "captain": {"won": 1}}


def test_the_score_expected_is_the_one_measured_between_bots():
    assert expected_score(ladder().bots["captain"], played()) == pytest.approx(0.88, abs=0.01)
    assert expected_score(1000, played(scenario="blockade")) == pytest.approx(0.33)
    assert expected_score(1000, played(scenario="convoy", side="B")) == pytest.approx(0.36)


def test_a_player_who_beats_the_captain_half_the_time_comes_to_its_rating():
    standing = standing_of(played(finish, "captain") for _ in range(50) for finish in ("won", "lost"))
    assert standing.rating == pytest.approx(ladder().bots["captain"], abs=25)


def test_a_draw_between_equals_moves_nothing_and_only_rated_battles_count():
    others = [played(unrated="practice"), played(scenario="flight-school"), played(listed=False)]
    assert standing_of(others).rating is None
    assert standing_of([played("drawn"), *others]).ratings() == [1000]


def test_winning_each_suggestion_climbs_from_school_to_the_admiral_and_then_to_every_gold():
    entries, path = [], []
    while "Every gold" not in (offer := suggest(standing_of(entries), BOTS)).reason:
        path.append((offer.scenario, offer.bot))
        entries.append(played(bot=offer.bot, scenario=offer.scenario, side=offer.side))
        assert len(path) < 50
    assert path[:3] == [("flight-school", None), ("duel", "cadet"), ("advanced-school", None)]
    assert path.index(("duel", "captain")) < path.index(("anacron", "cadet")) < path.index(("duel", "admiral"))
    for name, contest in ladder().contests.items():
        assert standing_of(entries).medals[name] == dict.fromkeys(contest.par, "gold")


def test_a_suggestion_passes_over_what_is_beneath_you_in_progress_or_twice_lost():
    school, lost = played(scenario="flight-school"), [played("lost"), played("lost")]
    assert suggested(played(bot="captain")) == ("advanced-school", None)
    assert suggested(played(bot="drifter")) == ("flight-school", None)
    assert suggested(playing=["Flight school"]) == ("duel", "cadet")
    assert suggested(school, lost[0]) == ("duel", "cadet")
    assert suggested(school, *lost) == ("advanced-school", None)
    assert suggested(school, *lost, played(scenario="advanced-school")) == ("duel", "cadet")


def test_every_side_of_every_built_in_contest_has_a_par_and_a_share():
    scenarios = map(built_in_library().scenario, built_in_library().scenario_names())
    contests = {scenario.name: scenario for scenario in scenarios if not scenario.lessons}
    assert contests.keys() == ladder().contests.keys()
    for name, contest in ladder().contests.items():
        assert tuple(contest.par) == tuple(contest.share) == contests[name].seats
        assert sum(contest.share.values()) == 100 and max(contest.par.values()) <= contests[name].turns
