"""The lists of files from which a phone saves a game, and by which it fetches only what has changed."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator

from judge.model import Json

# The script keeps these current, so a page whose dates alone have moved is not fetched again.
_DATES = re.compile(rb'<span class="dates">.*?</span>', re.DOTALL)
# The end of a line of HTML, or of a row or a string of a table.
_SEGMENT_END = re.compile(rb'\n|["\]],')
# A set or a chapter seldom changes, and is fetched whole when it does.
_SETTLED = re.compile(r"[^/]+/(?:set-|rule/|section/|data/excerpts/)")
_LONG_FILE, _SMALLEST_PIECE, _PIECE = 48_000, 6_000, 8_000
# A file states its own fingerprint, since a host that minifies it or adds a script changes its hash. The
# stamp is code, as minifiers drop comments, and follows the content, so that a file cut short lacks it too.
_STAMP = b"judge-file-"
_ENDINGS = {"js": b'\nself.judgeFile="%s";\n', "css": b'\n:root{--file:"%s"}\n'}
_FOOTER = b"<footer"


class Inventory:
    """`files` has each path with its fingerprint, or with those of its pieces.

    One new entry changes a few lines of several long files. A phone takes those in pieces, which are cut by
    their content and not by their length, so that the pieces after a change stay as they were.
    """

    def __init__(self, folder: str) -> None:
        self.files: Json = {}
        self._folder = folder

    def add(self, path: str, content: bytes) -> Iterator[tuple[str, bytes]]:
        """List a file, and give it with any pieces that must be written beside it."""
        if len(content) < _LONG_FILE or _SETTLED.match(path) or not self._folder:
            kind = path.rpartition(".")[2]
            mark = self.files[path] = fingerprint(_stamped(kind, _DATES.sub(b"", content)))
            yield path, _stamped(kind, content, mark)
            return
        yield path, content
        pieces = [(fingerprint(piece), piece) for piece in _pieces(content)]
        self.files[path] = [mark for mark, _ in pieces]
        yield from ((f"{self._folder}/pieces/{mark}.json", wrapped(piece, mark)) for mark, piece in pieces)


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def wrapped(content: bytes, mark: str) -> bytes:
    """A piece or an inventory as a string in JSON, which no host rewrites, and then its stamp."""
    return json.dumps([content.decode(), _STAMP.decode() + mark], ensure_ascii=False).encode()


def _stamped(kind: str, content: bytes, mark: str = "") -> bytes:
    """Icons and the manifest hold no rule, and get no stamp."""
    stamp = _STAMP + mark.encode()
    if kind == "html":
        before, _, after = content.rpartition(_FOOTER)
        return b'%s%s data-file="%s"%s' % (before, _FOOTER, stamp, after)
    return content + _ENDINGS[kind] % stamp if kind in _ENDINGS else content


def _pieces(content: bytes) -> Iterator[bytes]:
    start = last = 0
    for end in (found.end() for found in _SEGMENT_END.finditer(content)):
        # The longer a segment, the likelier it is to end a piece, so the pieces average one size.
        if end - start >= _SMALLEST_PIECE and zlib.crc32(content[last:end]) % _PIECE < end - last:
            yield content[start:end]
            start = end
        last = end
    # A phone would take an empty piece for a failed download.
    if content[start:]:
        yield content[start:]
