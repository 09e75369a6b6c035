"""What the entries add up to: medals, a rating, and the score against each bot."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from driftline.logbook.contests import ladder
from driftline.logbook.entry import Entry

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")

FIRST_RATING = 1000
# Elo's scale: this many points ahead, a player scores ten times what the other does.
_TENFOLD = 400
_LEAST_STEP = 32


class Marks(Struct, frozen=True):
    """What one battle earned. `rating` is the new one, if it was rated."""

    entry: Entry
    medal: Medal | None = None
    rating: int | None = None
    change: int = 0


class PlayerStanding(Struct, frozen=True):
    """`results` is by game, oldest first. `medals` has the best by scenario and side.

    `scores` counts a lone player's battles by the strongest bot in each, and by how they ended.
    """

    rating: int | None
    results: dict[str, Marks]
    medals: dict[str, dict[str, Medal]]
    scores: dict[str, Counter[str]]

    def ratings(self) -> list[int]:
        return [marks.rating for marks in self.results.values() if marks.rating is not None]


def strength(bot: str) -> int:
    """Its rating, or 0 for one that has none."""
    return ladder().bots.get(bot, 0)


def medal_for(entry: Entry) -> Medal | None:
    """Bronze is for a win, with a step up for par, and one for beating captains or better."""
    if entry.finish != "won" or entry.unrated or entry.par is None:
        return None
    in_par = entry.turns <= entry.par
    if entry.school:
        return MEDALS[in_par + (entry.turns <= 1.5 * entry.par)]
    return MEDALS[in_par + all(strength(bot) >= strength("captain") for bot in entry.bots.values())]


def expected_score(rating: float, entry: Entry) -> float:
    """Elo's, for any number of sides, each weighted by what it scores between equal players."""
    assert entry.side is not None
    ratings = {entry.side: rating} | {side: strength(bot) for side, bot in entry.bots.items()}
    shares = contest.share if (contest := ladder().contests.get(entry.scenario)) else {}
    weights = {side: shares.get(side, 1) * 10 ** (each / _TENFOLD) for side, each in ratings.items()}
    return weights[entry.side] / sum(weights.values())


def _change(rating: int, rated: int, entry: Entry) -> int:
    """The first few games move a rating most, so that it soon finds its level."""
    score = 1 / (1 + len(entry.bots)) if entry.finish == "drawn" else float(entry.finish == "won")
    return round(max(_LEAST_STEP, _TENFOLD / (rated + 3)) * (score - expected_score(rating, entry)))


def standing_of(entries: Iterable[Entry]) -> PlayerStanding:
    rating, rated = FIRST_RATING, 0
    results: dict[str, Marks] = {}
    medals: dict[str, dict[str, Medal]] = {}
    scores: dict[str, Counter[str]] = {}
    for entry in entries:
        if not entry.listed:
            continue
        medal = medal_for(entry)
        results[entry.game] = Marks(entry, medal)
        if medal and entry.side:
            held = medals.setdefault(entry.scenario, {})
            held[entry.side] = max(medal, held.get(entry.side, medal), key=MEDALS.index)
        if entry.finish and entry.bots:
            scores.setdefault(max(entry.bots.values(), key=strength), Counter())[entry.finish] += 1
        if entry.bots and not (entry.unrated or entry.school):
            change = _change(rating, rated, entry)
            rating, rated = rating + change, rated + 1
            results[entry.game] = Marks(entry, medal, rating, change)
    return PlayerStanding(
        rating if rated else None, results, medals, {bot: scores[bot] for bot in sorted(scores, key=strength)}
    )
