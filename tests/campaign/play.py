"""A campaign played without a store or a server. A roll shows 3s unless it is scripted by its purpose."""

from functools import partial
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from driftline.campaign import importing, saving
from driftline.campaign.clock.timers import coming
from driftline.campaign.play.acting import act, staged, take_in
from driftline.campaign.sheets.editing import sheet_for
from driftline.campaign.state.actions import Action
from driftline.campaign.state.draft import CampaignDraft
from driftline.catalog.campaigns import new_campaign
from driftline.catalog.games import kind_named
from driftline.catalog.library import Library
from driftline.catalog.voyages import systems
from driftline.core.documents import convert
from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.formats.characters import read_characters
from driftline.formats.sectors import read_sector
from driftline.shipyard.assessment import assess
from driftline.table.codec import read_message

SECTOR = Path(__file__).with_name("district.tab")
LIBRARY = Library()
CARDS = LIBRARY.cards()
ANA, BEN = "player-1", "player-2"

add_worlds = partial(importing.add_worlds, charted=systems())


def refit_of(card, **changes):
    """The fields of a refit that makes these changes to a built-in ship's specification."""
    was = LIBRARY.specification(card)[0]
    before, after = (assess(LIBRARY.yard, spec) for spec in (was, replace(was, **changes)))
    fields = {"before": before.card.design, "after": after.card.design, "specification": after.spec}
    return json.decode(json.encode(fields))


class Script:
    def __init__(self):
        self.faces = {}

    def roll(self, name, count, sides=6):
        waiting = self.faces.get(name.purpose, [])
        # A Classic wound rolls again for a stat at zero, so its die cannot always show the same.
        usual = (3, 5, 1)[name.repeat % 3] if name.purpose == "wound" else min(3, sides)
        return tuple(waiting.pop(0) if waiting else usual for _ in range(count))


class Play:
    """The party is at Mertactor in the scout Kestrel. Things are found by name."""

    def __init__(self, system="micro", card="scout", cards=CARDS):
        self.dice, self.cards, self.state = Script(), cards, None
        self.campaign = new_campaign("Test", system, players=["Ana", "Ben"], card=card, ship="Kestrel", cards=cards)
        self.bring(add_worlds, read_sector(SECTOR.read_bytes(), "district.tab").worlds)
        self.do("put", world="Mertactor")
        self.start = self.party.now

    party = property(lambda self: self.campaign.party)
    screen = property(lambda self: self.campaign.screen)
    passed = property(lambda self: self.party.now - self.start)
    ship = property(lambda self: self["Kestrel"].condition)
    timers = property(lambda self: [(due.kind, due.seconds) for due in coming(self.party)])
    told = property(lambda self: "\n".join(entry.text for entry in self.party.journal))

    def __getitem__(self, name):
        halves = (self.party.characters, self.party.ships, self.screen.characters, self.screen.ships)
        return next(thing for half in halves for thing in half.values() if thing.name == name)

    def script(self, purpose, *faces):
        self.dice.faces[purpose] = list(faces)

    def bring(self, add, found, **options):
        draft = CampaignDraft(self.campaign, self.dice)
        result = add(draft, found, **options)
        self.campaign = draft.finish()
        return result

    def paste(self, text, **options):
        return self.bring(importing.add_characters, read_characters(text, "pasted").characters, **options)

    def do(self, kind, role=REFEREE, written=None, **fields):
        action = convert({"kind": kind, **fields}, Action, "action")
        self._keep(act(self.campaign, role, action, self.dice, self.cards, written))

    def _keep(self, acted):
        campaign, opening = acted
        if opening:
            self.game = kind_named(campaign.party.scene.kind).game
            self.state, campaign = self.game.start(opening.setup, self.dice).state, staged(campaign, "0123456789ab")
        # Whatever play can lead to must be sound enough to export and import.
        try:
            saving.roles_of(body := saving.encode(campaign))
        except DriftlineError as error:
            raise AssertionError(error) from None
        self.campaign = saving.decode(body)

    def refusal(self, kind, role=REFEREE, **fields):
        try:
            self.do(kind, role, **fields)
        except DriftlineError as error:
            return str(error)
        raise AssertionError(f"{kind} was not refused")

    def add(self, name, role=REFEREE, hidden=False, **values):
        self.do("add-character", role, hidden=hidden, values={"name": name, **{k: str(v) for k, v in values.items()}})
        return self[name].id

    def sheet(self, target, role=REFEREE):
        return {
            key: it.value
            for key, it in sheet_for(CampaignDraft(self.campaign, self.dice, self.cards), role, target).fields.items()
        }

    def edit(self, name, role=REFEREE, /, **values):
        target = name if "-" in name or name in ("campaign", "business", "port") else self[name].id
        values = {key.replace("damage_", "damage-"): str(value) for key, value in values.items()}
        self.do("edit", role, target=target, was=self.sheet(target), values=values)

    def harm(self, name, damage="", **fields):
        self.do("harm", target=self[name].id, damage=str(damage), **fields)

    def wait(self, span, **fields):
        self.do("advance", span=span, **fields)

    def command(self, command, seat=REFEREE):
        message = read_message(command, self.game.types.command, "command")
        self.state = self.game.command(self.state, seat, message, self.dice).state

    def override(self, target, key, value):
        self.command({"kind": "override", "target": target, "key": key, "value": value})

    def order(self, seat, order):
        self.state = self.game.apply(
            self.state, seat, read_message(order, self.game.types.order, "order"), self.dice
        ).state

    def prompt(self, seat):
        return self.game.view(self.state, seat).prompt

    def defaults_until(self, done):
        while not done():
            seat = next(seat for seat in self.game.seats(self.state) if self.prompt(seat))
            self.order(seat, self.prompt(seat).default)

    def close(self):
        assert self.game.result(self.state)
        self._keep(take_in(self.campaign, self.state, self.dice))
