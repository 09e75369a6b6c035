"""From what a source says to the shipyard's specification, with each assumption that it takes."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from driftline.core.words import counted
from driftline.formats.reading import Unreadable
from driftline.formats.ships.survey import MOST_ALIKE, Mounted, Stated, Survey
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.terms import Mount
from driftline.shipyard.ledger import figure
from driftline.shipyard.specification import (
    FORM,
    LEAST_TONS,
    MOST_TONS,
    MOST_TURRET_ROWS,
    TURRET_FORM,
    Specification,
    Turret,
)
from driftline.shipyard.tables import Yard
from driftline.shipyard.weapons import read_weapon

_AROUND: tuple[Mount, ...] = ("top", "bottom", "left", "right")
_FLAGS = ("stealth", "scoops", "reinforced")
_WHOLE = ("tl", "jump", "armour", "computer", "staterooms", "low_berths", "crew")
# What is said when the source is silent on a key of the specification.
_UNSTATED = {
    "tl": "No tech level is given, so it is TL {spec.tl}.",
    "hull": "No hull configuration is given, so it is a standard one.",
    "g": "No acceleration is given, so it makes {spec.g:g}G.",
    "armour": "No armour is given, so it has none.",
    "computer": "No computer is given, so it has a model {spec.model}.",
    "sensors": "No sensors are given, so it has Standard ones.",
    "cargo": "No cargo capacity is given, so it is the space that the shipyard's parts would leave.",
    "price": "No price is given, so it is the shipyard's.",
    "crew": "No crew is given, so it has the shipyard's.",
}
# Cepheus Engine's figures: the tons that one letter of drive moves at a rating of 1, the best rating, a computer's
# rating for each model, and the tons of fuel that a ton of processors refines in a day.
_TONS_PER_LETTER, _BEST_RATING, _RATING_PER_MODEL, _REFINED_PER_TON = 200, 6, 5, 20
# No ship costs this many MCr a ton, so such a figure has lost its decimal point or its unit.
_DEAREST_TON = 50


def specification_of(yard: Yard, survey: Survey) -> Specification:
    """Adds to the survey's assumptions, and to what it leaves out."""
    return _Fitter(yard, survey).run()


class _Fitter:
    def __init__(self, yard: Yard, survey: Survey) -> None:
        self.yard, self.survey, self.unused = yard, survey, dict(survey.facts)
        self.chosen: dict[str, Any] = {}
        if (hull := self.unused.pop("tons", None)) is None:
            raise Unreadable("it gives no tonnage")
        if not LEAST_TONS <= float(hull.value) <= MOST_TONS:
            raise Unreadable(f"“{hull.words}” is not from {LEAST_TONS} to {MOST_TONS:,} tons")
        self.tons = round(float(hull.value))

    def run(self) -> Specification:
        survey = self.survey
        self._drives()
        self._equipment()
        for key in [key for key in self.unused if key in FORM]:
            self._choose(key, *self.unused.pop(key))
        self._fuel()
        turrets = self._turrets()
        spec = Specification(
            name=survey.name[: FORM["name"].longest].strip() or f"{self.tons:,}-ton ship",
            summary=survey.summary[: FORM["summary"].longest],
            tons=self.tons,
            imported=True,
            civilian=not turrets,
            turrets=turrets,
            **self.chosen,
        )
        survey.assumed += [words.format(spec=spec) for key, words in _UNSTATED.items() if key not in self.chosen]
        if "jump" not in self.chosen and self.tons >= self.yard.tables.jump.least_hull:
            survey.assumed.append("No jump drive is given, so it cannot jump.")
        if not survey.name:
            survey.assumed.append(f"No name is given, so it is called {spec.name}.")
        if spec.hangar:
            survey.assume(
                survey.facts["hangar"].words, f"is room for {figure(spec.hangar)} tons of craft, which are not aboard"
            )
        crew = "Being armed, it has a naval crew" if turrets else "Being unarmed, it has a civilian crew"
        survey.assumed.append(f"{crew}. Its plant is fusion{', and it flies by impulse drive' * bool(spec.g)}.")
        survey.left_out += [words for _, words in self.unused.values()]
        return spec

    def _choose(self, key: str, value: float | str, words: str) -> None:
        if isinstance(value, str) or key in _FLAGS:
            self.chosen[key] = bool(value) if key in _FLAGS else value
            return
        most = self.tons if key in ("cargo", "hangar") else FORM[key].most
        within = max(FORM[key].least or 0, min(value, math.inf if most is None else most))
        self.chosen[key] = round(within) if key in _WHOLE else round(within, 3)
        if within != value:
            self.survey.assume(words, f"is out of range, so “{FORM[key].label}” is {figure(within)}")

    def _take(self, fact: str) -> tuple[float, str]:
        value, words = self.unused.pop(fact, Stated(0, ""))
        return float(value), words

    def _drives(self) -> None:
        """The stated performance is trusted over a drive's letter."""
        for key, name in (("jump", "Jump-{}"), ("g", "{}G")):
            if key not in self.unused and f"{key}_letter" in self.unused:
                size, words = self._take(f"{key}_letter")
                rating = max(1, min(_BEST_RATING, int(round(size * _TONS_PER_LETTER / self.tons, 6))))
                self.unused[key] = Stated(rating, words)
                self.survey.assume(words, f"has no stated performance. In this hull it is about {name.format(rating)}")

    def _equipment(self) -> None:
        if "computer" not in self.unused and "computer_rating" in self.unused:
            rating, words = self._take("computer_rating")
            self._choose("computer", max(1, rating // _RATING_PER_MODEL), words)
            self.survey.assume(words, f"is taken as a model {self.chosen['computer']}")
        if "price" not in self.unused and "credits" in self.unused:
            credits, words = self._take("credits")
            self._choose("price", credits / 10**6, words)
        if (price := self.unused.get("price")) and float(price.value) > _DEAREST_TON * self.tons:
            self.survey.assume(
                price.words, f"is read as MCr {figure(float(price.value))}, which is very dear: check it"
            )

    def _fuel(self) -> None:
        jump, per_parsec = self.chosen.get("jump", 0), self.yard.rules.jump.fuel_per_parsec
        (daily, rate), (machines, machinery) = self._take("purified"), self._take("processors")
        if machines and not daily:
            daily = machines * _REFINED_PER_TON
            self.survey.assume(machinery, f"is taken to refine {figure(daily)} tons a day")
        if daily:
            self._choose("purifier", 24 * self.tons / 100 / daily, rate or machinery)
        if not jump:
            return
        (parsecs, stated), (tons, tank) = self._take("parsecs"), self._take("fuel")
        if not parsecs:
            held = int(round(100 * tons / self.tons / per_parsec, 6)) if per_parsec else 0
            parsecs = max(jump, held)
            if held >= jump:
                self.survey.assume(tank, f"is taken as fuel for {counted(held, 'parsec')}")
            elif tank:
                self.survey.assume(tank, "is too little for a full jump, so it is given enough for one")
            else:
                self.survey.assumed.append("No fuel is given, so it has enough for one full jump.")
        elif tank:
            self.survey.assume(tank, f"counts only for its {counted(parsecs, 'parsec')}: a plant's fuel is built in")
        if parsecs != jump:
            self._choose("hydrogen", parsecs * per_parsec, stated or tank)

    def _turrets(self) -> tuple[Turret, ...]:
        mounted = self._with_warheads()
        rounds = {kind: self._rounds(kind) for kind in ("missiles", "canisters")}
        turrets: Counter[Turret] = Counter()
        for mount, count, weapons in self._placed():
            kinds = [self._fires(word) for word in weapons]
            missiles, canisters = (each if kind in kinds else None for kind, each in rounds.items())
            turrets[Turret(mount=mount, weapons=weapons, magazine=missiles, canisters=canisters)] += count
        if len(turrets) > MOST_TURRET_ROWS:
            raise Unreadable(f"it has more than {MOST_TURRET_ROWS} kinds of turret")

        for words in dict.fromkeys(each.words for each in mounted):
            arms = Counter[str]()
            for each in (each for each in mounted if each.words == words):
                arms.update({word: each.many * held for word, held in Counter(each.weapons).items()})
            listed = " and ".join(f"{many:,} × {read_weapon(self.yard, word).name}" for word, many in arms.items())
            self.survey.assume(words, f"is taken as {listed}")
        if any(not each.fixed for each in mounted):
            self.survey.assumed.append("Its turrets are placed in turn on the top, bottom, left and right.")
        return tuple(replace(turret, count=min(MOST_ALIKE, count)) for turret, count in turrets.items())

    def _with_warheads(self) -> list[Mounted]:
        """A launcher fires one kind of missile, so nuclear ones are left out of a ship that has others too."""
        survey = self.survey
        if "nuclear" in self.unused and "missiles" not in self.unused:
            self.unused["missiles"] = self.unused.pop("nuclear")

            def armed(word: str) -> str:
                return f"nuclear {word.removeprefix('nuclear ')}" if self._fires(word) == "missiles" else word

            survey.mounted = [each._replace(weapons=tuple(map(armed, each.weapons))) for each in survey.mounted]
        return survey.mounted

    def _placed(self) -> Iterator[tuple[Mount, int, tuple[str, ...]]]:
        placed = 0
        for count, weapons, fixed, _ in self.survey.mounted:
            if fixed:
                yield "fixed", count, weapons
                continue
            for step in range(min(count, len(_AROUND))):
                yield _AROUND[(placed + step) % len(_AROUND)], len(range(step, count, len(_AROUND))), weapons
            placed += count
        for screen in [kind for kind, traits in TRAITS.items() if not (traits.attacks or traits.rounds)]:
            if screens := round(self._take(screen)[0]):
                yield "top", screens, (screen,)

    def _fires(self, word: str) -> str | None:
        return TRAITS[read_weapon(self.yard, word).kind].rounds

    def _rounds(self, kind: str) -> int | None:
        """For each launcher."""
        launchers = sum(each.many for each in self.survey.mounted for word in each.weapons if self._fires(word) == kind)
        if not launchers:
            return None
        most = TURRET_FORM["magazine"].most or 0
        if kind == "missiles" and "magazine" in self.unused:
            held, words = self._take("magazine")
            self.survey.assume(words, f"is taken as {int(min(held, most)):,} in each launcher")
            return int(min(held, most))
        if kind not in self.unused:
            self.survey.assumed.append(f"No {kind} are counted, so each launcher has the usual magazine.")
            return None
        total, words = self._take(kind)
        each = int(min(total // launchers or math.ceil(total / launchers), most))
        self.survey.assume(words, f"is shared out, {each:,} to each of {counted(launchers, 'launcher')}")
        return each
