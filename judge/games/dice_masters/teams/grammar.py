"""How a team is written down: the one table that both the command and the site's team box read.

A pattern is in the syntax that Python and JavaScript share: numbered groups, no possessive repeats, and
`\\w`, `\\d` and `\\b` for ASCII alone. `^` and `$` match at each line.
"""

import re
from functools import cache

_BASIC_ACTION = r"(?:epic )?basic action(?: card)?s?|bacs?"
_SECTION = r"(?:characters?|(?:non[- ]basic )?actions?|cards?|main|team|list|roster|dice)"
_SECTIONS = rf"(?:({_BASIC_ACTION}|basics)|{_SECTION}(?:(?: and | & | ?/ ?| ){_SECTION}){{0,3}})"
_LINK_START = r"(?:\S*?(?:[?&#;]|%26|%3F))?cards(?:=|%3D)"
# Mail programs break a long link, and people put spaces after its semicolons.
_LINK_REST = r"(?:(?:\S*(?:[;,]|%3B))?\d{1,3}x\d|\S*&(?:name|bans)=)"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_WORD = r"[^\s\d,:\[\]–—-]{1,12}"
_DAY = (
    rf"(?:\d{{1,4}}[./-]\w{{1,3}}[./-]\d{{1,4}}|(?:{_WORD},? ){{0,2}}{_WORD}(?: \d{{1,2}}(?:,? \d{{4}})?)?)"
)
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|today|yesterday)"
_TIME = rf"(?:\d{{4}}-\d\d-\d\dT{_CLOCK}[\d.:+Z-]*|(?:{_WEEKDAY}, )?(?:{_DAY},? (?:at )?)?{_CLOCK})"
_SPEAKER = r"([^:\[\]<>\t\n]{1,60}?)"
_END = r"(?= *(?:$|[,;|\t()\[\]]))"

# These ignore case.
PATTERNS = {
    # One card. A letter in brackets belongs to the name, as in Thor (F), and a code stands by itself.
    "divider": r'[\[\]:,;|\t"“”–—]|\((?![a-z]\))|(?<!\([a-z])\)| [-=]|- '
    rf"|(?<!\S)(\d{{1,3}}(?!(?:st|nd|rd|th)\b)[a-z]\w+(?!\S)|(?:{_BASIC_ACTION})$)",
    "brackets": r"[(\[](\d|[^()\[\]]{2,60})[)\]]",
    "basic action": rf"^(?:{_BASIC_ACTION})$",
    "card type": rf"^(?:{_BASIC_ACTION}|character|action)$",
    "die letter": r" \(\w\)$",
    "count": r"^(?:[x×] ?)?(\d{1,3})(?:[.,]0+)?(?: ?(?:[x×]|dice|die))?$",
    # The lines of a list. An emoji is a bullet before dice, and elsewhere may adorn the team's name.
    "bullet": r"^(?:(?:[-*+•·◦▪●○■‣⁃–—>☐☑✓✔\uf0b7]|\[[ x]\]|\d{1,2}[.)](?!\d))\s*"
    r"|[^ -~]{1,8} ?(?=\d{1,2} ?[x×] ))+",
    "markup": r"^```\w*$|^#+(?=\s)|\*\*|__|`|^={2,}|(?<!=)={2,}$",
    "full width": r"[\uff01-\uff5e]",
    "quoted cell": r'(?<![^\n,;\t])"(?:[^"]|"")*"(?![^\n,;\t])',
    "line number": r"^ *(\d{1,2})[ \t,;]+(?![x×*] )",
    "team name": r"^(?:team ?name|team|name)(?: ?[:=\t,;]| [-–—] )(.*)",
    "inline heading": rf"^{_SECTIONS}(?: ?\(\d\)| ?#?[12])? ?(?::|[-–—] )\s*",
    "detail": r"^(?:(?:player|format|event|date)\s?[:=\t,;].*|sep=.|https?://\S*)$",
    "note": r"^(?:notes?\s?[:=\t,;].*|(?:[^\s:\d]+ ){3,}[^\s:\d]+:)$",
    "codes alone": r"^(?:(?:\d{1,3}[a-z][a-z0-9]+|\d{4,6})(?:[;, ]+|$))+$",
    "between cards": r"[,;\t]+",
    "between basic actions": r",? (?:and|&) |[,;\t/+|]+",
    "team heading": r"^[ \t#*_>-]*(?:team|list|deck) ?#?(?:(1|a|one)|[2-9b-d]|two|three)\b[*_]*"
    r"(?: ?[:.)–—-][*_ \t]*|[ \t]*$|[ \t]+(?=\S*cards=))",
    # These two read a line's folded words.
    "heading": rf"^(?:\d{{1,2}} )?{_SECTIONS}(?: (?:\d{{1,2}}|cards|dice|max))*$",
    "total": r"^(?:(?:\d{1,3}|totals?|cards|dice|basic actions)(?: |$))+$",
    # A Team Builder link.
    "link": rf"(?<!\S){_LINK_START}\S*(?:\s+(?!{_LINK_START}){_LINK_REST}\S*)*",
    "gap between items": r"(?<![\d\s])\s+(?=\d{1,3}x\d)",
    "wrapped link": r"%(?:26|3F)cards%3D",
    "link cards": r'(?:^|[?&#;])cards=([^&#"<>()\[\]]*)',
    "link bans": r'[?&;]bans=([^&#"<>()\[\]]*)',
    # The Team Builder leaves a name's own brackets unencoded, so only an unmatched one ends the link.
    "link name": r'[?&;]name=((?:[^&#"<>()\[\]]|\([^&#"<>()]*\))*)',
    # Who sent a link or what it is called, as in "Robin: http…" and "[Hulk Smash](http…".
    "link label": r"(?:^[^\s:\d]+(?: [^\s:\d]+){0,2}(?:: +| [-–—] +|\t)|\[[^\[\]\n]*\]\()(?=\S*cards=)",
    "link in a cell": r'^.*\S[,;\t|]+"?(?:http\S*|[?])cards=',
    # What goes with the messages of a chat.
    "submit": r"^\s*[.!/]submit\b:?",
    "time alone": rf"^\[?(?:{_CLOCK}|(?=.*\d{{4}}){_TIME})\]?$",
    # Discord breaks a copied line before its dash, and may put a badge on a line of its own.
    "broken opening": r"\n(?:(BOT|APP)\n)? *— *\n?",
    # Slack copies the time onto a line of its own, indented under the name.
    "time under a name": rf"(?<=\S)\n +(?={_CLOCK}$)",
}

CASE_SENSITIVE_PATTERNS = {
    # "4xBeast" has dice, but "4xfc" is a code. A capital X and a space end names such as Professor X.
    "marked dice": r"^(\d{1,3})(?: ?[×*]|[xX](?![a-zA-Z])|x(?=[A-Z][a-z]|[a-zA-Z]+:)| [xX](?![-\w])"
    r"| ?[dD]ic?e\b(?: of\b)?)|^[xX×] ?(\d\d?) "
    rf"|(?<![^\s,(\[])(?:(?:[x*] ?|X)(\d{{1,3}})|(\d{{1,3}}) ?(?:[xX×]|[dD]ic?e)){_END}"
    rf"|× ?(\d{{1,3}}){_END}",
    "cell of dice": rf"(?:(?<![^,;|\t(\[=–—])|(?<= -|: )) *(\d\d?)(?:\.0)?(?:{_END}|(?=:))",
    # A greater number is a card's, as in "93 AvX".
    "bare dice": r"^(1?\d|20) (?!of \d)|(?<!#) (1?\d|20)(?=$| \([^()]*\)$)",
    # Dice before or after a name, as in "4x Thing" and "Thing x4".
    "counted card": r"(?<!\S)(?:\d\d? ?[xX×*] ?[A-Z]|[xX×]\d\d?$)",
}

# The line that opens a message, as each chat program copies it: the speaker, then the start of the message.
CHAT_OPENINGS = (
    rf"\[{_TIME}\] ?<?{_SPEAKER}(?:[:>](.*)|$)",
    rf"{_CLOCK}\s+from {_SPEAKER} to [^:]{{1,60}}:(.*)",
    rf"(?=\d|{_WEEKDAY},){_TIME}(?: [-–—])?\s<?{_SPEAKER}(?::(?!//)|>)(.*)",
    rf"{_SPEAKER} [–—-] {_TIME}(?: uhr)?()",
    rf"{_SPEAKER},? \[{_TIME}\]:?(.*)",
    rf"(?!\w+ \d\d?, \d{{4}} ){_SPEAKER}(?:,? {_WEEKDAY},?(?: at)? |(?:today|yesterday) at |,? ){_CLOCK}()",
    rf"<{_SPEAKER}> (.*)",
)

# The headings of one team's table, folded, by what the column holds.
_HEADINGS = {
    "dice": "dice|die|qty|quantity|count|amount|copies|dicecount|numberofdice|ofdice",
    "name": "name|card|cards|cardname|character|title",
    "subtitle": "subtitle|subname|version",
    "set": "set|setcode|expansion",
    "code": "code|cardcode|id",
    "type": "type|cardtype",
    "note": "note|notes|comment|comments",
    "other": "number|no|cost|energy|rarity|maxdice|affiliation",
}
CARD_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split("|")}

# The whole headings under which a sign-up sheet has its players' names. Any other must be pointed out.
PLAYER_HEADINGS = (
    *("Player", "Player name", "Name", "Your name", "What is your name?", "Full name"),
    *("Gamer tag", "Nickname", "Display name", "Participant"),
)

NUMBERS = {
    # Nobody lists 1, 2, 3, 4 and 5 dice in that order, and so on to the end.
    "lines that show numbering": 6,
    "most cuts in a line": 30,
    "most cuts in a card": 3,
    "most words in a name": 8,
    "letters for one slip": 6,
    "letters for a slip in talk": 8,
    "letters for two slips": 14,
    "most suggestions": 3,
    "most candidates": 8,
    # A judge will want to know of a ban in another format, unless that list is so long that it says little.
    "most bans worth a note": 200,
}


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Compiled at its first use, since a link needs few of them."""
    if name in CASE_SENSITIVE_PATTERNS:
        return re.compile(CASE_SENSITIVE_PATTERNS[name], re.ASCII | re.MULTILINE)
    return re.compile(PATTERNS[name], re.ASCII | re.MULTILINE | re.IGNORECASE)


def has_link(text: str) -> bool:
    return bool(pattern("link").search(text))
