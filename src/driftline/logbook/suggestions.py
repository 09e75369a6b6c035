"""What to play next, and why."""

from collections.abc import Collection, Iterator
from itertools import chain

from msgspec import Struct

from driftline.logbook.contests import built_in_library, ladder
from driftline.logbook.entry import Entry
from driftline.logbook.standing import MEDALS, PlayerStanding, strength

# So many defeats running at one thing, and something else is offered for a game.
_PATIENCE = 2

_SCHOOL = "Thrust, drift, orbit, scan and fire, in short lessons on the real chart."
_CADET = "Your first real hunt: one scout each, and neither can see the other."
_ADVANCED = "You can fight. Now learn to hide: shadow, glare, silence and the aft centerline."
_CAPTAIN = "The cadet never hides. The captain lies in wait, and hunts by what you give away."
_ADMIRAL = "You have beaten the captain. The admiral searches ahead, and has no habits to learn."
_ALL_DONE = "Every gold medal is yours. What is left is your rating."


class Suggestion(Struct, frozen=True):
    """`bot` plays the other sides. A school has none."""

    scenario: str
    title: str
    side: str
    side_title: str
    bot: str | None
    seats: tuple[str, ...]
    reason: str


def suggest(standing: PlayerStanding, bots: Collection[str], playing: Collection[str] = ()) -> Suggestion | None:
    """The lowest rung that is not yet climbed. `playing` has the titles of games in progress, which are passed over."""
    entries = [marks.entry for marks in standing.results.values() if marks.entry.side]
    unbeaten = (rung for rung in _rungs(entries) if not any(_passes(entry, rung) for entry in entries))
    duels = (_offer("duel", bot, _ALL_DONE) for bot in reversed(ladder().bots))
    for offer in chain(unbeaten, _better_medals(standing), duels):
        if offer.bot in (None, *bots) and offer.title not in playing and not _stuck(entries, offer):
            return offer
    return None


def _rungs(entries: list[Entry]) -> Iterator[Suggestion]:
    # Whoever has beaten a bot that fights back can fly.
    if not any(entry.ever_won and any(map(strength, entry.bots.values())) for entry in entries):
        yield _offer("flight-school", None, _SCHOOL)
    yield _offer("duel", "cadet", _CADET)
    yield _offer("advanced-school", None, _ADVANCED)
    others = [_offer(name, "cadet") for name in ladder().contests if name != "duel"]
    yield from others[:3]
    yield _offer("duel", "captain", _CAPTAIN)
    yield from others[3:]
    yield _offer("duel", "admiral", _ADMIRAL)


def _better_medals(standing: PlayerStanding) -> Iterator[Suggestion]:
    for held in (None, *MEDALS[:-1]):
        for name, contest in ladder().contests.items():
            for side, par in contest.par.items():
                if standing.medals.get(name, {}).get(side) == held:
                    have = f"You have {held or 'no medal'} on this side."
                    yield _offer(name, "captain", f"{have} Win by turn {par} for gold.", side)


def _offer(name: str, bot: str | None, reason: str = "", side: str = "") -> Suggestion:
    """With no side, the one that wins most often."""
    scenario = built_in_library().scenario(name)
    shares = contest.share if (contest := ladder().contests.get(name)) else {}
    side = side or max(scenario.seats, key=lambda seat: shares.get(seat, 0))
    reason = reason or f"You have not won this yet. {scenario.summary}"
    return Suggestion(name, scenario.title, side, scenario.sides[side].title, bot, scenario.seats, reason)


def _meets(entry: Entry, offer: Suggestion) -> bool:
    strong_enough = all(strength(bot) >= strength(offer.bot or "") for bot in entry.bots.values())
    return entry.scenario == offer.scenario and strong_enough


def _passes(entry: Entry, offer: Suggestion) -> bool:
    return entry.ever_won and _meets(entry, offer)


def _stuck(entries: list[Entry], offer: Suggestion) -> bool:
    """A school that has just been left is not pressed again either."""
    patience = _PATIENCE if offer.bot else 1
    return sum(_meets(entry, offer) and not entry.ever_won for entry in entries[-patience:]) == patience
