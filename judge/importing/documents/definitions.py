"""A rulebook's glossary terms, and its keywords wherever the book says which they are."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.documents.lines import BULLET, SEE_ALSO, Line, ends_sentence, looks_like_title, run_in
from judge.importing.documents.outline import GLOSSARY, KEYWORDS, PREFACE, OutlinePart
from judge.model import Kind
from judge.text.cited_rules import number_key
from judge.text.names import fold, without_qualifier
from judge.text.spelling import did_you_mean

_VALUE = r"\+?[NXY]\b|\[[^\]]{1,30}\]|\{[^}]{1,30}\}|<[^>]{1,30}>"
_PARAMETER = rf"(?:{_VALUE})(?:[-–—/](?:{_VALUE}))?|\([NXY]\b[^()]{{0,30}}\)"
_IN_HEADING = re.compile(rf"(.+?)(?:[ :–—-]+((?:{_PARAMETER})(?::.+)?))?(?i: \(keyword(?: \w+)?\))?")
_OPENS_AS_KEYWORD = re.compile(
    r"(?:an? (?:[\w-]+ )?|this is an? )?keyword(?: ability| action)?(?:[.,:;]| that| which| for| found| used)"
    r"|this keyword\b|\(keyword\)",
    re.I,
)
_LIST = re.compile(r"(?::|\bare\b|\binclud\w+|\bsuch as|^•)(.*)")
_ITEM_GAP = re.compile(r"[,;.:]|\band\b|\bor\b| [–—-] ")
_FEWEST_UNTITLED = 6


def find_terms(book: OutlinePart, glossary: re.Pattern[str]) -> None:
    """Real headings are a glossary's terms. Where it has none, its paragraphs say where each begins."""
    for part in book.walk():
        is_glossary = part.kind != Kind.TERM and glossary.fullmatch(part.title)
        if (is_glossary and not part.subheadings) or _is_alphabetical(part):
            _divide_into_terms(part)
        elif is_glossary:
            for item in list(_items(part)):
                _make_term(item)


def _items(chapter: OutlinePart) -> Iterator[OutlinePart]:
    """What a chapter of definitions defines. Its headings may be in groups, as by their first letters."""
    for child in chapter.subheadings:
        is_group = child.is_bare_heading or GLOSSARY.fullmatch(child.title)
        if is_group and child.subheadings and (not child.number or child.subheadings == child.children):
            yield from _items(child)
        elif not PREFACE.fullmatch(child.title):
            yield child


def _make_term(item: OutlinePart) -> None:
    """A numbered term is added beside its rule, which stays a rule."""
    if item.number:
        own = _text(item, with_subrules=False)
        if own and ends_sentence(own[0].text):
            item.add(Kind.TERM, item.title, item.page, *own)
    elif len(item.title) == 1 and any(map(run_in, item.paragraphs)):
        _divide_into_terms(item)
    elif item.kind == Kind.SECTION:
        item.kind = Kind.TERM
        item.take_in_sections()


def _divide_into_terms(part: OutlinePart) -> None:
    """Most terms have a line of their own, or most run into their definitions."""
    lines = [each for each in part.paragraphs if len(each.text) > 1]
    runs_in = sum(bool(run_in(each)) for each in lines) > sum(map(_is_own_line, lines))

    def opening(line: Line) -> tuple[str, str] | None:
        if _is_own_line(line) and (line.heading or not runs_in):
            return line.text.rstrip(":"), ""
        return run_in(line) if runs_in else None

    # A letter alone before a term only divides the alphabet.
    pairs = pairwise([*part.paragraphs, Line("")])
    part.paragraphs = [line for line, after in pairs if len(line.text) != 1 or not opening(after)]
    part.divide(Kind.TERM, opening)


def _is_own_line(line: Line) -> bool:
    is_other = line.number or BULLET.match(line.text) or SEE_ALSO.match(line.text)
    return bool(line.heading or looks_like_title(line.text)) and not is_other


def _is_alphabetical(part: OutlinePart) -> bool:
    """Whether a section is mostly `Name: text` in alphabetical order, whatever its heading says."""
    paragraphs = part.paragraphs if part.kind == Kind.SECTION else []
    names = [name.casefold() for name, _ in filter(None, map(run_in, paragraphs))]
    in_order = sum(first[0].isalpha() and first < second for first, second in pairwise(names))
    return len(names) >= max(_FEWEST_UNTITLED, len(paragraphs) / 2) and in_order >= 0.9 * (len(names) - 1)


def find_keywords(book: OutlinePart, description: Description) -> list[str]:
    """Turns terms and sections into keywords, and warns of any that was named and is not there."""
    titled = [part for part in book.walk() if part.title]
    glossary = [part for part in reversed(titled) if part.kind == Kind.TERM]
    terms = {fold(name): term for term in glossary for name in (_name(term.title), *term.title.split(", "))}
    found = [item for part in titled if KEYWORDS.fullmatch(part.title) for item in _under(part, terms)]
    found += _told(description.keywords, titled, terms) if description.keywords else []
    found += _whole_book(book) if description.kind == "keywords" else []
    found += filter(_calls_itself_a_keyword, titled)
    # Of several rules with one heading, the outermost is meant.
    rules = {fold(part.title): part for part in sorted(titled, key=lambda p: -len(p.lineage)) if part.number}
    found += filter(None, map(rules.get, map(fold, description.named_keywords)))
    made: set[str] = set()
    # A numbered keyword takes in its glossary line, and so goes first.
    for part in sorted(dict.fromkeys(found), key=lambda part: (not part.number, part.kind != Kind.TERM)):
        # A rule such as "Tap and Untap" has two keywords, if the glossary has each.
        halves = part.title.split(" and ")
        for title in halves if part.number and all(fold(half) in terms for half in halves) else [part.title]:
            if (key := fold(_name(title))) not in made and "keyword" not in key:
                made.add(key)
                _make_keyword(part, title, terms.get(key))
    missing = (name for name in description.named_keywords if fold(name) not in made)
    return [f'No numbered heading is called "{name}".' for name in missing]


def _told(heading: str, titled: list[OutlinePart], terms: dict[str, OutlinePart]) -> list[OutlinePart]:
    number, key = number_key(heading.lower().removeprefix("rule ")), fold(heading)
    meant = [part for part in titled if key in (fold(part.title), fold(part.number + part.title))]
    meant += [part for part in titled if number == part.number.lower()]
    if found := [item for part in meant for item in _under(part, terms)]:
        return found
    hint = "" if meant else did_you_mean(heading, [part.title for part in titled])
    raise InputError(f'No names with definitions stand under "{heading}".{hint} --dry-run shows the outline.')


def _whole_book(book: OutlinePart) -> Iterator[OutlinePart]:
    """Its first heading is its title if all the rest is under it: as headings, or as `Name: text`."""
    first, *others = [part for part in book.children if part.paragraphs or part.children] or [book]
    if not (others or first.children):
        first.divide(Kind.TERM, run_in)
    return _items(book if others or not first.subheadings else first)


def _under(heading: OutlinePart, terms: dict[str, OutlinePart]) -> list[OutlinePart]:
    """The keywords that a heading has under it, that follow it, or that its text lists."""
    if heading.subheadings:
        return list(_items(heading))
    if heading.number.isdigit() and not heading.children:
        # Where headings do not nest, as in "804. Keywords" and "805. Glide": the titled rules that count on.
        rules = {part.number: part for part in heading.lineage[0].walk() if part.title}
        numbers = map(str, range(int(heading.number) + 1, int(heading.number) // 100 * 100 + 100))
        return [rules[number] for number in takewhile(rules.__contains__, numbers)]
    beside = {fold(_name(p.title)): p for p in (heading.parent or heading).subheadings if not p.number}
    known, names = beside | terms, []
    # One `Name: text` alone is only a sentence with a colon.
    defines = sum(bool(run_in(line)) for line in heading.paragraphs) > 1
    for line in (line for part in (heading, *heading.children) for line in part.paragraphs):
        if defines and (term := run_in(line)) and "keyword" not in fold(term[0]):
            names.append(term[0])
            if (key := fold(_name(term[0]))) not in terms:
                known[key] = heading.add(Kind.TERM, term[0], line.page, Line(term[1]))
        elif (listed := _LIST.search(line.text)) and not SEE_ALSO.match(line.text):
            names += _ITEM_GAP.split(listed[1])
    return list(filter(None, (known.get(fold(_name(name.strip()))) for name in names)))


def _calls_itself_a_keyword(part: OutlinePart) -> bool:
    """As in "Glide is a keyword", "the glide keyword", or a definition that opens "A keyword that"."""
    texts = [] if part.subheadings and part.number else [line.text for line in _text(part)[:2]]
    if "keyword" not in "".join(texts).lower():
        return "(keyword" in part.title.lower()
    name = rf"[“\"]?{re.escape(_name(part.title))}(?: (?:{_PARAMETER}))?[”\"]?"
    is_one = rf"(?:^|[\d.] ){name} is an? (?:[\w-]+ ){{0,2}}keyword\b(?!['’])"
    says_so = re.compile(rf"{is_one}|^(?:\d\S* )?[^.]*\bthe {name} keyword\b", re.I)
    return any(map(says_so.search, texts)) or bool(_OPENS_AS_KEYWORD.match(texts[0]))


def _make_keyword(part: OutlinePart, title: str, term: OutlinePart | None) -> None:
    """Its text is its glossary line, and all under its heading. A numbered one is added beside its rules."""
    if part.kind == Kind.SECTION:
        part.take_in_sections()
    keyword = term or (part.add(Kind.KEYWORD, "", part.page) if part.number else part)
    said = {each.text for each in keyword.paragraphs}
    keyword.paragraphs += [each for each in _text(part) if each.text not in said]
    name, headings = _name(title), [title, keyword.title]
    keyword.kind, keyword.title, keyword.number = Kind.KEYWORD, name, part.number
    parameter = _parameter(name, headings, keyword.paragraphs)
    keyword.details = {"parameter": parameter, "also": (*headings, name.partition(": ")[0])}


def _parameter(name: str, headings: list[str], text: list[Line]) -> str | None:
    """As a heading gives it, or as the text spells the keyword out: `“Glide N” means…`."""
    spelled = re.compile(rf"\b((?i:{re.escape(name)})) ({_PARAMETER})(?=[.,]?[”\"]| means| is )")
    for found in (*map(_IN_HEADING.fullmatch, headings), *(spelled.search(line.text) for line in text)):
        if found and found[2]:
            return re.sub(r"^[\[(]([NXY])[\])]$", r"\1", found[2])
    return None


def _text(part: OutlinePart, with_subrules: bool = True) -> list[Line]:
    """What it says less its heading, and then each rule under it with its number."""
    if part.kind != Kind.RULE:
        return part.paragraphs
    first, *rest = part.paragraphs
    lines = [Line(first.text.removeprefix(part.title).lstrip(" :.–—-"), first.page), *rest]
    for rule in (each for each in part.walk() if with_subrules and each.kind == Kind.RULE):
        first, *rest = rule.paragraphs
        lines += [Line(f"{rule.number} {first.text}", first.page), *rest]
    return [line for line in lines if line.text]


def _name(title: str) -> str:
    found = _IN_HEADING.fullmatch(title)
    name = without_qualifier(found[1]) if found else title
    return name[1:-1] if name[:1] + name[-1:] in ("[]", "<>", "【】") else name
