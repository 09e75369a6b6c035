"""A career played without a store or a server. Its battles are real missions, ended as the test says."""

from msgspec.structs import replace

from driftline.campaign.play.acting import take_in
from driftline.campaign.state.actions import Action
from driftline.campaign_service.missions import mission_for
from driftline.catalog.careers import new_career
from driftline.core.documents import convert
from driftline.core.game import Result
from driftline.intercept.rules.damage import with_wound
from driftline.intercept.rules.ship import Wound
from tests.campaign.play import ANA, CARDS, Play, Script


def ended(state, winner="A", out="surrendered", ours=None, crew_hits=(), our_out=None):
    """The battle as if `winner` had won it, with our flagship's damage `ours` and the enemy `out` of the fight."""
    ships = dict(state.ships)
    for key, ship in ships.items():
        if ship.side == "B" and winner == "A":
            ships[key] = replace(ship, record=replace(ship.record, out=out))
    flagship = ships["A1"]
    for part, level in (ours or {}).items():
        flagship = replace(flagship, damage=with_wound(flagship.design, flagship.damage, part, Wound(level)))
    ships["A1"] = replace(flagship, record=replace(flagship.record, crew_hits=crew_hits, out=our_out))
    return replace(state, ships=ships, result=Result((winner,), "So it ended."))


class Career(Play):
    """Ana has the scout Kestrel, at Larkhaven. Unless they are scripted, raiders roll 6 and never come."""

    def __init__(self, card="scout", debt="short", players=("Ana",), dice=None):
        self.dice, self.cards, self.state = dice or Script(), CARDS, None
        self.campaign = new_career(players, card, "Kestrel", debt, self.dice)
        self.start = self.party.now

    career = property(lambda self: self.party.career)
    crew = property(lambda self: list(self.party.characters.values()))

    def do(self, kind, role=ANA, **fields):
        written = mission_for(self.party, convert({"kind": kind, **fields}, Action, "action"), seed=1)
        super().do(kind, role, written, **fields)

    def refusal(self, kind, role=ANA, **fields):
        return super().refusal(kind, role, **fields)

    def finish(self, **how):
        self._keep(take_in(self.campaign, ended(self.state, **how), self.dice))

    def battle(self, **how):
        """The battle job in hand, or else the port's."""
        if not self.party.business.jobs:
            self.do("take-job", job=next(job.id for job in self.party.business.port.jobs if job.kind == "battle"))
        self.do("do-job", job=self.party.business.jobs[0].id)
        self.finish(**how)

    def suppose(self, **changes):
        self.campaign = replace(self.campaign, party=replace(self.party, **changes))

    def give(self, credits):
        line = replace(self.party.ledger[0], amount=self.party.ledger[0].amount + credits - self.party.credits)
        self.suppose(credits=credits, ledger=(line, *self.party.ledger[1:]))
