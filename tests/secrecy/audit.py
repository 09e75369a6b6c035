"""Playing games beside the oracle, and failing with `Leak` when a side is sent more than it may know."""

from collections import Counter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import DriftlineError
from driftline.core.jsonable import to_json, to_plain
from driftline.intercept.messages import orders, reports
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.deployment import muster
from driftline.intercept.rules.layout import lay_out
from driftline.intercept.rules.sensors import Scan
from tests.intercept.chaos import random_order, random_standing
from tests.secrecy.oracle import Oracle
from tests.secrecy.twins import MARKER


class Leak(AssertionError):
    pass


def same(one, other, what):
    if one != other:
        at = next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))
        begin = max(0, at - 150) if isinstance(one, bytes | str) else at
        raise Leak(f"{what}:\n{one[begin : at + 150]}\n{other[begin : at + 150]}")


def unmarked(sent, seed):
    secret = secret_from_seed(seed)
    for marker in (MARKER.encode(), secret.hex().encode(), to_json(secret).strip(b'"'), secret):
        if marker.lower() in sent.lower():
            raise Leak(f"{marker!r} was sent")
    return sent


def setup_of(text):
    library = Library()
    return library.setup(library.add_scenario(text, "twin.toml"))


class Game:
    """A game and its oracle. `played` lists every order and command as (seat, message)."""

    def __init__(self, setup, seed):
        self.dice, self.played = KeyedDice(secret_from_seed(seed)), []
        self.feeds = {side: [] for side in setup.scenario.sides}
        space = lay_out(setup)
        berths = muster(setup, space).values()
        in_sight = [berth.ship.id for berth in berths if berth.entry.tracked]
        self.oracle = Oracle(
            *to_plain([setup.rules, space, [berth.ship for berth in berths]]), in_sight, to_plain(setup.scenario)
        )
        self._take(INTERCEPT.start(setup, self.dice))

    def step(self, seat, message, state=None):
        method = INTERCEPT.command if isinstance(message, orders.Command) else INTERCEPT.apply
        return method(state or self.state, seat, message, self.dice)

    def send(self, seat, message):
        self._take(self.step(seat, message))
        self.played.append((seat, message))

    def answer(self, seat, message, state=None):
        """A refusal's words, or None for a message that would be taken."""
        try:
            self.step(seat, message, state)
        except DriftlineError as refusal:
            return f"{type(refusal).__name__}: {refusal}"
        return None

    def _take(self, step):
        self.state = step.state
        self.oracle.take(to_plain(step.events))
        for seat, told in step.reports.items():
            if not told:
                raise Leak(f"{seat} was woken with nothing to hear")
            self.feeds[seat] += told

    def audit(self, seat):
        """Its scans and tracks are just what the oracle says."""
        view, oracle = self.state.views[seat], self.oracle
        sweeps = [report.sweep for report in self.feeds[seat] if isinstance(report, reports.Scanned)]
        answers = [(it.indication, sorted((*c.at, c.signal) for c in it.contacts), it.locks) for it in sweeps]
        same(answers, oracle.answers[seat], f"the answers to {seat}'s scans")
        same([letter.text for letter in view.letters], oracle.messages[seat], f"{seat}'s messages")
        felt = [list(report.at) for report in self.feeds[seat] if isinstance(report, reports.JumpFelt)]
        same(felt, oracle.jumps[seat], f"the jumps that {seat} felt")
        same((view.delivered, view.boarded), oracle.scores[seat], f"{seat}'s score")
        # The oracle starts the tracks on beams' firers only when the next turn begins.
        if view.prompt.kind in ("move", "scan", "attack"):
            tracks = [track.course for track in (*view.tracks.values(), *view.volley_tracks.values())]
            allowed = [oracle.things[name]["course"] for name in oracle.tracks[seat]]
            same(sorted(map(repr, to_plain(tracks))), sorted(map(repr, allowed)), f"{seat}'s tracks")

    def hidden_from(self, seat):
        known = self.oracle.tracks[seat]
        things = (*self.state.ships.values(), *self.state.volleys.values())
        return [thing for thing in things if thing.side != seat and thing.id not in known]


def probes(view, things):
    """Orders that are aimed at ships and volleys, by their true ids, their names and their squares."""
    own, kind = next(iter(view.ships)), view.prompt.kind
    for thing in things:
        for name in (thing.id, thing.id.lower() + "x", f"T-{len(view.tracks) + 7}"):
            yield orders.SetStanding(jump=(name,))
            yield orders.SetStanding(hand_over=(name,))
            yield orders.Override(target=name, key="name", value="x")
            if kind == "move":
                yield orders.Move(dock=name)
                yield orders.Move(launch=(name,))
            elif kind == "scan":
                yield orders.Scans(scans=(Scan(name, "visual", "box", (0, 0)),))
            elif kind == "attack":
                yield orders.Fire(attacks=(orders.Attack(target=name, weapons=(0,)),))
                yield orders.Fire(attacks=(orders.Attack(target="T-1", volley=name),))
                yield orders.Fire(attacks=(orders.Attack(target=name, ram=True),))
            elif kind == "missiles":
                yield orders.Missiles(launch=(orders.Launch(ship=own, weapons=(4,), home=name),))
                yield orders.Missiles(steer=(orders.Steer(volley=name, thrust=(0, 0)),))
        (x, y), ship = thing.course.at, view.ships[own].course
        if kind == "move":
            yield orders.Move(thrust=(x - ship.at[0] - ship.vector[0], y - ship.at[1] - ship.vector[1]))
        elif kind == "scan":
            yield orders.Scans(scans=(Scan(own, "radar", "square", (x, y)),))
        elif kind == "place":
            yield orders.Place(at=(x, y))


def choose(pair, game, seat, seed):
    """Luck is drawn for each ship and turn, so a ship acts alike in both twins whatever else is on the map."""
    view = game.state.views[seat]
    prompt = view.prompt
    if (fixed := pair.routine.get(seat, {}).get(prompt.kind)) is not None:
        return fixed
    if seat != "A" and seat in pair.routine:
        return prompt.default
    if prompt.kind == "scan" and MARKER in view.ships[f"{seat}1"].design.name:
        return orders.Scans()
    luck = Random(
        f"{seed}/{seat}/{view.turn}/{prompt.kind}/{getattr(prompt, 'ship', '')}/{prompt.number * (seat == 'A')}"
    )
    if seat == "A" and "A" not in pair.routine and luck.random() < 0.05:
        standing = replace(random_standing(luck), repeat=False)
        if standing.applied_to(view.standing) != view.standing:
            return standing
    return random_order(view, luck)


class Moment(NamedTuple):
    """A prompt of A's at which the twins were alike: how far each had been played, and the probes that were refused."""

    played: tuple[int, int]
    refused: list


class Comparison(NamedTuple):
    games: list[Game]
    moments: list[Moment]
    turns: int
    # The reports that were compared, by kind.
    kinds: Counter


def compare(pair, seed):
    """Play both twins for as long as the oracle says that A may know no difference."""
    games = [Game(setup_of(text), seed) for text in pair.scenarios()]
    moments, turns, heard = [], 0, 0
    while True:
        for game in games:
            while others := [seat for seat in game.state.queues if seat != "A"]:
                game.send(others[0], choose(pair, game, others[0], seed))
        if any(game.state.result for game in games):
            break
        for game in games:
            game.audit("A")
        one, other = games
        if one.oracle.facts["A"] != other.oracle.facts["A"]:
            break
        same(*(unmarked(to_json(game.feeds["A"][heard:]), seed) for game in games), "A's reports")
        same(*(unmarked(to_json(game.state.views["A"]), seed) for game in games), "A's view")
        view = one.state.views["A"]
        aimed = list(dict.fromkeys(probes(view, [*one.hidden_from("A"), *other.hidden_from("A")])))
        answers = [[game.answer("A", probe) for probe in aimed] for game in games]
        same(*answers, "the answers to orders aimed at hidden ships")
        unmarked(to_json(answers), seed)
        refused = [probe for probe, answer in zip(aimed, answers[0], strict=True) if answer]
        moments.append(Moment((len(one.played), len(other.played)), refused))
        turns, heard, order = view.turn - 1, len(one.feeds["A"]), choose(pair, one, "A", seed)
        for game in games:
            game.send("A", order)
    return Comparison(games, moments, turns, Counter(report.kind for report in games[0].feeds["A"][:heard]))
