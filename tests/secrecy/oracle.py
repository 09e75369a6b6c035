"""What each side may know, worked out slowly from the true record as plain JSON. It imports nothing of Driftline's.

It keeps its own map, and decides for itself what each scan can hear and when a track starts and ends. From the referee
it takes only what ships did, the dice that were rolled, and the numbers in the tables.
"""

import math
from collections import Counter, defaultdict

NOSES = {
    "n": (0, 1),
    "ne": (1, 1),
    "e": (1, 0),
    "se": (1, -1),
    "s": (0, -1),
    "sw": (-1, -1),
    "w": (-1, 0),
    "nw": (-1, 1),
}
WIDTHS = {"square": 1, "3x3-squares": 3, "box": 5, "3x3-boxes": 15, "5x5-boxes": 25}


def span(a, b=(0, 0)):
    short, long = sorted([abs(a[0] - b[0]), abs(a[1] - b[1])])
    return long + short // 2


def squares_of(scan):
    centre = scan["at"] if "box" not in scan["area"] else [5 * round(value / 5) for value in scan["at"]]
    half = WIDTHS[scan["area"]] // 2
    return [[centre[0] + dx, centre[1] + dy] for dx in range(-half, half + 1) for dy in range(-half, half + 1)]


def is_astern(course, square):
    (x, y), (dx, dy) = course["at"], NOSES[course["facing"]]
    return course["thrusting"] and square in ([x - dx * steps, y - dy * steps] for steps in range(1, 200))


def is_over_the_horizon(course, square):
    north = square[1] - course["at"][1]
    return (course["landed"] == "sunside" and north < 0) or (course["landed"] == "darkside" and north > 0)


def is_behind(body, a, b):
    start, end, centre = (complex(*square) for square in (a, b, body["at"]))
    if start == end:
        return False
    # In this frame the line runs from 0 to 1 along the real axis.
    seen = (centre - start) / (end - start)
    return 1e-9 < seen.real < 1 - 1e-9 and abs(seen.imag * (end - start)) < body["shadow"] / 2 - 1e-9


def looks(thing):
    """Item 3 of the contract."""
    if "missile" in thing:
        return thing["missile"], len(thing["weapons"]), thing["course"]
    return thing["design"], thing["course"], thing["stance"], thing["record"]["out"] == "surrendered", thing["sells"]


class Oracle:
    """`facts[side]` lists all that a side may know beyond its own briefing, orders and dice."""

    def __init__(self, rules, space, ships, in_sight, scenario):
        self.rules, self.space, self.scenario = rules, space, scenario
        # The messages that each side should have heard, and the squares of the jumps that it should have felt.
        self.messages, self.jumps = defaultdict(list), defaultdict(list)
        # Each side's prizes landed and dockings, and the names of the ships that it has watched leave play.
        self.scores, self._saw_go = defaultdict(lambda: (0, 0)), defaultdict(set)
        self._landed, self._dockings = set(), Counter()
        self.things = {ship["id"]: ship for ship in ships if not ship["record"]["gone"]}
        self._hangared = {ship["id"]: ship for ship in ships if ship["record"]["gone"]}
        self.sides = list(dict.fromkeys(ship["side"] for ship in ships))
        self.facts = defaultdict(list)
        self.tracks = {side: [] for side in self.sides}
        # What each of a side's scans should have reported: (indication, contacts, new tracks).
        self.answers = defaultdict(list)
        self._shown = {}
        self._coming = {side: {name for name in in_sight if name[0] != side} for side in self.sides}
        self._runs = {side: Counter() for side in self.sides}
        self._contacted = {side: set() for side in self.sides}
        self._radars, self._turn, self._moved = [], 0, False

    def take(self, events):
        for event in events:
            if handler := getattr(self, "_on_" + event["kind"].replace("-", "_"), None):
                handler(event)
            self._show()

    def _show(self):
        tracked = {name for tracks in self.tracks.values() for name in tracks}
        for side in self.sides:
            watched = sorted(name for name in tracked if self.things[name]["side"] == side)
            now = repr(([looks(self.things[name]) for name in self.tracks[side]], watched))
            if now != self._shown.get(side):
                self._shown[side] = now
                self.facts[side].append(now)

    def _sees(self, viewer, target):
        return not (
            span(viewer["at"], target["at"]) > self.rules["sensors"]["range"]
            or is_astern(viewer, target["at"])
            or is_over_the_horizon(viewer, target["at"])
            or is_over_the_horizon(target, viewer["at"])
            or any(is_behind(body, viewer["at"], target["at"]) for body in self.space["bodies"])
        )

    def _signature(self, thing, sensor):
        """Section 5's table. Minus infinity where nothing applies."""
        (x, y), never = thing["course"]["at"], -math.inf
        shaded = any(y < it["at"][1] and abs(x - it["at"][0]) <= it["shadow"] // 2 for it in self.space["bodies"])
        sun = 0 if shaded or thing["course"]["landed"] == "darkside" else self.space["sun"]
        if "missile" in thing:
            size, drive, thrust = self.rules["missiles"][thing["missile"]]["size"], "fission", thing["thrust"]
            stealth, sleek, plant, floating = Counter(), True, None, False
        else:
            design = thing["design"]
            size, drive, thrust = design["size"], design["drive"]["kind"], span(thing["leg"]["thrust"])
            thrust += span(thing["leg"]["second_thrust"])
            stealth, sleek = design["stealth"], design["hull"] in ("streamlined", "airframe")
            plant, floating = design["plant"] if thing["stance"]["power"] else None, thing["leg"]["floating"]
        push = (thrust >= 3) + (thrust >= 10)
        flame = size + {"fission": 6, "fusion": 8}.get(drive, never) + push if thrust else never
        power = size + plant["signature"] if plant else never
        gravitic = floating or (thrust and drive in ("grav", "impulse"))
        return {
            "visual": max(size - 6 + sun - stealth["hull"], flame),
            "ir": max(size - 6 + max(0, sun - 6) - stealth["hull"], power - stealth["hull"], flame),
            "radar": size - stealth["hull"] + (0 if sleek else 2),
            "neutrino": max(power - stealth["neutrino"] if plant and plant["kind"] != "other" else never, flame),
            "mass": max(
                size - stealth["mass"] - (0 if plant else 6),
                size + 6 + (push if drive == "impulse" else 0) if gravitic else never,
            ),
        }[sensor]

    def _in_debris(self, thing):
        return any(thing["course"]["at"] in debris["squares"] for debris in self.space["debris"])

    def _on_scanned(self, event):
        sweep = event["sweep"]
        scan, strength = sweep["scan"], sum(modifier["value"] for modifier in sweep["strength"])
        scanner, area = self.things[scan["ship"]], squares_of(scan)
        side, indication, contacts, locks = scanner["side"], False, [], 0
        needed = self.rules["sensors"]["track_from"].get(sweep["sense"]["outcome"]) if sweep["sense"] else None
        for name, thing in self.things.items():
            if thing["side"] == side or name in self.tracks[side] or thing["course"]["at"] not in area:
                continue
            signal = self._signature(thing, scan["sensor"]) + strength
            # A scanner's own debris is already in the strength, and debris counts once.
            if self._in_debris(thing) and not self._in_debris(scanner):
                signal += self.rules["places"]["debris_signal"]
            if signal < 0 or not self._sees(scanner["course"], thing["course"]):
                continue
            if scan["sensor"] == "radar" or (needed is not None and signal >= needed - min(3, self._runs[side][name])):
                self._coming[side].add(name)
                locks += 1
            elif needed is None:
                indication = True
            else:
                self._contacted[side].add(name)
                contacts.append((*thing["course"]["at"], signal))
        if locks and scan["sensor"] == "radar":
            self._radars.append(scanner)
        self.answers[side].append((indication, sorted(contacts), locks))
        self.facts[side].append(self.answers[side][-1])

    def _start_tracks(self):
        for side, tracks in self.tracks.items():
            wanted = {*tracks, *self._coming[side]}
            new = [it for name, it in self.things.items() if {name, it.get("ship")} & wanted and name not in tracks]
            tracks += [thing["id"] for thing in sorted(new, key=lambda thing: repr(looks(thing)))]
            self._coming[side] = set()

    def _end_scans(self):
        self._start_tracks()
        for side, tracks in self.tracks.items():
            heard = [radar for radar in self._radars if radar["side"] != side]
            self.facts[side] += sorted(("radar", radar["course"]["at"]) for radar in heard)
            contacted = self._contacted[side] | {radar["id"] for radar in heard}
            self._runs[side] = Counter({name: self._runs[side][name] + 1 for name in contacted})
            self._contacted[side] = set()
            eyes = [
                ship["course"]
                for ship in self.things.values()
                if ship["side"] == side and "design" in ship and not ship["record"]["out"]
                if not ship["record"]["uncontrolled"]
                if ship["damage"]["crew"] not in ("critical", "destroyed")
            ]
            seen = {name for name in tracks if any(self._sees(eye, self.things[name]["course"]) for eye in eyes)}
            tracks[:] = [name for name in tracks if {name, self.things[name].get("ship")} & seen]
        self._radars, self._moved = [], False

    def _on_turn_began(self, event):
        if self._moved:
            self._end_scans()
        self._turn = event["turn"]
        for body in self.space["bodies"]:
            body["at"] = [at + step for at, step in zip(body["at"], body["vector"], strict=True)]
        self._start_tracks()

    def _on_ranked(self, event):
        # Where it matters, initiative is worked out before the moves, and again just after the scans.
        if self._moved:
            self._end_scans()
        for side in self.sides:
            if len(order := [known for name in event["order"] if (known := self._as_known(side, name))]) > 1:
                self.facts[side].append(order)

    def _as_known(self, side, name):
        if name in self.tracks[side]:
            return f"track {self.tracks[side].index(name)}"
        return name if name in self.things and self.things[name]["side"] == side else None

    def _on_ship_changed(self, event):
        change = dict(event["change"])
        self._moved |= "course" in change and change["course"]["turn"] == self._turn > 0
        if (name := change.pop("ship")) in self.things:
            self.things[name] |= change
            if self.things[name]["record"]["gone"] == "aboard":
                self._hangared[name] = self.things[name]
                self._remove(name, "recovered")
        elif name in self._hangared:
            self._hangared[name] |= change
            if not self._hangared[name]["record"]["gone"]:
                self.things[name] = self._hangared.pop(name)

    def _on_volley_changed(self, event):
        volley = event["volley"]
        self.things[volley["id"]] = volley
        for tracks in self.tracks.values():
            if volley["ship"] in tracks and volley["id"] not in tracks:
                tracks.append(volley["id"])

    def _remove(self, name, how):
        called = self.things.pop(name).get("name")
        for side, tracks in self.tracks.items():
            if name in tracks:
                self._saw_go[side].add(called)
                tracks.remove(name)
                self.facts[side].append(how)

    def _on_volley_ended(self, event):
        self._remove(event["volley"]["id"], "spent")

    def _on_departed(self, event):
        self._remove(event["ship"], "left" if event["how"] in ("escaped", "adrift") else event["how"])

    def _on_aboard(self, event):
        report = event["report"]
        if report["kind"] in ("docking", "handed-over"):
            self.facts[report["ship"][0]].append(report)
            self._dockings[report["ship"][0]] += report.get("outcome") == "docked"

    def _on_attacked(self, event):
        attacker, defender, working = event["attacker"][0], event["target"][0], event["working"]
        kind, by = event["weapon_kind"], self._as_known(defender, event["volley"] or event["attacker"])
        shown = (working["dice"], event["pen"], event["dam"]) if event["attacker"] in self.tracks[defender] else ()
        self.facts[defender].append((event["target"], kind, event["nuclear"], working["outcome"], by, *shown))
        if kind in ("laser", "particle", "gun", "ram"):
            self._coming[defender].add(event["attacker"])
        for side in set(self.sides) - {attacker, defender}:
            if not event["volley"] and event["attacker"] in self.tracks[side]:
                self.facts[side].append((self._as_known(side, event["attacker"]), "attacks"))

    def _on_defended(self, event):
        self.facts[event["strike"]["attacker"][0]].append(("lowered", event["hit"]))

    def _on_struck(self, event):
        strike = event["strike"]
        defender, result = strike["target"][0], (event["part"], event["level"])
        self.facts[strike["attacker"][0]].append(result)
        shown = event["workings"] if strike["attacker"] in self.tracks[defender] else ()
        self.facts[defender].append((*result, event["passed_on"], shown))

    def _on_message_sent(self, event):
        written = [it for trigger in self.scenario["triggers"] for it in trigger["messages"]]
        for side in next(it["to"] for it in written if it["text"] == event["text"]) or self.sides:
            self.messages[side].append(event["text"])
            self.facts[side].append(event["text"])

    def _on_goals_set(self, event):
        self.facts[event["side"]].append("new goals")

    def _on_arrived(self, event):
        ship = event["ship"]
        self.things[ship["id"]] = ship
        self.facts[ship["side"]].append(ship)
        entries = [it for trigger in self.scenario["triggers"] for it in trigger["ships"]]
        if any(it["tracked"] and it["name"] == ship["name"] for it in entries):
            for side in set(self.sides) - {ship["side"]}:
                self._coming[side].add(ship["id"])

    def _on_jumped_in(self, event):
        for side in self.sides:
            feels = any(
                ship["design"]["sensors"]["mass"] is not None and not ship["record"]["out"]
                for ship in self.things.values()
                if ship["side"] == side and "design" in ship
                if {ship["damage"]["core"], ship["damage"]["crew"]}.isdisjoint({"critical", "destroyed"})
            )
            others = [self.things[name] for name in event["ships"] if feels and self.things[name]["side"] != side]
            self.jumps[side] += sorted(ship["course"]["at"] for ship in others)
            self.facts[side] += sorted(("jump", ship["course"]["at"]) for ship in others)

    def _on_progressed(self, event):
        """Not if it has passed a step that rests on the fate of a ship which the side has not been watching."""
        side, report = event["side"], event["report"]
        goals = self.scenario["sides"][side]["goals"]
        watched = self._saw_go[side] | {self.things[name].get("name") for name in self.tracks[side]}
        steps = goals[report["goal"]]["steps"] if report["goal"] < len(goals) else []
        passed = steps[report["made"]["step"] - len(report["done"]) : report["made"]["step"]]
        if all(step["ship"] in watched for step in passed if step["kind"] == "put-out"):
            self.facts[side].append(report)

    def _on_scored(self, event):
        """A side knows of its own prizes that are down in one piece, and counts no more dockings than it has made."""
        side, entries = event["side"], self.scenario["sides"][event["side"]]["ships"]
        prizes = [self.things.get(f"{side}{number}") for number, entry in enumerate(entries, 1) if entry["prize"]]
        self._landed |= {it["id"] for it in prizes if it and it["course"]["landed"] and not it["record"]["crashed"]}
        score = sum(name[0] == side for name in self._landed), min(event["report"]["boarded"], self._dockings[side])
        if score != self.scores[side]:
            self.scores[side] = score
            self.facts[side].append(score)

    def _on_ended(self, _):
        for side in self.sides:
            self.facts[side].append(repr(self.things))
