"""From a file's lines to blocks of them, one for each character."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from driftline.formats.characters.character import STATS, skills_from, without_dagger
from driftline.formats.characters.fields import EDGES, LISTS, Fact, fields_in, label_of
from driftline.formats.characters.tables import Table
from driftline.formats.reading import ANY_DASH, Warnings, squeezed, unmarked

_RULE = re.compile(rf"[{ANY_DASH}=_*~#+|: \t─━═]{{3,}}")
_UNDER_A_HEADER = re.compile(r"(?=.*\|)(?=.*-)[-|:+ ]+")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<![\w*])[*_](?=\w)|(?<=[\w:.)])[*_](?![\w*])|\[/?[biu]\]|</?(?:b|i|strong|em)>")
_HEADING = re.compile(r"\s*(?:#+ |==+ ?\w|\*\*[^*]+\*\*\s*$)")
_BULLET = re.compile(rf"\s*(?:[*•·+{ANY_DASH}]\s|[•·]|[0-9]{{1,2}}[.)] )")
# The header of a table that has a label on each row.
_PLAIN_HEADER = re.compile(
    r"([a-z]+)(?:[ \t|,;]+(?:value|score|level|rating|dm|mod|modifier|qty|quantity))+", re.IGNORECASE
)
# Words that describe somebody, or title a file, and are a name only if nothing else is.
_DESCRIPTION = re.compile(
    r"(?:(?:fe)?male|human|vargr|aslan|zhodani|vilani|solomani)\b.*|.*\b(?:characters?|sheet|crew|roster|npcs|party)"
    r"|(?:ex-|retired |former )?(?:army|navy|marines?|merchants?|scouts?|belter|pirate|noble|rogue|agent|drifter)",
    re.IGNORECASE,
)
_MOST_WORDS_IN_A_NAME = 10
_FEWEST_WORDS_OF_PROSE = 5


@dataclass
class Line:
    number: int
    text: str
    fields: list[Fact]
    in_table: bool = False
    heading: bool = False
    opens_paragraph: bool = False
    under_rule: bool = False

    def has(self, *labels: str) -> bool:
        return any(field.label in labels for field in self.fields)

    @property
    def scores(self) -> dict[str, str]:
        return {label: value for label, value in self.fields if label == "upp" or label in STATS}

    @cached_property
    def naming(self) -> tuple[bool, ...]:
        """How likely it is to begin with a name, to compare with other lines. Empty if it cannot."""
        label, words = self.fields[0]
        if self.has("name"):
            return (True,)
        if label != "text" or not without_dagger(words)[0]:
            return ()
        skills, others = skills_from(words)
        # "Guard 2" has the shape of a skill.
        numbered = len(skills) == 1 and not others and self.opens_paragraph and bool(re.search(r"\w [0-9]$", words))
        if not self.scores and ((skills and not numbered) or len(words.split()) > _MOST_WORDS_IN_A_NAME):
            return ()
        plain = not describes(words) and bool(self.scores or not (skills or self.has("served")))
        return False, plain, bool(self.scores), self.heading, self.opens_paragraph, len(self.fields) == 1

    @property
    def surely_names(self) -> bool:
        words = self.fields[0].value
        stands_out = self.heading or self.opens_paragraph or bool(self.scores)
        return self.has("name") or (stands_out and not describes(words) and words.split()[-1][0].isupper())


def describes(words: str) -> bool:
    return bool(_DESCRIPTION.fullmatch(words))


def _is_prose(words: str) -> bool:
    plain = sum(word.isalpha() and word.islower() for word in words.split())
    return plain >= _FEWEST_WORDS_OF_PROSE and words.endswith((".", "!", "?")) and ":" not in words


def lines_from(texts: Sequence[str], warnings: Warnings) -> list[Line]:
    """The lines that say something. A table's header, or a label over a list, says what those below it hold."""
    bare = [_EMPHASIS.sub("", unmarked(text)).removeprefix("> ") for text in texts]
    lines: list[Line] = []
    table: Table | None = None
    section, below, gap, ruled, announced = "", 0, True, False, False
    for index, text in enumerate(bare):
        if index < below:
            continue
        if not text.strip(EDGES) or _RULE.fullmatch(text):
            # Under a lone line a rule is an underline.
            if (
                text.strip()
                and not gap
                and not announced
                and lines
                and lines[-1].opens_paragraph
                and not lines[-1].scores
            ):
                lines[-1].heading = True
            else:
                gap, ruled = True, ruled or bool(_RULE.fullmatch(text) and text.strip())
            continue
        if headed := Table.headed_at(bare, index, warnings):
            table, section, below = headed[0], "", index + headed[1]
            if table.is_roster and not any(line.scores for line in lines):
                lines.clear()  # its title
            continue
        if "|" in text and any(_UNDER_A_HEADER.fullmatch(rule) for rule in bare[index + 1 : index + 2]):
            table, first = None, text.strip(" |").partition("|")[0].strip()
            # Under a heading such as Skill or Weapon, each row is one of that list.
            if label_of(first) in LISTS and not re.search("[0-9]", text):
                section, announced = first, True
                continue
        if table and (row := table.row(texts if table.is_spreadsheet else bare, index)):
            line, below = Line(index + 1, squeezed(text), row[0], in_table=True), index + row[1]
        else:
            line = Line(index + 1, squeezed(text), [], heading=bool(_HEADING.match(texts[index])))
            section = _read_text(line, text, section, lines[-1] if lines else None, gap and not announced)
            table = table if table and table.is_roster else None
        announced = not line.fields
        if line.fields:
            line.opens_paragraph, line.under_rule, gap, ruled = gap, ruled, False, False
            lines.append(line)
    return lines


def _read_text(line: Line, text: str, section: str, above: Line | None, gap: bool) -> str:
    """Fill in the line's fields. `section` is a label that stood alone above it; gives the one for the next line."""
    bullet = _BULLET.match(text)
    words = text[bullet.end() if bullet else 0 :].strip(" \t|#=")
    if header := _PLAIN_HEADER.fullmatch(words):
        return header[1] if label_of(header[1]) in LISTS else ""
    fields = fields_in(words)
    line.fields = [field for field in fields if field.value]
    if fields and not fields[-1].value:
        return words.strip(EDGES) if len(fields) == 1 else fields[-1].label
    last = above.fields[-1] if above else Fact("", "")
    if not fields or line.heading or (":" in words and fields[0].label not in ("text", "notes")):
        return ""
    if section and label_of(section) not in LISTS:
        line.fields = fields_in(f"{section}: {words}") if len(fields) == 1 or not line.scores else fields
        return ""
    listed = label_of(section) or (last.label if not gap and (bullet or last.value.endswith(",")) else "")
    started = last.label == listed
    # A sum or an age in a story is not today's.
    if (listed == "notes" or (last.label == "notes" and not gap)) and _is_prose(words) and not line.scores:
        line.fields = [Fact("notes", squeezed(words))]
        return section
    if listed in LISTS and not line.scores and not line.has("age") and not (gap and started and not bullet):
        line.fields = [Fact(listed, squeezed(re.sub(r" *\| *", " ", words)))]
        return section
    # A long list may be wrapped in the middle of a skill.
    broken = not gap and last.label == "skills" and re.search(r"[0-9], [^,0-9]+$", last.value)
    if above and broken and len(fields) == 1 and skills_from(words)[0]:
        above.fields[-1], line.fields = Fact("skills", f"{last.value} {words}"), []
    return ""


def blocks_of(lines: list[Line]) -> Iterator[list[Line]]:
    """Each has one set of characteristics, or none if its lines belong to nobody."""
    starts, seen, last_scored = [0], dict[str, str](), -1
    for index, line in enumerate(lines):
        if scores := line.scores:
            start = _start(lines, starts[-1], last_scored, index)
            first, repeated = lines[start], scores.keys() & seen.keys()
            # A sheet may give its characteristics twice, as a UPP and one by one.
            whole = "upp" in seen or len(seen) >= len(STATS)
            named = first.naming and (repeated or (whole and first.surely_names))
            again = (whole and first.opens_paragraph and not first.naming) and any(
                other.has("name") for other in lines[start : index + 2]
            )
            differs = any(scores[label] != seen[label] or not lines[starts[-1]].naming for label in repeated)
            if not seen or named or again or differs:
                starts.append(start)
                seen = {}
            seen, last_scored = seen | scores, index
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield from _without_strays(lines[start:end])


def _start(lines: list[Line], previous: int, last_scored: int, scored: int) -> int:
    """Where the character begins whose characteristics are on the line `scored`: at the likeliest name above."""
    above = range(last_scored + 1, scored + 1)
    if last_scored >= 0 and not any(line.naming for line in lines[previous : last_scored + 1]):
        # The one before has their name below their characteristics.
        above = range(next((index for index in above if lines[index].opens_paragraph), scored), scored + 1)
    name = max(above, key=lambda index: (lines[index].naming, index))
    opening = next((index for index in range(name, above.start - 1, -1) if lines[index].opens_paragraph), name)
    labelled = lines[name].has("name") or not lines[name].naming
    before = {field.label for line in lines[opening:name] for field in line.fields}
    return opening if labelled and before <= {"notes", "age", "career", "credits"} else name


def _without_strays(block: list[Line]) -> Iterator[list[Line]]:
    """Somebody whose UPP is missing must not lend their skills to the one above."""
    start, seen = 0, set[str]()
    for index, line in enumerate(block):
        once = {label for label, _ in line.fields if label in ("name", "age")}
        if (once & seen and not line.scores) or (
            line.under_rule and "upp" in seen and line.naming and not line.heading
        ):
            yield block[start:index]
            start, seen = index, set()
        seen |= once | ({"upp"} if line.scores else set())
    if block:
        yield block[start:]
