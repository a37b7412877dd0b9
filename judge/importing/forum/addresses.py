"""phpBB's addresses: `f` is the forum, `t` the thread, `p` a post, and `start` where a page begins."""

import re

# A session's id, a search's words and the choice of view say nothing about which thread is meant.
_PASSING = ("", "sid", "hilit", "view", "start")


def parameter(url: str | None, name: str) -> int | None:
    found = re.search(rf"[?&;]{name}=([0-9]{{1,12}})\b", url or "")
    return int(found[1]) if found else None


def is_thread_address(url: str | None) -> bool:
    return "viewtopic.php?" in (url or "")


def host_of(url: str | None) -> str:
    found = re.fullmatch(r"https?://(?:www\.)?([^/?#\s]++)\S*", url or "", re.I)
    return found[1].lower() if found else ""


def lasting(url: str, **parameters: int) -> str:
    """`url` as anyone can open it later, with `parameters` in place of its own."""
    page, _, query = url.partition("#")[0].partition("?")
    kept = [pair for pair in query.split("&") if pair.partition("=")[0] not in (*_PASSING, *parameters)]
    added = [f"{name}={value}" for name, value in parameters.items()]
    return f"{page}?{'&'.join(kept + added)}".removesuffix("?")
