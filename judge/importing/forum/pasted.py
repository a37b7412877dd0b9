"""A thread that was selected in a browser and pasted as text.

Text has no markup, so a player can write a line that looks like a post's header. Only the user can say that
the headers are real. And a quotation is known only by repeating an earlier post.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from judge import limits
from judge.importing.forum.addresses import lasting, parameter
from judge.importing.forum.threads import CUT_SHORT, Forum, Post, PostPart, Thread, check_post_count, tidied
from judge.text.dates import time_in
from judge.text.names import fold

_AUTHOR, _SUBJECT = r"(?P<author>[^\n»]{1,60}?)", r"(?P<subject>.{0,200}?)"
_DATE, _ICON = r"(?P<date>.{0,50}\d.{0,12}?)", r"(?:(?:Unread |New )?[Pp]ost\s{0,3})?"
# The headers of prosilver, its print view, subsilver2, and its print view.
_HEADERS = (
    rf"^{_ICON}by {_AUTHOR}(?: ?» ?| on (?=\w{{3}} \w{{3}} \d\d, \d{{4}} \d+:)){_DATE}$",
    rf"^{_ICON}Posted: {_DATE}\n+by {_AUTHOR}$",
    rf"^{_AUTHOR}\s+Post subject: ?{_SUBJECT}\s*{_ICON}Posted: {_DATE}$",
    rf"^Author:\s+{_AUTHOR} \[ {_DATE} \]\n+Post subject:\s?{_SUBJECT}$",
)
_HAS_HEADER = re.compile("»|Postby |Posted: |Post subject:")
_PROFILE_BELOW = re.compile(
    r"\A(?:.*\n){0,10}?Joined: .*\n+Posts: [\d,]+\n(?:(?:Location|Has thanked|Been thanked): .*\n)*"
)
_AFTER_A_POST = (
    r"(?:_{17}|Top(?: +Profile.*)?|Last edited by .* on .*|Display posts from previous.*"
    r"|Post (?:a reply|Reply)|Who is online|Powered by phpBB.*|All times are (?:UTC|GMT).*"
    r"|(?:\d+ posts? • )?Page \d+ of \d+\b.*|Return to (?:Board index|“.*”|(?:[A-Z][\w&-]*+ ?)+))$"
)
_BUTTON = re.compile(
    r"(?:• ?|\* )?(?:Quote|Report this post|Reply with quote|Edit post|Post a reply|Contact:.*|)"
)
_PAGE_OF = re.compile(r"^(?:\d+ posts? • )?Page (\d{1,5}) of (\d{1,5})\b", re.M)
_ADDRESS = re.compile(r"^https?://\S+/viewtopic\.php\?\S+$", re.M)
_QUOTE_DATE = r"\w{3} \w{3} \d\d, \d{4} \d+:\d\d [ap]m"
_WROTE = re.compile(rf"((?:\S{{1,40}} ){{1,3}}?)wrote: ?(?:↑ ?(?:{_QUOTE_DATE})?)?")
# A shorter line, such as "Yes.", is in an earlier post by chance.
_TELLING_LETTERS = 20
_UNCLEAR = "it quotes a post that is not in the text, so where the quotation ends cannot be told"


def read_pasted(text: str, name: str, url: str | None, forum: Forum) -> Thread | None:
    text = tidied(text) if _HAS_HEADER.search(text) else ""
    # The page's own style comes first. A header of another style was pasted into a post.
    first = min(filter(None, (re.search(h, text, re.M) for h in _HEADERS)), key=re.Match.start, default=None)
    headers = list(first.re.finditer(text)) if first else []
    if not any(time_in(header["date"]) for header in headers):
        return None
    check_post_count(len(headers), name)
    top = text[: headers[0].start()]
    page, count = map(int, found.groups()) if (found := _PAGE_OF.search(top)) else (1, 1)
    subjects = [header.groupdict().get("subject") or _line_above(header) for header in headers]
    title = subjects[0] or next((each for each in subjects if each.startswith("Re: ")), "")
    posts: list[Post] = []
    for header, following, subject in zip(headers, [*headers[1:], None], subjects, strict=True):
        body = _body(header, following, title, forum)
        passages, doubt = _passages(body, posts[-50:])
        if not following and _breaks_off(body, text, forum):
            doubt = CUT_SHORT
        posts.append(Post(header["author"], time_in(header["date"]), passages, None, subject, page, doubt))
    address = url or (found[0] if (found := _ADDRESS.search(top)) else None)
    number, title = parameter(address, "t"), title.removeprefix("Re: ")
    return Thread(title, tuple(posts), number, address and lasting(address), count, is_pasted=True)


def _line_above(header: re.Match[str]) -> str:
    """In prosilver, the post's subject."""
    lines = header.string[max(0, header.start() - 2000) : header.start()].split("\n")
    return next((line for line in reversed(lines) if not _BUTTON.fullmatch(line)), "")


def _body(header: re.Match[str], following: re.Match[str] | None, title: str, forum: Forum) -> str:
    """A post's text, without the profiles, buttons and foot of the page around it."""
    text = header.string[header.end() : following.start() if following else None]
    if following and ((subject := _line_above(following)).startswith("Re: ") or subject == title):
        text = text[: text.rfind(f"\n{subject}")]
    accounts = "|".join(re.escape(each["author"]) for each in (header, following) if each)
    profile = rf"(?:User avatar\n+)?(?:{accounts})\n(?:.*\n){{0,8}}?Posts: \d"
    text = _PROFILE_BELOW.sub("", text + "\n")
    lines = re.split(f"^(?:{profile}|{_AFTER_A_POST})", text, maxsplit=1, flags=re.M)[0].split("\n")
    signed = [number for number, line in enumerate(lines, 1) if forum.is_sign_off(line)]
    return "\n".join(lines[: signed[-1]] if signed and forum.is_team(header["author"]) else lines).strip()


def _breaks_off(body: str, text: str, forum: Forum) -> bool:
    """Whether the text ends inside a sentence of this post. A few words, such as "Yes", need no full stop."""
    line = body.rpartition("\n")[2]
    return text.endswith(line) and line.count(" ") > 5 and line[-1].isalnum() and not forum.is_sign_off(line)


def _passages(text: str, earlier: Sequence[Post]) -> tuple[tuple[PostPart, ...], str]:
    """A post's passages, and a doubt if its own words cannot be told from a quotation."""
    if len(text) > limits.TEXT_CHARACTERS * 2:
        # This is too long for a ruling whatever it quotes.
        return (PostPart(text),), ""
    said = " ".join(fold(post.text) for post in earlier)
    lines = [line for line in text.split("\n") if not re.fullmatch(f"↑?{_QUOTE_DATE}", line)]
    # Each line with the name that it is quoted from: empty for no name, and None for the post's own words.
    marked: list[tuple[str | None, str]] = []
    cited: str | None = None
    opens, doubt, below = False, "", sum(map(_is_substantial, lines))
    for line in lines:
        below -= _is_substantial(line)
        while wrote := _WROTE.match(line):
            cited, line, opens = cited if opens else wrote[1].strip(), line[wrote.end() :], True
        if opens and fold(line):
            opens = False
            if below > 1 and not any(post.author == cited and post.says(line) for post in earlier):
                doubt = _UNCLEAR
        elif line.startswith(">"):
            cited, line = cited or "", line.lstrip("> ")
        elif key := fold(line):
            is_telling = len(key) >= _TELLING_LETTERS
            if cited is None:
                is_quoted = is_telling and ("?" in line or not marked)
            else:
                # The last line that says something is the post's own, and so is a bare answer.
                is_quoted = below > 0 and (is_telling or not re.match("yes|no|correct|right", key))
            cited = (cited or "") if is_quoted and key in said else None
        marked.append((cited, line))
    runs = ((name, "\n".join(line for _, line in run)) for name, run in groupby(marked, lambda pair: pair[0]))
    parts = (PostPart(tidied(own), name is not None, name or None) for name, own in runs if own.strip())
    return tuple(parts), doubt


def _is_substantial(line: str) -> bool:
    """A sign-off, which starts with a dash, is not."""
    return bool(fold(line)) and not re.fullmatch(r"[-–—~] ?[^.?!]*", line)
