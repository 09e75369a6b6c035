"""What a source says of one ship, before the shipyard has any say."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice, product
from typing import NamedTuple

from driftline.formats.ships.phrases import ARMS, BAYS, COUNTED, CRAFT, IDLE, PHRASES, TONS, TURRETS, WIDTHS, Arm
from driftline.formats.ships.wording import Sentence, number, pattern

MOST_ALIKE = 100_000

_ARM = f"(?>{'|'.join(arm.words for arm in ARMS)})"
_HOLDER = rf"({'|'.join(TURRETS + BAYS)})s?"
_STYLE = rf"( ({'|'.join(WIDTHS)}|fixed( mount)?|pop up|light|heavy|small|medium|large|spinal|\d+ {TONS}))*"
_SOME = rf"(@( x)? )?{_ARM}( (x|×) #)?"
_ONE = rf"{_SOME}(?! ({_HOLDER}|screen))"
_LINK = r"(,? each)?( (armed|equipped|fitted|loaded))? (with|mounting|holding|containing|carrying|housing|of|[(:,])?"
# "two triple turrets armed with missiles", "a particle beam bay", "a double turret (a pulse laser and a sandcaster)".
_HELD = rf"@( x)?{_STYLE}( {_ARM})?{_STYLE} {_HOLDER}({_LINK} {_ONE}( (,? and|[,/+&]) {_ONE}){{0,5}}( each\b|\))?)?"
_LOOSE = rf"@( x)?{_STYLE} {_ARM}(?! screen)"
_ARMING = "armed|armament|weapon|install|mount|fitted|equipped|hard point"
_HANGARS = "@ (small craft )?(hang[ae]r|docking (bay|space|clamp))s?"
_HOLDING = "(holding|holds?|carrying|carries|containing|housing|for|with)"
_CRAFT = rf"((each|@) )??(,? {_HOLDING} )?(@ )?(# {TONS} )?({'|'.join(CRAFT)})\b(?! pilot)"


class Stated(NamedTuple):
    value: float | str
    words: str


class Mounted(NamedTuple):
    """So `many` turrets or bays alike, each with `weapons` in the shipyard's words."""

    many: int
    weapons: tuple[str, ...]
    fixed: bool
    words: str


@dataclass
class Survey:
    line: int
    name: str = ""
    summary: str = ""
    facts: dict[str, Stated] = field(default_factory=dict)
    mounted: list[Mounted] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def state(self, fact: str, value: float | str, words: str) -> None:
        """The first word on a fact stands."""
        self.facts.setdefault(fact, Stated(value, words))

    def add(self, fact: str, amount: float, words: str) -> None:
        before = self.facts.get(fact)
        self.facts[fact] = (
            Stated(float(before.value) + amount, f"{before.words}, {words}") if before else Stated(amount, words)
        )

    def assume(self, words: str, what: str) -> None:
        self.assumed.append(f"“{words}” {what}.")

    def read_facts(self, sentences: Sequence[Sentence]) -> None:
        for phrase in PHRASES:
            for sentence in sentences:
                if phrase.fact in self.facts:
                    break
                for found in islice(sentence.find(phrase.words), None if phrase.fact in COUNTED else 1):
                    words, amount = sentence.read(found), math.prod(map(number, filter(None, found.groups())))
                    if phrase.fact in COUNTED:
                        self.add(phrase.fact, amount, words)
                    else:
                        self.state(phrase.fact, amount if phrase.value is None else phrase.value, words)
                    if phrase.note:
                        self.assume(words, phrase.note)
        for words, sentence in product(IDLE, sentences):
            for found in sentence.find(words):
                sentence.read(found)

    def read_weapons(self, sentences: Iterable[Sentence], *, listed: bool = False) -> None:
        """Unless the sentences are `listed` as weapons, one outside a turret counts only where the talk is of arms."""
        for sentence in sentences:
            for found in sentence.find(_HELD):
                count = _count(found[1])
                if weapons := _held(found[0].removeprefix(found[1]), count):
                    self._mount(count, weapons, sentence.read(found))
            for found in sentence.find(_LOOSE) if listed or pattern(_ARMING).search(sentence.text) else ():
                count, width, words = _count(found[1]), _width(found[0]), sentence.read(found)
                # "3 Triple Sandcaster" is one triple turret's worth.
                turrets, rest = divmod(count if count == width else count * max(1, width), WIDTHS["triple"])
                weapon = _arm(words).turret
                self._mount(turrets, (weapon,) * WIDTHS["triple"], words)
                self._mount(1, (weapon,) * rest, words)

    def _mount(self, count: int, weapons: tuple[str, ...], words: str) -> None:
        if count and weapons:
            self.mounted.append(Mounted(count, weapons, "fixed" in words.lower(), words))

    def read_hangars(self, sentences: Iterable[Sentence]) -> None:
        for sentence in sentences:
            if hangars := next(sentence.find(_HANGARS), None):
                self.read_craft(sentence, _count(hangars[1]), hangars)

    def read_craft(self, sentence: Sentence, hangars: int = 1, named: re.Match[str] | None = None) -> None:
        """Such as "four holding fighters", "each holding a launch" or "holding two cutters", of `hangars` in all."""
        for found in sentence.find(_CRAFT):
            holders, aboard, tons = found.groups()
            each = "each" in found[0].lower() or not (holders or aboard)
            count = (hangars if each else _count(holders or "a")) * _count(aboard or "a")
            usual = next(size for words, size in CRAFT.items() if pattern(words).search(found[0]))
            self.add("hangar", count * (number(tons) if tons else usual), sentence.read(found))
            if named:
                sentence.read(named)


def _count(text: str) -> int:
    return min(MOST_ALIKE, round(number(text.lower())))


def _width(words: str) -> int:
    return next((width for word, width in WIDTHS.items() if word in words.lower()), 0)


def _arm(words: str) -> Arm:
    return next(arm for arm in ARMS if pattern(arm.words).search(words))


def _held(words: str, holders: int) -> tuple[str, ...]:
    """What each of the turrets or bays holds, from the words after their number."""
    named = list(pattern(_SOME).finditer(words))
    arms = [_arm(each[0]) for each in named]
    if pattern("|".join(BAYS)).search(words):
        return arms[0].bay if arms else ()
    counts, width = [_count(each[1] or each[2] or "a") for each in named], _width(words)
    # "Two triple turrets with six lasers" gives the total.
    if holders and sum(counts) > (width or WIDTHS["triple"]) and not any(count % holders for count in counts):
        counts = [count // holders for count in counts]
    weapons = [arm.turret for arm, count in zip(arms, counts, strict=True) for _ in range(min(count, 12))]
    # Those that have no number fill the turret.
    uncounted = [arm.turret for arm, each in zip(arms, named, strict=True) if not (each[1] or each[2])]
    return (*weapons, *islice(cycle(uncounted), max(0, width - len(weapons))))
