"""What one line of text says, as labelled fields.

A field follows its label (`Age: 34`), or is known by its shape (`4 terms`, `Cr500`, `7A8865`). The rest is `text`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from driftline.formats.characters.character import STAT_WORDS, STATS, skills_from
from driftline.formats.reading import ANY_DASH, DASHES, by_heading, heading_key, squeezed

LISTS = ("skills", "gear", "notes")
EDGES = f" \t,;:|*#•·{DASHES}"

# A sheet's labels and a table's headings are the same words. An `about` is a short note that keeps its label.
_LABELS = by_heading(
    {
        "name": "name character charactername fullname pc npc traveller",
        "upp": "upp stats characteristics attributes universalpersonalityprofile",
        **STAT_WORDS,
        "current": "current currentstats currentupp",
        "age": "age ageyears",
        "terms": "terms termsserved totalterms",
        "career": "career careers service profession occupation careerhistory",
        "credits": "credits cr cash money funds savings creditscr cashcr cashonhand",
        "skills": "skills skill skilllist",
        "gear": "gear equipment benefits possessions inventory items item weapon weapons armor armour "
        "musteringout musterout musteringoutbenefits",
        "dead": "dead deceased",
        "alive": "alive",
        "status": "status",
        "notes": "notes note comments description background history biography bio",
        "about": "homeworld birthworld rank title sex gender species race ship player psi psr psionicstrength "
        "pension retirementpay debt born birthdate shipshares",
    }
)
_LABEL = re.compile(r"(?<![\w'’/])((?:[A-Za-z]+ ){0,2}[A-Za-z]+)(?: ?\([A-Za-z]{2,5}\))? *(?:::?|=)")
# At the start of a line, a table's rule or a gap does for the colon, and a few labels need nothing.
_FIRST_LABEL = re.compile(
    rf"([A-Za-z][A-Za-z ]{{0,30}}?)(?: *[|\t,;]| {{2,}}| [{ANY_DASH}] | *$)"
    r"|(skills|equipment|gear|weapons|armou?r|homeworld|characteristics|stats) ",
    re.IGNORECASE,
)
_OTHER_LABEL = re.compile(r"[^\W\d][\w '’/]{0,30}: *\S")

_SUM = r"-?[0-9](?:[0-9,.'’]{0,24}[0-9])?(?: [0-9]{3}(?![\w-]))*"
MONEY = re.compile(
    rf"\b(?:(?:cash|credits|money|funds|savings) (?:[km]?cr\.? ?)?|[km]?cr\.? ?){_SUM}[km]?(?![\w/]|[,.][0-9])"
    rf"|\${_SUM}|(?<![\w,.]){_SUM} ?(?:[km]?cr|credits)\b(?!\.? ?-?[0-9]{{3}}|\.?-?[0-9]| [0-9]+(?:$|,))",
    re.IGNORECASE,
)
_NOT_CASH = "owes|owed|owing|debts?|loan|mortgage|pension|retirement pay|salary|bounty"
_NOT_CASH_BEFORE = re.compile(rf"\b(?:{_NOT_CASH}|worth|costs?)(?: of| is)? $", re.IGNORECASE)
_NOT_CASH_AFTER = re.compile(rf" (?:(?:in )?(?:{_NOT_CASH})|(?:a|per) (?:month|year))\b(?! ?(?:of )?[km]?cr)", re.I)
_NEAR = 24
_STAT_NAMES = "|".join(
    word.replace("standing", " ?standing").replace("status", " ?status")
    for words in STAT_WORDS.values()
    for word in sorted(words.split(), key=len, reverse=True)
)
_SCORE = r"(?:[0-9]{1,2}|(?-i:[A-Z]))(?![\w'’])"
_DM = rf"(?: ?[(\[](?:DM:? ?)?[+{ANY_DASH}]?\w\w?[)\]]|[ ,;|/]+(?:DM:? ?)?[+{ANY_DASH}][0-9]\b|[ ,;|]+0\b)?"
_STAT = re.compile(
    rf"(?<!psionic )\b({_STAT_NAMES})(?: ?\([a-z]{{3}}\))?(?:[ .,;:=|{ANY_DASH}]+|(?=[0-9]))"
    rf"(\+?[0-9]{{1,2}}(?:/[0-9]{{1,2}}\b(?!/)| ?\([0-9]{{1,2}}\))|{_SCORE}){_DM}",
    re.IGNORECASE,
)
_UPP = (
    rf"(?:{_SCORE}[ ,/|{ANY_DASH}]+){{5}}{_SCORE}|\w{{3}}[ /.{ANY_DASH}]+\w{{3}}\b(?:[{ANY_DASH}]\w\b)?|[^ ,;|()\[\]]+"
)
_SIX_SCORES = re.compile(rf"(?i)^(?:STR\W+DEX\W+END\W+INT\W+EDU\W+SOC\W+)?((?:{_SCORE}[ ,/]+){{5}}{_SCORE})$")
# Each shape, with the field that it is. `served` is the terms of one career, and `terms` their total.
_SHAPES = (
    ("upp", _SIX_SCORES),
    ("upp", re.compile(rf"\bUPP\b[ (\[]*({_UPP})", re.IGNORECASE)),
    ("age", re.compile(r"\baged? ?([0-9]{1,4})\b(?: (?:years|yrs)(?: old)?)?", re.IGNORECASE)),
    ("age", re.compile(r"\b([0-9]{1,3})[ -](?:(?:years?|yrs?)[ -]old|y/?o)\b", re.IGNORECASE)),
    ("served", re.compile(r"\b([0-9]{1,2}) terms?\b", re.IGNORECASE)),
    ("terms", re.compile(r"\bterms ([0-9]{1,2})\b", re.IGNORECASE)),
    ("years", re.compile(r"\b([0-9]{1,3}) (?:years|yrs)\b(?! (?:in|of|as|ago)\b)", re.IGNORECASE)),
    ("notes", re.compile(r"\b((?:psi|psr|psionic strength|rank|TL|ship shares) [0-9]{1,2})\b", re.IGNORECASE)),
    ("credits", re.compile(f"({MONEY.pattern})", re.IGNORECASE)),
)
# How much of what follows a label is its value. More fields may come after that.
_VALUES = {
    "upp": re.compile(rf"[(\[]?({_UPP})"),
    "age": re.compile(r"([0-9]+)\b(?![.,][0-9])(?: (?:years|yrs)(?: old)?)?"),
    "terms": re.compile(r"([0-9]+)\b(?![.,][0-9])(?: terms?)?"),
    "credits": re.compile(rf"((?:[km]?cr\.? ?|\$)?{_SUM}(?: ?[km]?(?:cr|credits)\b|[km]\b)?)(?!\w)", re.IGNORECASE),
}
_WORD = re.compile(
    rf"(?<![\w/{ANY_DASH}])([0-9A-Za-z]{{5,7}}|[0-9A-F]{{3}}[{ANY_DASH}][0-9A-F]{{3}})"
    rf"(?:[{ANY_DASH}]\w)?(?![\w/{ANY_DASH}])"
)


class Fact(NamedTuple):
    label: str
    value: str


def label_of(words: str) -> str:
    """The field that a label or a heading names, if any. `Skill 1` and `Skill 2` are one list."""
    key = heading_key(words)
    listed = _LABELS.get(key.rstrip("0123456789"), "")
    return _LABELS.get(key) or _LABELS.get(heading_key(words.partition("(")[0])) or (listed if listed in LISTS else "")


def fields_in(text: str) -> list[Fact]:
    """A label with nothing after it is a field with no value."""
    labels = [] if _SIX_SCORES.match(text) else list(_labels(text))
    if not labels and _OTHER_LABEL.match(text) and not (_has_scores(text) or skills_from(text)[0]):
        return [Fact("notes", squeezed(text))]
    fields = _by_shape(text[: labels[0][1]] if labels else text)
    for (label, start, end), following in zip(labels, [*labels[1:], None], strict=False):
        stop = following[1] if following else None
        value = squeezed(text[end:stop]).lstrip(" |,;").rstrip(" |;" if label in LISTS else EDGES)
        value = value[1:-1] if re.fullmatch('"[^"]*"', value) else value
        if label == "about" and value:
            fields.append(Fact("notes", f"{text[start:end].strip(EDGES)}: {value}"))
        elif label in ("name", "career") and value:
            found = _by_shape(value)
            first = found.pop(0).value if found and found[0].label == "text" else ""
            fields += [Fact(label, first), *found] if first else found
        elif label == "upp" and _stats(value):
            fields += _by_shape(value)
        elif label in _VALUES and (own := _VALUES[label].match(value)):
            fields += [Fact(label, own[1]), *_by_shape(value[own.end() :])]
        else:
            fields.append(Fact(label, value))
    return fields


def _labels(text: str) -> Iterator[tuple[str, int, int]]:
    """Each label with its start and end. A characteristic with its score is left to be found by its shape."""
    found, first = [], _FIRST_LABEL.match(text)
    label = label_of(first[1] or first[2]) if first else ""
    # "Traveller  777777" and "Weapons Officer Ito 777777" are names.
    if first and label and (label in ("upp", "credits") or not (_bare_upp(text) or (label == "name" and _stats(text)))):
        found.append((label, 0, first.end()))
    for words in _LABEL.finditer(text, found[0][2] if found else 0):
        starts = [word.start() + words.start() for word in re.finditer(r"\w+", words[1])]
        found += [(label, at, words.end()) for at in starts if (label := label_of(text[at : words.end(1)]))][:1]
    # The whole of "Father's name:" is its label.
    other = _OTHER_LABEL.match(text)
    if other and found and 0 < found[0][1] < other.end() and text[found[0][1]].islower() and not _bare_upp(text):
        return
    for label, start, end in found:
        if label not in STATS or not _STAT.match(text, start):
            yield label, start, end
            if label == "notes":
                return
        elif start and label == "str":
            yield "upp", start, start


def _has_scores(text: str) -> bool:
    return bool(_SIX_SCORES.match(text) or _bare_upp(text) or _stats(text))


def _stats(text: str) -> list[re.Match[str]]:
    """One in the middle of a line is more likely a skill or a remark, and a few in brackets a skill's specialities."""
    found = [] if _SIX_SCORES.match(text) else list(_STAT.finditer(text))
    if 0 < len(found) < len(STATS) and re.search(r"[a-z] ?\($", text[: found[0].start()]):
        return []
    alone = len(found) == 1 and (found[0].start() > 0 or re.search(f"[a-z][{ANY_DASH}][0-3]$", found[0][0]))
    return [] if alone and ":" not in found[0][0] else found


def _by_shape(text: str) -> list[Fact]:
    if "\t" in text and (upp := _bare_upp(text)):
        # A row with no header: its cells must not run together.
        text = text[: upp.end()] + re.sub(r"\t+(?=[A-Za-z]{3})", ", ", text[upp.end() :])
    text, found = squeezed(text), dict[int, Fact]()
    aged, scored = bool(re.search(r"(?i)\bage", text)), "(" in text and _has_scores(text)

    def take(match: re.Match[str], label: str, value: str) -> None:
        nonlocal text
        found[match.start()] = Fact(label, value)
        text = text[: match.start()] + "\0" * len(match[0]) + text[match.end() :]

    for stat in _stats(text):
        take(stat, label_of(stat[1]), stat[2])
    for label, shape in _SHAPES:
        for match in shape.finditer(text):
            if label != "credits" or _is_cash(match, scored):
                take(match, label, match[1])
    if not any(field.label == "upp" for field in found.values()) and (upp := _bare_upp(text, aged)):
        take(upp, "upp", upp[1])
    for rest in re.finditer("[^\0]+", text):
        # Without the punctuation that stood around what was taken out.
        if words := re.sub(r"[(\[][ ,;]*(?:[)\]]|$)|^[ ,;.]*[)\]]|^ ?[./]", " ", rest[0]).strip(EDGES + "/"):
            found[rest.start()] = Fact("text", squeezed(words))
    return [found[start] for start in sorted(found)]


def _is_cash(money: re.Match[str], scored: bool) -> bool:
    """Not a debt, an income, or a price in brackets after its thing. On a `scored` line, that thing is the name."""
    before, after = money.string[max(0, money.start() - _NEAR) : money.start()], money.string[money.end() :]
    priced = not scored and re.search(r"[a-z] \($", before)
    return not (priced or _NOT_CASH_BEFORE.search(before) or _NOT_CASH_AFTER.match(after))


def _bare_upp(text: str, has_age: bool = False) -> re.Match[str] | None:
    """The word that is a UPP, or failing that one that was meant to be."""
    unpriced = MONEY.sub(lambda money: " " * len(money[0]), text)
    words = [word for word in _WORD.finditer(unpriced) if _could_be_upp(word[1])]
    # A round number is money, unless the line is plainly a character's first.
    whole = [word for word in words if len(heading_key(word[1])) == len(STATS)]
    unround = [word for word in whole if not re.fullmatch("[0-9-]+00", word[1])]
    mistyped = [word for word in words if not word[1].endswith("00") and sum(map(str.isdigit, word[1])) > 2]
    return next(iter(unround or (whole if has_age else []) or mistyped), None)


def _could_be_upp(word: str) -> bool:
    """Not a name such as Decade, nor a word with a number on it such as Blade2."""
    beyond_f = len(re.findall("[G-Zg-z]", word))
    if word.isalpha():
        return word.isupper() and not beyond_f
    return not beyond_f or (beyond_f <= 2 and not re.match("[A-Za-z]{4}|[A-Z][a-z]{2}", word))
