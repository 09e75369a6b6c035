"""What a source says of one ship, before the shipyard has any say."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, groupby, islice, product
from typing import NamedTuple

from driftline.formats.ships.phrases import (
    ADJECTIVES,
    ARMS,
    BAYS,
    COUNTED,
    CRAFT,
    CUES,
    IDLE,
    NOT_ARMS,
    PHRASES,
    STYLES,
    TONS,
    TURRETS,
    VEHICLES,
    WIDTHS,
    Arm,
    Phrase,
)
from driftline.formats.ships.wording import Sentence, number, pattern

MOST_ALIKE = 100_000
# A ship is at least this many times the size of a craft that it carries.
_CARRIER = 3

_ARM = f"(?>{'|'.join(arm.words for arm in ARMS)})"
_HOLDER = rf"({'|'.join(TURRETS + BAYS)})s?"
_STYLE = rf"( ({'|'.join(WIDTHS)}|{STYLES}|\d+ {TONS}))*"
_SOME = rf"(@( x)?)?{_STYLE} {_ARM}( (x|×) #)?"
_ONE = rf"{_SOME}(?! ({_HOLDER}|{NOT_ARMS}))"
_SEVERAL = rf"{_ONE}( (,? and|[,/+&]) {_ONE}){{0,5}}( each\b|\))?"
_WITH = "(,? each)?( (armed|equipped|fitted|loaded))? (with|mounting|holding|containing|carrying|housing"
# "two triple turrets armed with missiles", "a particle beam bay", "a double turret (a pulse laser and a sandcaster)".
_HELD = rf"@( x)?{_STYLE}( {_ARM})?{_STYLE} {_HOLDER}({_WITH}|of|[(:,])? {_SEVERAL})?"
# Of turrets that were named before: "two armed with beam lasers", "the other with missile racks".
_SHARE = rf"(#|the other)( of (them|these|which))?( is| are)?{_WITH}|has|have) {_SEVERAL}"
_ON_EACH = r"each (of (its|the) )?(# )?hard points?"
_LOOSE = rf"(@( x)?|\b(?={'|'.join(WIDTHS)})){_STYLE} {_ARM}(?! ({NOT_ARMS}))"
_MISSILES = "(missiles?|torpedo(es)?)"
_ROUNDS = rf"(each (with|holding) )?# (missiles|torpedoes)\b(?! (rack|launcher|tube|{_HOLDER}))( each| apiece)?"
# What leads up to a craft: "a gig", "its two 10-ton fighters". In "it is a gig", the gig is the ship.
_ABOARD = rf"(\b(?<!there[ ])(is|as) )?(@|\bits\b)( # {TONS})?{ADJECTIVES} \b"
_ITS_ARMS = rf"[,(\s]*((which|that|each|is|are) )*{_WITH}|has|have|mounts?|carr(y|ies)) ({_HELD}|{_SEVERAL})\)?"
_ARMING = "armed|armament|weapon|turrets:|install|mount|fitted|equipped|hard point"
_HANGARS = "@ (small craft )?(hang[ae]r|docking (bay|space|clamp)|ship.?s vehicle)s?"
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

    def read_facts(self, sentences: Sequence[Sentence], but: Collection[str] = ()) -> None:
        for fact, phrases in groupby(PHRASES, lambda phrase: phrase.fact):
            if fact in self.facts or fact in but:
                continue
            for phrase, sentence, found in _believed(fact, list(phrases), sentences):
                words, amount = sentence.read(found), math.prod(map(number, filter(None, found.groups())))
                if fact in COUNTED:
                    self.add(fact, amount, words)
                else:
                    self.state(fact, amount if phrase.value is None else phrase.value, words)
                if phrase.note:
                    self.assume(words, phrase.note)
        for words, sentence in product(IDLE, sentences):
            for found in sentence.find(words):
                sentence.read(found)

    def read_weapons(self, sentences: Sequence[Sentence], *, listed: bool = False) -> None:
        """Unless the sentences are `listed` as weapons, one outside a turret counts only where the talk is of arms."""
        empty = ""
        for sentence in sentences:
            for found in sentence.find(_HELD):
                count, words = _count(found[1]), found[0].removeprefix(found[1])
                if weapons := _held(words, count):
                    count *= _hardpoints(sentence.text[: found.start()], sentences) if count == 1 else 1
                    self._mount(count, weapons, sentence.read(found))
                else:
                    empty = words
            for found in sentence.find(_SHARE) if empty else ():
                count = _count(found[1] or "a")
                self._mount(count, _held(empty + found[0].removeprefix(found[1] or ""), count), sentence.read(found))
            for found in sentence.find(_LOOSE) if listed or pattern(_ARMING).search(sentence.text) else ():
                count, width, words = _count(found[1] or "a"), _width(found[0]), sentence.read(found)
                # "3 Triple Sandcaster" is one triple turret's worth.
                turrets, rest = divmod(count if count == width else count * max(1, width), WIDTHS["triple"])
                weapon = _arm(words).turret
                self._mount(turrets, (weapon,) * WIDTHS["triple"], words)
                self._mount(1, (weapon,) * rest, words)

    def leave_out_craft_weapons(self, sentences: Sequence[Sentence]) -> None:
        """A carried craft's are not the ship's. "The cutter" is such a craft only once one is said to be aboard."""
        aboard, tons = "", float(self.facts["tons"].value) if "tons" in self.facts else 0
        kinds = [VEHICLES, *(kind for kind, size in CRAFT.items() if _CARRIER * size <= tons)]
        for sentence in (each for each in sentences if pattern("|".join(kinds)).search(each.text)):
            found = pattern(f"{_ABOARD}({'|'.join(kinds)})\\b").finditer(sentence.text)
            named = [each for each in found if not re.match("[ia]s ", each[0])]
            aboard += " ".join(each[0] for each in named)
            for kind in kinds:
                named += (
                    pattern(rf"\b(the|each) {kind}").finditer(sentence.text) if pattern(kind).search(aboard) else ()
                )
            for craft in named:
                if weapons := pattern(_ITS_ARMS).match(sentence.text, craft.end()):
                    sentence.read(weapons)
                    self.left_out.append(craft[0] + weapons[0])

    def read_rounds(self, sentences: Sequence[Sentence]) -> None:
        """A number of missiles is one of launchers, unless those were named before or the turret cannot hold it."""
        earlier = ""
        for sentence in sentences:
            counted = list(sentence.find(_ROUNDS)) if pattern(_MISSILES).search(sentence.text) else []
            turrets = [*sentence.find(_HELD), *sentence.find(_SHARE)] if counted else []
            for found in counted:
                before, room = earlier + sentence.text[: found.start()], MOST_ALIKE
                if turret := next((each for each in turrets if each.start() < found.start(1) < each.end()), None):
                    before = sentence.text[turret.start() : found.start()]
                    room = _count(turret[1] or "a") * (_width(before) or WIDTHS["triple"])
                if pattern(_MISSILES).search(before) or _count(found[1]) > room:
                    fact = "magazine" if pattern("each|apiece").search(found[0]) else "missiles"
                    if fact in self.facts:
                        self.left_out.append(found[0])
                    self.state(fact, number(found[1].lower()), sentence.read(found))
            earlier += sentence.text

    def _mount(self, count: int, weapons: tuple[str, ...], words: str) -> None:
        if count and weapons:
            self.mounted.append(Mounted(count, weapons, "fixed" in words.lower(), words))

    def read_hangars(self, sentences: Sequence[Sentence]) -> None:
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


def _believed(
    fact: str, phrases: list[Phrase], sentences: Sequence[Sentence]
) -> Iterator[tuple[Phrase, Sentence, re.Match[str]]]:
    """The places that give a fact. Each is to be read before the next is asked for."""

    def said(among: Sequence[Sentence]) -> Iterator[tuple[Phrase, Sentence, re.Match[str]]]:
        return ((phrase, it, found) for phrase in phrases for it in among for found in it.find(phrase.words))

    for sentence in sentences if fact in CUES else ():
        cue = pattern(CUES[fact]).search(sentence.text)
        if cue and (after := [each for each in said([sentence]) if each[2].end() > cue.end()]):
            yield min(after, key=lambda each: each[2].start())
            return
    if first := next(said(sentences), None):
        yield from said([first[1]]) if fact in COUNTED else [first]


def _hardpoints(before: str, sentences: Sequence[Sentence]) -> int:
    """How many there are of a turret that is "on each hardpoint". Of any other, one."""
    if not pattern(_ON_EACH).search(before):
        return 1
    found = pattern("# hard points").search(" ".join(sentence.text for sentence in sentences))
    return _count(found[1]) if found else 1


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
    # The turret's own width stands before it. After it, "twin lasers" are two.
    holder = max((each.start() for each in pattern(f"{_HOLDER}(?!ing)").finditer(words)), default=0)
    counts, width = [_count(each[1] or each[2] or "a") for each in named], _width(words[:holder])
    twinned = [_width(each[0]) if each.start() > holder else 0 for each in named]
    # "Two triple turrets with six lasers" gives the total.
    if holders > 1 and "each" not in words and sum(counts) > (width or WIDTHS["triple"]):
        if not any(count % holders for count in counts):
            counts = [count // holders for count in counts]
        elif ":" in words or max(counts) > 1:
            # The turrets are not alike, so their weapons are read one kind at a time.
            return ()
    counts = [count * max(1, times) for count, times in zip(counts, twinned, strict=True)]
    weapons = [arm.turret for arm, count in zip(arms, counts, strict=True) for _ in range(min(count, 12))]
    # Those that have no number fill the turret.
    uncounted = [
        arm.turret for arm, each, times in zip(arms, named, twinned, strict=True) if not (each[1] or each[2] or times)
    ]
    return (*weapons, *islice(cycle(uncounted), max(0, width - len(weapons))))
