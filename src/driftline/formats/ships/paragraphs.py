"""Cepheus Engine's ship paragraphs, as they come from a web page, a PDF or Markdown."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize, numeric

from driftline.core.errors import MalformedError, quote
from driftline.core.text import check_size, printable
from driftline.core.words import capitalised
from driftline.formats.reading import ANY_DASH, Warnings, squeezed
from driftline.formats.ships.phrases import CUES, HULL, PHRASES
from driftline.formats.ships.survey import Survey
from driftline.formats.ships.wording import Sentence, pattern

LONGEST_PARAGRAPH = 6_000
LONGEST_TEXT = 2 * 1024 * 1024
MOST_HULLS = 10_000

_LONGEST_HEADING = 100
_LINES_UNDER_HEADING = 8
_FEWEST_FACTS = 3
_NEAR = 120
_TAG = re.compile(r"</?[a-zA-Z!][^<>]{0,500}>")
# Pictures, footnote marks, words that are struck out, and a forum's codes.
_UNSAID = re.compile(
    r"(?i)!\[[^][\n]{0,99}\]\([^()\n]{0,300}\)|(?<=\S)\[\^?\d{1,3}\](?!\()|[⁰¹²³⁴-⁹]|~~[^~\n]{1,300}~~"
    r"|\[/?(?:[biu]|quote|code|size|colou?r|url)(?:=[^][\n]{0,300})?\](?!\()"
)
_FRACTION = re.compile(
    r"(?i)(?:\b(\d{1,6}) ?)?([¼½¾])|(?<![\w/-])(?<!jump )(?:(\d{1,6}) )?([13])/([24])(?=[ -]?(?:g\b|ton))"
)
# The digits in "two (2) turrets".
_SAID_TWICE = re.compile(
    r"(?i)\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve|[a-z]{3,6}t(?:een|y)) \(\d+\)"
)
# Markdown's marks, less the words of a link.
_MARKUP = re.compile(r"^[>#\s]+|^[-+•] |[*_`¶\\\xad]|\{#[^{}]{0,99}\}|\[|\]\([^()]{0,300}\)|\]|[\s#]{1,9}$|^[\s=-]+$")
_PAGE = re.compile(
    r"(?i)[\d |-]{0,9}"
    r"(page \d+( of \d+)?|cepheus engine( srd| system reference document)?|chapter \d+:[a-z ]+)?[\d |-]{0,9}"
)
_USING = re.compile(r"(?i)\b(using|built (on|around))\s*((an?|the)\s*((custom|standard)\s+)?)?\Z")
_STOCK_LINE = re.compile(r"(.{0,99})\n{1,9}Using")
_CLOSING = pattern(r"(weeks?|months?|days?|years?) to (build|construct)\.?")
_TL = re.compile(r"(?i)[(\[]?\b(?:TL|tech(?:nology)?[ -]level)[ :-]{0,2}(\d\d?|(?-i:[A-H])\b)[)\]]?")
# A heading on the same line as the end of the ship before.
_RUN_ON = re.compile(r"(?<=[.)] )TL ?\d[^.,]{0,99}\Z")
# A full stop, and then a table, or a line that stands alone and is no sentence.
_BREAK = re.compile(r"(?<=[.)])\n+(?=(?<=\n\n)[^\n.,]{1,60}\n\n|Table\b|\|)")
_SENTENCE = re.compile(r"(?:Cr\.|\d\.\d| \.\d|\([^()]{0,300}(?<!\.)\)|[^.])+(?:\.\)?)?")
_SUBJECT = re.compile(r"(?i:the|this) ((?:[A-Z][\w'’/-]* ){1,6})")


class _Opening(NamedTuple):
    """Where a ship's heading and its paragraph begin. It is `sure` if it has the stock first words."""

    head: int
    heading: str
    # What stands between the two.
    preface: str
    body: int
    sure: bool


def read(text: str, source: str, warnings: Warnings) -> Iterator[Survey]:
    check_size(len(text), source, LONGEST_TEXT)
    if text.lower().count("hull") > MOST_HULLS:
        raise MalformedError(f"{source}: it speaks of a hull more than {MOST_HULLS:,} times. Bring it in parts.")
    text, done, line = _plain(text), 0, 1
    openings = _openings(text)
    opening = next(openings, None)
    while opening:
        following = next(openings, None)
        end = _end(text, opening.body, following.head if following else len(text))
        _skip(text[done : opening.head], line, warnings)
        line += text.count("\n", done, opening.head)
        survey = _survey(line, opening.heading, text[opening.body : end], opening.preface)
        if opening.sure or len(survey.facts) >= _FEWEST_FACTS:
            yield survey
        else:
            _skip(text[opening.head : end], line, warnings)
        done, line, opening = end, line + text.count("\n", opening.head, end), following
    if done:
        _skip(text[done:], line, warnings)


def _plain(text: str) -> str:
    """With the same lines, less markup, a spreadsheet's quotation marks, and the tops and feet of pages."""
    if re.search(r"(?i)</(p|h\d|div|body|b|i|em|strong)>|<br ?/?>|&(nbsp|#\d+);", text):
        text = html.unescape(_TAG.sub(lambda tag: " " + "\n" * tag[0].count("\n"), text))
    # Normal form would join a footnote's mark or a fraction to the number before it.
    text = _FRACTION.sub(_decimal, _UNSAID.sub("", text))
    text = re.sub(f"[{ANY_DASH}]", "-", normalize("NFKC", text.replace("\xad\n", "-\n")))
    lines = (squeezed(_MARKUP.sub("", squeezed(line).strip('"'))) for line in text.split("\n"))
    return printable("\n".join("" if _PAGE.fullmatch(line) else line for line in lines))


def _decimal(fraction: re.Match[str]) -> str:
    part = numeric(fraction[2]) if fraction[2] else int(fraction[4]) / int(fraction[5])
    return str(int(fraction[1] or fraction[3] or 0) + part)


def _hulls(text: str) -> Iterator[tuple[int, int]]:
    """Looking for the last word first is far quicker than trying a number at every letter."""
    done = 0
    for word in re.finditer(r"(?i)hull", text):
        if found := pattern(HULL).search(text, max(done, word.start() - _NEAR), word.end()):
            done = word.end()
            yield found.start(), done


def _openings(text: str) -> Iterator[_Opening]:
    last = 0
    for start, end in _hulls(text):
        using = _USING.search(text, max(last, start - _NEAR), start)
        closed = _CLOSING.search(text, last, min(start, last + LONGEST_PARAGRAPH)) if last else None
        body = using.start() if using else text.rfind("\n", 0, start) + 1
        # A heading may give the hull too.
        if not using and (below := _STOCK_LINE.match(text, end)) and _is_title(text[body : below.end(1)]):
            continue
        apart = body >= last and (not last or closed or text.find("\n\n", last, start) >= 0)
        if not (using or apart):
            continue
        head, heading, preface = _heading(text, min(body, closed.end()) if closed else last, body)
        # Unless the stock words begin a sentence, a hull in the middle of a paragraph is that of something aboard.
        if apart or text[body].isupper() or _TL.search(heading):
            yield _Opening(head, heading, preface, body, bool(using))
            last = end


def _heading(text: str, after: int, body: int) -> tuple[int, str, str]:
    """The words just above a paragraph, or failing that a line with a TL a little higher."""
    lines = list(re.compile(r"(?m)\S.*$").finditer(text, max(after, body - LONGEST_PARAGRAPH), body))
    lines = lines[-_LINES_UNDER_HEADING:]
    if not lines:
        return body, "", ""
    if run_on := _RUN_ON.search(text, *lines[-1].span()):
        return run_on.start(), run_on[0], ""
    words = lines[-1][0].rstrip()
    # A line that starts at `after` is the rest of a sentence of the ship before.
    whole = not after or lines[-1].start() > after or text[after - 1] == "."
    if whole and len(words) <= _LONGEST_HEADING and (_TL.match(words) or not words.endswith((".", ".)"))):
        # The name and the TL may have a line each.
        above = lines[-2] if len(lines) > 1 else None
        if (
            above
            and _is_title(above[0])
            and (_TL.fullmatch(words) or (_TL.fullmatch(above[0]) and not _TL.search(words)))
        ):
            return above.start(), f"{above[0]} {words}", ""
        # "Free Trader (Type A): Using ..." names the ship, where "Here is ours:" on a line of its own does not.
        if _TL.search(words) or not words.endswith(":") or lines[-1].end() == body:
            return lines[-1].start(), words, ""
    titles = [line for line in lines if _TL.match(line[0]) and _is_title(line[0])]
    return (titles[-1].start(), titles[-1][0], text[titles[-1].end() : body]) if titles else (body, "", "")


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_HEADING and not re.search("[.,]", line)


def _end(text: str, start: int, limit: int) -> int:
    limit = min(limit, start + LONGEST_PARAGRAPH)
    if closing := _CLOSING.search(text, start, limit):
        return line_end if (line_end := text.find("\n", closing.end(), limit)) >= 0 else limit
    return found.start() if (found := _BREAK.search(text, start, limit)) else limit


def _skip(text: str, line: int, warnings: Warnings) -> None:
    if words := text.strip():
        first = line + text[: text.index(words[0])].count("\n")
        more = f", down to line {first + height}" if (height := words.count("\n")) else ""
        warnings.add(first, f"skipped{more}, because {quote(squeezed(words[:200]))} is in no ship's paragraph.")


def _survey(line: int, heading: str, paragraph: str, preface: str) -> Survey:
    # A PDF breaks words at the ends of its lines.
    flowing = squeezed(re.sub(r"(?<=[a-z])-\s+(?!and |or )(?=[a-z])|(?<=-)\n+", "", paragraph))
    flowing = _SAID_TWICE.sub(r"\1", flowing)
    first, *rest = (Sentence(words.strip()) for words in _SENTENCE.findall(flowing) if words.strip(" ."))
    survey = Survey(line, name=_TL.sub("", heading).strip(" ,:.-|"))
    if level := _TL.search(heading) or _TL.search(first.text):
        survey.state("tl", int(level[1], 10 if level[1].isdigit() else 18), level[0])
    survey.read_facts([first], but={phrase.fact for phrase in PHRASES} - {"tons"})
    rated = any(pattern(CUES["jump"]).search(sentence.text) for sentence in rest)
    survey.leave_out_craft_weapons([first, *rest])
    # Beyond its hull, the first sentence tells what the ship is for, so it is asked last what the ship has.
    for sentences in (rest, [first]):
        # After a stated performance with no jump in it, any jump is another ship's.
        survey.read_facts(sentences, but={"jump"} if rated and "g" in survey.facts else ())
        survey.read_hangars(sentences)
        if not survey.mounted:
            survey.read_rounds(sentences)
            survey.read_weapons(sentences)

    opening = re.match(r"(?i)(?:using|built).*?hull\s*(?:\(([^()]*)\))?[,\s]*", first.text)
    told = [first.text[opening.end() :] if opening else first.text]
    while rest and rest[0].untouched and not re.search(r"(?i)\bdrive|\bmounts\b|\binstalled\b", rest[0].text):
        told.append(rest.pop(0).text)
    survey.summary = squeezed(f"{preface} {capitalised(' '.join(told))}")
    if not survey.name and (subject := _SUBJECT.match(told[0])):
        survey.name = subject[1].strip()
    survey.left_out += [*filter(None, opening.groups() if opening else ())]
    survey.left_out += [words for sentence in rest for words in sentence.unread()]
    return survey
