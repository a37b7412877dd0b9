"""A pasted chat log, in which players post their teams."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from judge.games.dice_masters.teams.events.submission import Intake, Submission
from judge.games.dice_masters.teams.grammar import CHAT_OPENINGS, has_link, pattern
from judge.games.dice_masters.teams.links import split_teams

UNNAMED = "Unnamed"

_NO_NAME = r"(?:my |the )?(?:team|list|deck|link|url|here|and|or|see|mine)\b"
_NAME = rf"(?!{_NO_NAME})([^\W\d][^\s,;|=:]*(?: [^\s,;|=:]+){{0,2}})"
# Without times: a name after "Player:", before a link or a command, or on a line of its own above a link.
_NAMINGS = (
    r"player(?: name)?: *(.{1,60})()",
    rf"[-*•\d.) ]*{_NAME}(?::| [-–—]) +((?:[.!/]submit\b|(?:.* )?\S*cards=|team \w\b).*)",
    rf"[-*•\d.) ]*{_NAME} (http\S*cards=\S+)",
    rf"{_NAME}:?()(?=\n(?:[^:\n]* )?\S*cards=)",
)
_BOT = re.compile(r"(?<![A-Z])(?:BOT|APP)$")
_SIGNS_UP = re.compile(
    r"^\s*[.!/](?:here|register)\b|\b(?:my|mine|i['’]?m in|i['’]ll|i will|(?:count|sign) me)\b", re.I | re.M
)
_LIKE_A_CARD = re.compile(r"\S: | [-–—] |^\W*\d\d?[x×* ]|[ x×]\d\d?$|\bbasic action|\bbacs?\b", re.I)
_LINES_OF_A_LIST = 3


@dataclass
class _Message:
    speaker: str
    line: int
    submitted: bool = False
    lines: list[str] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    @property
    def has_team(self) -> bool:
        cards = sum(bool(_LIKE_A_CARD.search(part)) for part in re.split("[\n;]", self.text))
        return has_link(self.text) or cards >= (1 if self.submitted else _LINES_OF_A_LIST)

    @property
    def is_sign_up(self) -> bool:
        return self.has_team or (self.speaker != UNNAMED and bool(_SIGNS_UP.search(self.text)))


def read_chat(text: str) -> Intake | None:
    """The submissions in `text`, or None if it is no chat log."""
    text = pattern("broken opening").sub(lambda match: f" {match[1] or ''} — ", text)
    text = pattern("time under a name").sub(" ", text)
    lines = [re.sub(" +", " ", line).strip() for line in text.split("\n")]
    openings = _openings(lines, (*CHAT_OPENINGS, *_NAMINGS))
    timed = openings.keys() & _openings(lines, CHAT_OPENINGS).keys()
    if openings and not timed:
        # Once a name is known, it opens any line that has it alone or before a colon.
        names = "|".join({re.escape(opening[1]) for opening in openings.values()})
        openings = _openings(lines, [f"({names})(?::(.*))?"]) | openings
    messages = list(_messages(lines, openings))
    posting = {each.speaker for each in messages if each.submitted or each.has_team} - {UNNAMED}
    # One typed list may have a time in its title.
    if len(posting) < (1 if timed and (has_link(text) or any(each.submitted for each in messages)) else 2):
        return None
    bots = list(dict.fromkeys(each.speaker for each in messages if _BOT.search(each.speaker)))
    signed_up = [each for each in messages if each.speaker in posting or each.is_sign_up]
    submissions = [_submission(each) for each in signed_up if each.speaker not in bots]
    known = {UNNAMED, *bots, *(each.player for each in submissions)}
    silent = [name for name in dict.fromkeys(each.speaker for each in messages) if name not in known]
    others = {"These wrote in the chat but gave no team": silent, "These bots were passed over": bots}
    return Intake(submissions, [f"{who}: {', '.join(names)}." for who, names in others.items() if names])


def _submission(message: _Message) -> Submission:
    """Any message may be sent for someone else, except the command with a link and no other word."""
    place, text = f"line {message.line}", message.text
    if not message.has_team:
        remark = (f"The message at {place}", "\n".join([text, *message.quoted]))
        return Submission(message.speaker, (), place, [remark])
    is_own = message.submitted and len(text.split()) == 1
    return Submission(message.speaker, split_teams(text), place, replaces=is_own)


def _openings(lines: Sequence[str], forms: Sequence[str]) -> dict[int, re.Match[str]]:
    """By line. A log has one form of opening: the first to appear, of those that appear again.

    So a message that only looks like an opening, such as "see you 18:00", stays a message.
    """
    with_next = ["\n".join(lines[number : number + 2]) for number in range(len(lines))]
    by_form = (
        {number: found for number, line in enumerate(with_next) if (found := opening.match(line))}
        for opening in (re.compile(f"(?:{form})$", re.I | re.M) for form in forms)
    )
    return max(by_form, key=lambda found: (len(found) > 1, -min(found, default=len(lines))))


def _messages(lines: Sequence[str], openings: dict[int, re.Match[str]]) -> Iterator[_Message]:
    """A command starts a message of its own, since a chat shows one name above several."""
    message = _Message(UNNAMED, 1)
    for number, line in enumerate(lines):
        if opening := openings.get(number):
            yield message
            message = _Message(opening[1].strip(" ,@~").removesuffix(" (pinned)"), number + 1)
            line = (opening[2] or "").strip()
        if command := pattern("submit").match(line):
            yield message
            message = _Message(message.speaker, number + 1, submitted=True)
            line = line[command.end() :].strip()
        if not pattern("time alone").fullmatch(line):
            (message.quoted if line.startswith("> ") else message.lines).append(line)
    yield message
