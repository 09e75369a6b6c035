"""Finding phrases in what someone wrote, and keeping track of the words that no phrase has read.

A phrase is a regular expression with four shorthands. A space is any gap, or none, since pasting loses them. `#` is a
number in words or digits, `@` is a count (a number, `a` or `no`), and `%` is a drive's letter. Only these capture.
"""

import re
from collections.abc import Iterator
from functools import cache

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)} | {"fourty": 40, "a": 1, "an": 1, "no": 0}
_SCALES = {"pair": 2, "dozen": 12, "hundred": 100, "thousand": 1000}
_WORD = re.compile("|".join(sorted([*_WORDS, *_SCALES, "and"], key=len, reverse=True)))

_GAP = r"[\s-]{0,6}"
_UNITS = "|".join(_SMALL.split()[1:10])
_TO_99 = rf"(?:(?:{_TENS.replace(' ', '|')}|fourty)(?:{_GAP}(?:{_UNITS}))?|{'|'.join(reversed(_SMALL.split()))})"
_TO_999 = rf"(?:(?:{_TO_99}|a){_GAP}(?:dozen|hundred(?:{_GAP}(?:and{_GAP})?{_TO_99})?)|{_TO_99})"
_SPELT = rf"(?:a[ ]pair[ ]of|(?:{_TO_999}|a){_GAP}thousand(?:{_GAP}(?:and{_GAP})?{_TO_999})?|{_TO_999})"
_WHOLE = r"\d{1,3}(?:,\d{3}){1,3}|(?<!TL )(?:\d \d{3}|\d{2,3} 000)|\d{1,12}"
_DIGITS = rf"(?:{_WHOLE})(?:\.\d{{1,6}}|,\d\d?)?(?!\d)|(?<![\w)])\.\d{{1,3}}"
# A number is never the end of another, nor of a word such as "drone", unless it is a small word that lost its space.
_NUMBER = rf"(?<!\d)(?<!\d[.,])(?:{_DIGITS})|(?:(?<![a-z])|(?<=and|are|has)|(?<=is|of)|(?<=with|[td]ing)){_SPELT}"
_SHORTHANDS = {
    " ": _GAP,
    "(": "(?:",
    "#": f"({_NUMBER})",
    "@": rf"({_NUMBER}|\b(?:an?|no)\b)",
    "%": r"((?-i:s?[A-HJ-NP-Z])\b)",
}
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_SMALL_CRAFT = 0.1

# What stands in for each letter that a phrase has read.
_READ = "\0"
_HEDGE = re.compile(r"(?i)\b(if|could|may|might|would|can be|optional(ly)?|room for|upgrad\w+ to)\b(?!.*(;|\bbut\b))")
_DENIAL = re.compile(r"(?i)\b(no|not|non|nor|without|lacks?)( (?!and|but)\w+){0,3}[ -]$")
# Words that only join a sentence's facts, and say nothing by themselves.
_JOINING = (
    r"(?i:the|this|it|its|is|are|has|have|there|and|also|but|with|of|for|on|in( addition)?|to|that|ship|vessel|hull"
    r"|small craft(?! hang| pilot)|mounts|giving|performance|supports|adjacent to the bridge|equipped|comes|installed"
    r"|possesses|requires|needs|makes|special features|includes?|armed|configuration|(?<=the )hardpoints?)\b"
)
_LEADING = re.compile(rf"^(?:[\s,;:.)/-]|\(\)|{_JOINING}|an?\b(?=\s*$| performance))+")
_TRAILING = re.compile(rf"(?:[\s,;:.(-]|\b{_JOINING}|\ban?\b)+$")


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    spelt_out = re.sub(r"\\.|\[[^]]*\]|\(\?|[ (#@%]", lambda mark: _SHORTHANDS.get(mark[0], mark[0]), phrase)
    return re.compile(spelt_out, re.IGNORECASE | re.ASCII)


def number(text: str) -> float:
    """The value of what `#`, `@` or `%` captured. A drive's letter counts from A, and a small craft's in tenths."""
    if re.fullmatch("s?[A-Z]", text):
        return (_LETTERS.index(text[-1]) + 1) * (_SMALL_CRAFT if text[0] == "s" else 1)
    if text[-1].isdigit():
        return float(re.sub("[, ]", "", re.sub(r",(?=\d\d?$)", ".", text)))
    thousands, rest = 0, 0
    for word in _WORD.findall(text.lower()):
        rest = rest * _SCALES[word] if word in _SCALES else rest + _WORDS.get(word, 0)
        if word == "thousand":
            thousands, rest = rest, 0
    return thousands + rest


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = self._unread = text

    @property
    def untouched(self) -> bool:
        return self._unread == self.text

    def find(self, phrase: str) -> Iterator[re.Match[str]]:
        """Among its unread words, and not where it only supposes the thing or denies it."""
        for found in pattern(phrase).finditer(self._unread):
            before = self._unread[: found.start()]
            if not _HEDGE.search(re.sub(r"\([^()]*\)", "", before)) and not _DENIAL.search(before):
                yield found

    def read(self, found: re.Match[str]) -> str:
        """Marks the words as read, and gives them."""
        start, end = found.span()
        self._unread = self._unread[:start] + _READ * (end - start) + self._unread[end:]
        return found[0].strip(" ,-")

    def unread(self) -> list[str]:
        if self.untouched:
            return [self.text.rstrip(". ")]
        runs = (_TRAILING.sub("", _LEADING.sub("", run)) for run in self._unread.split(_READ))
        return [run for run in runs if re.search(r"\w", run)]
