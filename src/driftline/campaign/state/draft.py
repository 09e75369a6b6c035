"""A change to a campaign while it is being made. A refusal just drops it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from driftline.campaign.state.model import Campaign, Character, Half, JournalEntry, Vessel
from driftline.core.dice import Dice, Roller
from driftline.core.errors import MalformedError
from driftline.core.working import Working
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Setup

_HIDDEN = "hidden-"
_MOST_WORKINGS = 40
_LONGEST_HALT = 300
_AND_MORE = "The journal has the rest."


class Muster(NamedTuple):
    """The stations of one seat that each player holds, by role."""

    seat: str
    commander: str
    stations: dict[str, tuple[str, ...]]


class Opening(NamedTuple):
    """The game that the party's scene needs started: its set-up, and who plays each seat."""

    setup: Any
    players: dict[str, str]
    muster: Muster | None = None


def is_hidden(key: str) -> bool:
    return key.startswith(_HIDDEN)


class CampaignDraft:
    """`cards` are the ship cards to choose from. `results` are what the party may see of a move that is half made."""

    def __init__(self, campaign: Campaign, dice: Dice, cards: Mapping[str, Card] | None = None) -> None:
        self.before, self.party, self.screen = campaign, campaign.party, campaign.screen
        self.rules, self.cards = campaign.party.rules, cards or {}
        self.dice = dice
        # The scenario that a battle's action names, once it has been read.
        self.written: Setup | None = None
        self.opening: Opening | None = None
        self.results: list[JournalEntry] = []
        self._rollers: dict[tuple[str, str], Roller] = {}

    def finish(self) -> Campaign:
        party = self.party
        if party != self.before.party:
            party = replace(party, revision=party.revision + 1)
        return Campaign(party=party, screen=self.screen)

    def roll(self, purpose: str, actor: str) -> Roller:
        """Each actor's rolls have their own names, so that a hidden one never shifts one that is seen."""
        return self._rollers.setdefault((purpose, actor), Roller(self.dice, purpose, actor, self.before.party.now))

    def lots(self, purpose: str, actor: str, among: int) -> int:
        """One of so many at random, counted from 0. They are nobody's roll, and so are never typed in."""
        return self.roll(f"lots for {purpose}", f"the table, for {actor}")(1, among)[0] - 1

    def set(self, **changes: Any) -> None:
        self.party = replace(self.party, **changes)

    def set_screen(self, **changes: Any) -> None:
        self.screen = replace(self.screen, **changes)

    def half(self, hidden: bool) -> Half:
        return self.screen if hidden else self.party

    def set_half(self, hidden: bool, **changes: Any) -> None:
        (self.set_screen if hidden else self.set)(**changes)

    def new_id(self, what: str, hidden: bool) -> str:
        serial = self.half(hidden).serial + 1
        self.set_half(hidden, serial=serial)
        return f"{_HIDDEN * hidden}{what}-{serial}"

    def tell(
        self, text: str, workings: Iterable[Working] = (), *, hidden: bool = False, by: str = "", game: str = ""
    ) -> None:
        """Write in the party's journal, or in the referee's."""
        shown = tuple(workings)[-_MOST_WORKINGS:]
        entry = JournalEntry(
            id=self.new_id("entry", hidden), at=self.party.now, text=text, by=by, game=game, workings=shown
        )
        self.set_half(hidden, journal=(*self.half(hidden).journal, entry))
        if not hidden:
            self.results.append(entry)

    def show(self, whose: Character | Vessel, workings: Iterable[Working]) -> None:
        """A roll that reaches the journal only later. Whoever is asked for the next one sees it now."""
        if (shown := tuple(workings)) and not is_hidden(whose.id):
            self.results.append(JournalEntry(id="", at=self.party.now, text=whose.name, workings=shown))

    def halt(self, reason: str) -> None:
        """Stop the clock for a decision."""
        halt = self.party.halt
        if reason not in halt and not halt.endswith(_AND_MORE):
            self.set(halt=f"{halt} {reason if len(halt) < _LONGEST_HALT else _AND_MORE}".strip())

    def character(self, key: str) -> Character:
        if (found := self.half(is_hidden(key)).characters.get(key)) is None:
            raise MalformedError("There is no such character. They may have been removed, or moved across the screen.")
        return found

    def ship(self, key: str) -> Vessel:
        if (found := self.half(is_hidden(key)).ships.get(key)) is None:
            raise MalformedError("There is no such ship. It may have been removed, or moved across the screen.")
        return found

    def put(self, character: Character, **changes: Any) -> Character:
        character = replace(character, **changes)
        hidden = is_hidden(character.id)
        self.set_half(hidden, characters={**self.half(hidden).characters, character.id: character})
        return character

    def put_ship(self, ship: Vessel, **changes: Any) -> Vessel:
        """The changes are to its condition."""
        ship, hidden = replace(ship, condition=replace(ship.condition, **changes)), is_hidden(ship.id)
        self.set_half(hidden, ships={**self.half(hidden).ships, ship.id: ship})
        return ship

    def aboard(self, ship: Vessel) -> list[Character]:
        """Those who live. A ship and its crew are always in the same half."""
        everyone = self.half(is_hidden(ship.id)).characters.values()
        return [character for character in everyone if character.ship == ship.id and not character.body.dead]
