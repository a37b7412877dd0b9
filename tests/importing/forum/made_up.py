"""Made-up threads in each of phpBB's forms, and a forum that serves them on the loopback address."""

import contextlib
import re
import threading
from dataclasses import dataclass, field
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

TEAM = "dmrulesteam"
POSTS_A_PAGE, THREADS_A_PAGE = 10, 5
_QUOTE = re.compile(r"\[quote(?:=([^\]]+))?\]((?:(?!\[quote).)*?)\[/quote\]", re.S)


@dataclass
class Said:
    """A post. `text` may hold [quote=name]…[/quote]."""

    author: str
    time: str
    text: str
    signature: str = ""

    @property
    def date(self):
        moment = datetime.fromisoformat(self.time)
        return f"{moment:%a %b %d, %Y} {moment.hour % 12 or 12}:{moment:%M} {'ap'[moment.hour >= 12]}m"

    def quoting(self, cited, uncited):
        text = self.text
        while _QUOTE.search(text):
            text = _QUOTE.sub(lambda quote: (cited if quote[1] else uncited).format(*quote.groups()), text)
        return text


@dataclass
class Topic:
    number: int
    title: str
    posts: list[Said]

    @property
    def link(self):
        return f"./viewtopic.php?f=10&amp;t={self.number}&amp;sid=0123abcd"

    @property
    def url(self):
        return f"https://forum.example/bb/viewtopic.php?f=10&t={self.number}"

    def page(self, start):
        """Each post on a page with its number and subject."""
        for index, post in list(enumerate(self.posts))[start : start + POSTS_A_PAGE]:
            yield self.number * 100 + index, "Re: " * bool(index) + self.title, post


def pagination(link, total, start, step):
    links = ", ".join(f'<a href="{link}&amp;start={at}">{at // step + 1}</a>' for at in range(0, total, step))
    return f"Page <strong>{start // step + 1}</strong> of <strong>{-(-total // step)}</strong> {links}"


def page_of(topic, start):
    return pagination(topic.link, len(topic.posts), start, POSTS_A_PAGE)


def blockquoted(post):
    cited = "<blockquote><div><cite>{} wrote:</cite>{}</div></blockquote>"
    return post.quoting(cited, '<blockquote class="uncited"><div>{1}</div></blockquote>').replace(
        "\n", "<br />"
    )


def boxed(post):
    box = '<div class="quotetitle">%s</div><div class="quotecontent">{1}</div>'
    return post.quoting(box % "{0} wrote:", box % "<b>Quote:</b>").replace("\n", "<br />")


def prosilver(topic, start=0):
    posts = "".join(
        f"""<div id="p{number}" class="post bg2"><div class="inner"><div class="postbody">
        <h3><a href="#p{number}">{subject}</a></h3>
        <p class="author"><a href="./viewtopic.php?p={number}#p{number}"><img alt="Post" /></a>by
        <strong><a href="./memberlist.php?u=2">{post.author}</a></strong> &raquo; {post.date} </p>
        <div class="content">{blockquoted(post)}</div><div class="signature">{post.signature}</div></div>
        <dl class="postprofile"><dt><a href="./memberlist.php?u=2">{post.author}</a></dt>
        <dd><strong>Joined:</strong> Thu Jan 02, 2014 1:00 pm</dd></dl></div></div>"""
        for number, subject, post in topic.page(start)
    )
    return f"""<!DOCTYPE html><html><body id="phpbb"><h1>Rules</h1><div id="page-body">
    <h2><a href="{topic.link}">{topic.title}</a></h2><div class="pagination">{page_of(topic, start)}</div>
    {posts}<h3>Who is online</h3></div></body></html>"""


def prosilver_print(topic, start=0):
    posts = "".join(
        f"""<div class="post"><h3>{subject}</h3><div class="date">Posted: <strong>{post.date}</strong></div>
        <div class="author">by <strong>{post.author}</strong></div>
        <div class="content">{blockquoted(post)}</div></div><hr />"""
        for _, subject, post in topic.page(start)
    )
    return f"""<html><body id="phpbb"><div id="page-header"><h1>Rules</h1><h2>{topic.title}</h2>
    <p><a href="{topic.url}">{topic.url}</a></p></div>
    <div id="page-body"><div class="page-number">{page_of(topic, start)}</div>{posts}</div></body></html>"""


def subsilver(topic, start=0):
    posts = "".join(
        f"""<table class="tablebg"><tr class="row1">
        <td><a name="p{number}"></a><b class="postauthor">{post.author}</b></td>
        <td><table><tr><td class="gensmall"><div><b>Post subject:</b> {subject}</div>
        <div><b>Posted:</b> {post.date}</div></td></tr></table></td></tr>
        <tr class="row1"><td class="profile"><b>Joined:</b> Thu Jan 02, 2014 1:00 pm</td>
        <td><table><tr><td><div class="postbody">{boxed(post)}</div>
        <div class="postbody"><br />{"_" * 17}<br />{post.signature}</div></td></tr></table>
        </td></tr></table>"""
        for number, subject, post in topic.page(start)
    )
    return f"""<html><body><h2><a class="titles" href="{topic.link}">{topic.title}</a></h2>
    <table><tr><td class="nav">{page_of(topic, start)}</td></tr></table>{posts}</body></html>"""


def subsilver_print(topic, start=0):
    posts = "".join(
        f"""<hr /><table><tr><td>Author:</td><td><b>{post.author}</b> [ {post.date} ]</td></tr>
        <tr><td>Post subject:</td><td><b>{subject}</b></td></tr>
        <tr><td colspan="2"><hr class="sep" />{boxed(post)}</td></tr></table>"""
        for _, subject, post in topic.page(start)
    )
    return f"""<html><body><table><tr><td><span class="topic">{topic.title}</span><br />
    <span class="gensmall"><a href="{topic.url}">{topic.url}</a></span></td>
    <td><span class="gensmall">{page_of(topic, start)}</span></td></tr></table>{posts}</body></html>"""


def _pasted(form):
    def pasted(topic, start=0):
        posts = "".join(
            form.format(subject=subject, post=post, text=post.quoting("{} wrote:{}\n\n", "{1}\n\n"))
            for _, subject, post in topic.page(start)
        )
        page = f"Page {start // POSTS_A_PAGE + 1} of {-(-len(topic.posts) // POSTS_A_PAGE)}"
        return f"{topic.title}\n\nAsk your questions here!\n{page}\n\n{posts}\nWho is online\n\n2 guests\n"

    return pasted


_PROFILE = "{post.author}\n \nPosts: 14\nJoined: Thu Jan 02, 2014 1:00 pm\n"
PAGES = {form.__name__: form for form in (prosilver, prosilver_print, subsilver, subsilver_print)}
PASTED = {
    "profile below": _pasted("{subject}\n\nPostby {post.author} » {post.date}\n\n{text}\n" + _PROFILE + "\n"),
    "profile above": _pasted(
        _PROFILE + "{subject}\nQuote\nPost by {post.author} » {post.date}\n\n{text}\nTop\n"
    ),
    "print view": _pasted("{subject}\n\nPostPosted: {post.date}\nby {post.author}\n{text}\n\n"),
    "subsilver": _pasted(
        "{post.author}\t\n Post subject: {subject}\nPostPosted: {post.date} \nOffline\n\n"
        "Joined: Thu Jan 02, 2014 1:00 pm\nPosts: 14\n{text}\n\nTop\t Profile \n\n"
    ),
    "subsilver print": _pasted(
        "Author:  {post.author} [ {post.date} ]\nPost subject:  {subject}\n{text}\n\n"
    ),
}


def listing(topics, start, views=0, table=False):
    row = """<li class="row"><dl><dt>{title} by player-a</dt>
    <dd class="posts">{replies} <dfn>Replies</dfn></dd>
    <dd class="views">{views} <dfn>Views</dfn></dd><dd class="lastpost">{last}</dd></dl></li>"""
    if table:
        row = "<table><tr><td>{title}<td>player-a<td>{replies}<td>{views}<td>{last}</table>"
    rows = "".join(
        row.format(
            title=f'<a href="{topic.link}" class="topictitle">{topic.title}</a>',
            replies=len(topic.posts) - 1,
            views=views,
            last=topic.posts[-1].date,
        )
        for topic in topics[start : start + THREADS_A_PAGE]
    )
    pages = pagination("./viewforum.php?f=10&amp;sid=0123abcd", len(topics), start, THREADS_A_PAGE)
    return f'<html><body id="phpbb"><div class="pagination">{pages}</div><ul>{rows}</ul></body></html>'


@dataclass
class Site:
    """`faults` has, for a part of an address, what to answer in its place: each once, in turn.

    A fault is a status, a status with headers, a page, or "silence". Time passes only when the client sleeps.
    """

    topics: list[Topic] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    faults: dict[str, list] = field(default_factory=dict)
    requests: list[tuple[float, str]] = field(default_factory=list)
    agents: set[str] = field(default_factory=set)
    subsilver: bool = False
    time: float = 0
    url: str = ""
    closed: threading.Event = field(default_factory=threading.Event)

    def sleep(self, seconds):
        self.time += seconds

    def asked_for(self, part):
        return [path for _, path in self.requests if part in path]

    def answer(self, path):
        self.requests.append((self.time, path))
        for part, faults in self.faults.items():
            if part in f"{path}&" and faults:
                fault = faults.pop(0)
                if fault == "silence":
                    self.closed.wait(20)
                    return 500, {}, ""
                if isinstance(fault, str):
                    return 200, {}, fault
                return (*fault, "") if isinstance(fault, tuple) else (fault, {}, "")
        page, query = urlsplit(path).path, dict(parse_qsl(urlsplit(path).query))
        start = int(query.get("start", 0))
        if page == "/bb/viewforum.php":
            return 200, {}, listing(self.topics, start, len(self.requests), self.subsilver)
        if page == "/bb/viewtopic.php":
            topic = next(topic for topic in self.topics if topic.number == int(query["t"]))
            return 200, {}, (subsilver if self.subsilver else prosilver)(topic, start)
        return (200, {}, self.files[page]) if page in self.files else (404, {}, "")

    @contextlib.contextmanager
    def serving(self):
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.agents.add(self.headers["User-Agent"])
                status, headers, body = site.answer(self.path)
                with contextlib.suppress(OSError):
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body.encode())

            def log_message(self, *arguments):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            self.url = f"http://127.0.0.1:{server.server_port}"
            yield self
            self.closed.set()
            server.shutdown()


def answered(number):
    question = Said("player-a", "2021-03-01T09:00", f"May a die on reef {number} drift twice?")
    return Topic(
        number, f"Reef {number}", [question, Said(TEAM, "2021-03-02T14:05", f"Only on tide {number}.")]
    )
