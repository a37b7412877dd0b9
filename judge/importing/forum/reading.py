"""A file or download as a thread, and the saved pages of one thread as one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from judge.errors import InputError
from judge.importing.documents.description import Description
from judge.importing.forum.addresses import host_of
from judge.importing.forum.pages import read_page
from judge.importing.forum.pasted import read_pasted
from judge.importing.forum.threads import Forum, Thread, ThreadPack
from judge.importing.html import page_content
from judge.packs.records import Pack


def read_thread(text: str, name: str, forum: Forum, url: str | None = None) -> Thread | None:
    """None if `text` is no thread. `url` is its address, where that is known."""
    content, is_markup = page_content(text, name)
    if not is_markup:
        return read_pasted(content, name, url, forum)
    return read_page(content, name, url, forum.url)[0]


def as_document(text: str, thread: Thread | None, forum: Forum) -> str:
    """What of `text` may be a known document. Beside the team's posts, a player's is not."""
    if thread and 0 < len(forum.team_posts(thread)) < len(thread.posts):
        return opening_of(thread, forum)[0]
    return text


def opening_of(thread: Thread, forum: Forum) -> tuple[str, Thread]:
    """The text of the team's posts that open `thread`, which is empty if a player does; and the rest."""
    opening = [post.text for post in takewhile(lambda post: forum.is_team(post.author), thread.posts)]
    text = "\n\n".join([thread.title, *opening, ""]) if opening else ""
    return text, replace(thread, posts=thread.posts[len(opening) :])


def thread_pack(thread: Thread, name: str, game: str, forum: Forum, description: Description) -> Pack | None:
    """None for a thread without the rules team that the user describes as someone else's document."""
    by_team = forum.team_posts(thread)
    if not by_team and description.title and description.authority in ("community", "house"):
        return None
    forum.require_team()
    if by_team and thread.is_pasted and not description.authority:
        times = ", ".join(post.time.replace("T", " ") or "undated" for post in by_team)
        raise InputError(
            f"{name} is pasted text, in which a player can imitate a post of the rules team. Save the thread "
            f"as a web page and import that. Or check on the forum that {by_team[0].author} wrote each of "
            f"these posts, and add --authority official: {times}."
        )
    warnings = []
    if by_team and forum.url and thread.url and host_of(thread.url) != host_of(forum.url):
        warnings.append(f"{name} is not from {host_of(forum.url)}. Unless it is a mirror, undo this import.")
    # Only a whole day stands in for a post's date.
    day = f"{description.date}T00:00" if len(description.date or "") == len("2024-03-01") else ""
    posts = tuple(replace(post, time=post.time or day) for post in thread.posts)
    thread = replace(thread, posts=posts, title=thread.title or description.title or "")
    authority = description.authority or "official"
    return ThreadPack(game, warnings=tuple(warnings), complete=False, threads=(thread,), authority=authority)


def with_pages_joined(packs: Sequence[tuple[str, Pack]]) -> list[tuple[str, Pack]]:
    """A question may be on one page of a thread and its answer on the next."""
    joined: list[tuple[str, Pack]] = []
    for name, pack in packs:
        for index, (first_name, first) in enumerate(joined):
            if isinstance(first, ThreadPack) and isinstance(pack, ThreadPack):
                (thread,), (page,) = first.threads, pack.threads
                if thread.is_same(page):
                    joined[index] = f"{first_name}, {name}", replace(first, threads=(thread.with_page(page),))
                    break
        else:
            joined.append((name, pack))
    return joined
