"""A fight with scripted dice, for tests."""

import msgspec

from driftline.catalog.people import people_rules
from driftline.core.dice import ScriptedDice
from driftline.core.game import REFEREE
from driftline.personal.fight.game import FIGHT, State
from driftline.personal.fight.messages import Begin
from driftline.personal.fight.setup import Recruit, Setup

RULES = people_rules()
MICRO, CLASSIC = RULES.micro, RULES.classic


def rolls(*faces):
    """A `Roll` that hands out these faces."""
    left = list(faces)

    def roll(count):
        assert len(left) >= count, "the rule rolled more dice than the test expected"
        return tuple(left.pop(0) for _ in range(count))

    return roll


def played(name, side, at=None, **values):
    """Someone whom the referee plays, so that nothing happens unasked."""
    return Recruit(name=name, id=name, side=side, at=at, **{"seat": REFEREE, **values})


class Table:
    """Every call takes exactly the dice that it needs, and the state is saved and loaded after each."""

    def __init__(self, *people, system="micro", **options):
        self.state = FIGHT.start(Setup(rules=RULES, system=system, people=people, **options), ScriptedDice([])).state

    def _step(self, call, seat, message, faces):
        dice = ScriptedDice(faces)
        state = call(self.state, seat, message, dice).state
        dice.finish()
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=State)
        return self

    def begin(self, *faces):
        return self.order(Begin(), *faces)

    def order(self, order, *faces):
        return self._step(FIGHT.apply, self.state.open.seat, order, faces)

    def command(self, command, *faces, seat=REFEREE):
        return self._step(FIGHT.command, seat, command, faces)

    def __getitem__(self, name):
        return self.state.scene.person(name)

    @property
    def prompt(self):
        return self.state.open.prompt

    @property
    def progress(self):
        return self.state.scene.progress

    def said(self, words):
        return [entry for entry in self.state.log if words in entry.text]
