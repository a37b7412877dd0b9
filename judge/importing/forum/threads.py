"""A thread and its posts, whichever form they were read from, and what a pack says of its forum."""

import re
from dataclasses import dataclass, field, replace
from typing import Self

from judge.errors import InputError
from judge.model import Json
from judge.packs.records import Pack
from judge.text.names import fold

# Each post is compared with those above it, so their number bounds the time.
MOST_POSTS = 500
CUT_SHORT = "the file stops in the middle of the page, and perhaps of this post"


@dataclass(frozen=True)
class Forum:
    """`rules_team` has the accounts whose posts are official, and `sign_offs` their closing lines."""

    title: str
    url: str | None = None
    rules_team: tuple[str, ...] = ()
    sign_offs: tuple[str, ...] = ()

    @classmethod
    def of(cls, settings: Json) -> Self:
        table, game = settings.get("forum", {}), settings["game"]
        title = table.get("title") or f"{game.get('title', game['id'])} rules forum"
        team, sign_offs = tuple(table.get("rules_team", ())), tuple(table.get("sign_offs", ()))
        return cls(title, game.get("forum"), team, sign_offs)

    def require_team(self) -> None:
        if not self.rules_team:
            raise InputError(
                f"Who speaks for the game on the {self.title} is not known. "
                'Import a pack that names its accounts, as in: [forum] rules_team = ["account"]'
            )

    def is_team(self, account: str | None) -> bool:
        """Only case is ignored: `dm_rules-team` could be anyone's account."""
        return bool(account and account.lower() in map(str.lower, self.rules_team))

    def team_posts(self, thread: "Thread") -> list["Post"]:
        return [post for post in thread.posts if self.is_team(post.author)]

    def is_sign_off(self, line: str) -> bool:
        return fold(line) in map(fold, self.sign_offs)


@dataclass(frozen=True)
class PostPart:
    """A post's own words, or a quotation. `cited` is the name over a quotation, if it has one."""

    text: str
    quoted: bool = False
    cited: str | None = None


@dataclass(frozen=True)
class Post:
    """`time` is as `2018-03-26T12:56` in the page's zone, or empty. `doubt` says why not to trust it."""

    author: str
    time: str
    passages: tuple[PostPart, ...]
    number: int | None = None
    subject: str = ""
    page: int = 1
    doubt: str = ""

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)

    def says(self, text: str) -> bool:
        return bool(key := fold(text)) and key in fold(self.text)


@dataclass(frozen=True)
class Thread:
    """`number` is the `t` of its address. Its `posts` may be from only some of its pages."""

    title: str
    posts: tuple[Post, ...]
    number: int | None = None
    url: str | None = None
    page_count: int = 1
    is_pasted: bool = False

    @property
    def pages(self) -> set[int]:
        return {post.page for post in self.posts}

    def is_same(self, other: "Thread") -> bool:
        if self.number and other.number:
            return self.number == other.number
        return self.page_count == other.page_count > 1 and fold(self.title) == fold(other.title)

    def with_page(self, other: "Thread") -> "Thread":
        """Both as one thread. Of a post that is on both, the copy in `other` is kept."""
        first = min(self, other, key=lambda thread: min(thread.pages))
        posts = {(post.author, post.time, fold(post.text)): post for post in self.posts + other.posts}
        return replace(
            first,
            posts=tuple(sorted(posts.values(), key=lambda post: (post.page, post.time or "9"))),
            number=self.number or other.number,
            url=first.url or self.url or other.url,
            page_count=max(self.page_count, other.page_count),
        )


@dataclass(frozen=True)
class ThreadPack(Pack):
    """Threads on their way in. They become records once it is known which answers are already held.

    With `only_news`, an answer that is held is left out and an unanswered thread is not reported.
    """

    only_news: bool = False
    authority: str = "official"
    threads: tuple[Thread, ...] = field(default=(), compare=False)


def check_post_count(count: int, name: str) -> None:
    if count > MOST_POSTS:
        raise InputError(f"{name} is over the limit of {MOST_POSTS} posts. Import one thread a file.")


def tidied(text: str) -> str:
    """With one blank line between paragraphs."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in text.split("\n"))).strip()
