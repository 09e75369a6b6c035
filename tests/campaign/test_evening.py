"""The ready evening, beat by beat."""

import pytest
from msgspec import json

from driftline.campaign.recap import recap
from driftline.catalog.evening import ready_evening
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, BEN, CARDS, Play, Script

# Who must not be named to the players before which beat.
UNMET = {"Wren Marrable": 2, "Lucan": 3, "Prior Engagement": 3, "Mrs Thole": 4}


class Evening(Play):
    def __init__(self, players=("Ana", "Ben")):
        self.dice, self.cards, self.state = Script(), CARDS, None
        self.campaign = ready_evening(players, self.dice, cards=CARDS)

    adventure = property(lambda self: self.screen.adventure)
    at = property(lambda self: (self.adventure.bookmark.beat, self.adventure.bookmark.played))

    def play(self):
        self.do("play-beat", beat=self.at[0])
        self.check_secrecy()

    def turn(self):
        before = self.party
        self.do("leave-beat", beat=self.at[0])
        assert self.party == before

    def check_secrecy(self):
        shown = f"{json.encode(self.party).decode()}{recap(self.party)}{draw(self.party, ANA, None, 100, None)}"
        beats = self.adventure.beats
        notes = [text for beat in beats for text in (beat.truth, beat.otherwise, beat.afterwards, beat.button)]
        later = [text for beat in beats[self.at[0] + 1 :] for text in (beat.title, beat.aloud)]
        names = [name for name, first in UNMET.items() if self.at[0] < first]
        assert [text for text in (*notes, *later, *names) if text[:40] in shown] == []


@pytest.fixture
def evening():
    return Evening()


def test_the_evening_has_a_trade_a_roll_an_ambush_and_a_boarding_and_goes_on_as_a_campaign(evening):
    evening.check_secrecy()
    evening.play()
    evening.do("buy", BEN, good="brandy", tons=10)
    assert evening.party.credits == 5000
    evening.turn()

    evening.play()
    (call,) = evening.party.calls
    for role, name in ((ANA, "Juno Marsh"), (BEN, "Bram Okoro")):
        evening.do("throw", role, call=call, character=evening[name].id)
        evening.do("pay", role, call=call, character=evening[name].id)
    assert evening.party.credits == 4000
    evening.turn()

    evening.play()
    assert (evening.party.place.planet, evening.party.place.out) == ("Tollgate", True)
    evening.turn()

    evening.play()
    assert evening.game.view(evening.state, "A").tracks == {}
    assert "A scene is being played" in evening.refusal("leave-beat", beat=3)
    evening.command("end")
    evening.close()
    evening.turn()

    evening.play()
    sides = [person.side for person in evening.state.scene.people.values()]
    assert (sides.count("The party"), sides.count("Opposition")) == (4, 3)
    evening.order("referee", "begin")
    evening.command("end")
    evening.order("referee", "finish")
    evening.close()
    evening.turn()

    evening.play()
    assert (evening.party.credits, evening.party.business.jobs) == (24_000, ())
    evening.do("sell", ANA, good="brandy", tons=10)
    assert evening.party.credits == 168_000
    evening.turn()
    assert "adventure" not in draw(evening.party, "referee", None, 1, evening.screen)
    evening.do("refuel", method="port")
    evening.do("jump", world="Larkhaven")
    assert evening.party.place.planet == "Larkhaven"


@pytest.mark.parametrize("beat", range(6))
def test_any_beat_plays_though_all_before_it_were_skipped(evening, beat):
    for _ in range(beat):
        evening.turn()
    evening.play()
    assert evening.at == (beat, True)
    assert [one.aloud in evening.told for one in evening.adventure.beats] == [each == beat for each in range(6)]


def test_a_beat_is_played_once_and_only_by_the_referee(evening):
    for kind in ("play-beat", "leave-beat"):
        assert evening.refusal(kind, ANA, beat=0) == "Only the referee may do that."
        assert "not at that beat" in evening.refusal(kind, beat=1)
    evening.play()
    assert "played already" in evening.refusal("play-beat", beat=0)
    evening.turn()
    assert "not at that beat" in evening.refusal("leave-beat", beat=0)
    assert "no written adventure" in Play().refusal("play-beat", beat=0)


def test_take_back_keeps_the_beat_in_step(evening):
    assert "nothing to take back" in evening.refusal("undo")
    start = evening.party
    evening.play()
    evening.do("buy", ANA, good="brandy", tons=1)
    evening.turn()
    evening.turn()
    evening.play()
    evening.do("undo")
    assert (evening.at, evening.party.now, "Wren" in evening.told) == ((2, False), start.now, False)
    unturned = evening.party
    for at in ((1, False), (0, True)):
        evening.do("undo")
        assert (evening.at, evening.party) == (at, unturned)
    for at in ((0, True), (0, False)):
        evening.do("undo")
        assert evening.at == at
    assert (evening.party.business, evening.party.ships) == (start.business, start.ships)


def test_a_beat_that_cannot_be_done_says_why_and_stays_open(evening):
    evening.do("jump", world="Tollgate", wait=False)
    evening.do("advance", until="stage")
    assert "needs a starport" in evening.refusal("play-beat", beat=0)
    assert evening.at == (0, False)


@pytest.mark.parametrize("count", [0, 1, 5])
def test_each_player_has_one_of_the_crew_while_they_last(count):
    party = Evening([f"Friend {number}" for number in range(count)]).party
    assert [one.player for one in party.characters.values()] == [*party.players, "", "", "", ""][:4]
