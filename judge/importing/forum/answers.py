"""The rules team's answers in a thread, each with the question that it answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from judge import limits
from judge.importing.forum.addresses import is_thread_address, lasting
from judge.importing.forum.threads import Forum, Post, PostPart, Thread

# Inside a player's words, this would pass for the start of the official answer.
_ANSWER_LABEL = re.compile(r"\b(Answer):")


@dataclass(frozen=True)
class ForumAnswer:
    """One post of the rules team as a ruling's text."""

    post: Post
    text: str
    url: str | None

    @property
    def date(self) -> str:
        return self.post.time[:10]


def answers_in(thread: Thread, forum: Forum) -> tuple[list[ForumAnswer], list[str]]:
    """The answers, and why any other post under the team's name was left out."""
    answers, left_out = [], []
    for index, post in enumerate(thread.posts):
        if not forum.is_team(post.author):
            continue
        text, url = _Replies(thread, index, forum).text_of(post), thread.url
        if url and is_thread_address(url) and post.number and post.page > 1:
            url = f"{lasting(url, p=post.number)}#p{post.number}"
        if reason := post.doubt or _fault(post, text):
            left_out.append(f"left out the post by {post.author} of {post.time[:10] or 'no date'}: {reason}.")
        else:
            answers.append(ForumAnswer(post, text, url))
    return answers, left_out


def _fault(post: Post, text: str) -> str:
    if not post.time:
        return "its date cannot be read. Give it with --date, or save the page when it shows the day"
    if len(text) > limits.TEXT_CHARACTERS:
        return f"it is over the limit of {limits.TEXT_CHARACTERS:,} characters"
    return "" if text else "it has no words of its own"


class _Replies:
    """What the post at `index` may reply to. The `opener` is unknown if an earlier page is missing."""

    def __init__(self, thread: Thread, index: int, forum: Forum) -> None:
        self.forum, self.earlier = forum, thread.posts[:index]
        self.players = [post for post in self.earlier if not forum.is_team(post.author)]
        self.authors = {post.author for post in self.earlier}
        first, pages = thread.posts[0], range(1, thread.posts[index].page)
        self.is_whole = thread.pages.issuperset(pages) and not first.subject.startswith("Re: ")
        self.opener = first if self.is_whole and first in self.players else None

    def text_of(self, post: Post) -> str:
        exchanges = list(self._exchanges(post))
        if len(exchanges) == 1 and not exchanges[0][0]:
            exchanges = [(self._open_question(), exchanges[0][1])]
        parts = []
        for question, said in exchanges:
            if asked := _ANSWER_LABEL.sub(r"\1 –", question.removeprefix("Question:").strip()):
                parts.append(f"Question: {asked}")
            is_reply = asked or self.players or not self.is_whole
            parts.append(f"Answer: {said.removeprefix('Answer:').strip()}" if is_reply else said)
        return "\n\n".join(parts)

    def _exchanges(self, post: Post) -> Iterator[tuple[str, str]]:
        """Each stretch of the team's own words, with the player's words that it quotes above them."""
        asked: list[PostPart] = []
        said: list[PostPart] = []
        for passage in self._without_sign_off(post.passages):
            if not self._is_a_players(passage, said):
                said.append(passage)
                continue
            if not all(each.quoted for each in said):
                yield self._quoted_question(asked), _joined(said)
                asked = []
            asked, said = [*asked, passage], []
        if not all(each.quoted for each in said):
            yield self._quoted_question(asked), _joined(said)

    def _is_a_players(self, passage: PostPart, above: Sequence[PostPart]) -> bool:
        """The team also quotes cards, rulebooks and itself, and those quotations are part of its answer."""
        if not passage.quoted or self.forum.is_team(passage.cited):
            return False
        if any(passage.cited == post.author for post in self.players):
            return True
        asks, is_repeat = "?" in passage.text, any(post.says(passage.text) for post in self.players)
        if above:
            return asks and (is_repeat or bool(passage.cited))
        return asks or is_repeat or bool(passage.cited and not self.players)

    def _quoted_question(self, quotations: Sequence[PostPart]) -> str:
        """A quotation that asks nothing stands for its post, or is a remark on the opening question."""
        text = "\n\n".join(each.text for each in quotations)
        if "?" in text or not text:
            return text
        post = next((post for post in self.players if post.says(text)), None)
        if post and self._asks(post):
            return self._own_words(post)
        remark = _joined([replace(quotations[0], text=text)])
        return f"{self._own_words(self.opener)}\n\n{remark}" if self.opener else remark

    def _open_question(self) -> str:
        """What an answer without a quotation replies to: the last that was asked since the team spoke."""
        turns: list[list[Post]] = [[]]
        for post in self.earlier:
            if self.forum.is_team(post.author):
                if not post.doubt:
                    turns.append([])
            # Until the first answer, other players are guessing at it.
            elif self._asks(post) and (turns[1:] or post.author == (self.opener or post).author):
                turns[-1].append(post)
        asking = next(filter(None, reversed(turns)), [])
        return "\n\n".join(filter(None, map(self._own_words, asking)))

    def _asks(self, post: Post) -> bool:
        return post is self.opener or "?" in self._own_words(post)

    def _own_words(self, post: Post) -> str:
        """A player's post with the card text that it quotes, and without what it quotes of other posts."""
        own = [each for each in post.passages if each.cited not in self.authors]
        return _joined(self._without_sign_off([each for each in own if not self.forum.is_team(each.cited)]))

    def _without_sign_off(self, passages: Sequence[PostPart]) -> Sequence[PostPart]:
        rest, _, last = passages[-1].text.rpartition("\n") if passages else ("", "", "")
        if not (passages and self.forum.is_sign_off(last)):
            return passages
        return [*passages[:-1], replace(passages[-1], text=rest.rstrip())] if rest else passages[:-1]


def _joined(passages: Sequence[PostPart]) -> str:
    def shown(passage: PostPart) -> str:
        words = passage.text if passage.text[0] in '"“' else f"“{passage.text}”"
        return f"{passage.cited} wrote: {words}" if passage.cited else words

    return "\n\n".join(shown(passage) if passage.quoted else passage.text for passage in passages)
