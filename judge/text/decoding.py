"""A file's bytes as text, whichever program saved it."""

import codecs
import os
import re

from judge import limits
from judge.errors import InputError

# What people import by mistake, by how such a file starts, so that the refusal can name it.
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "an archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich text file",
    b"bplist": "a Safari web archive",
    b"\x1f\x8b": "an archive",
    b"SQLite format 3": "a database",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949")
# How other code pages look when read as Windows-1252.
_NOT_WESTERN = re.compile(
    r"""[a-z.,!?][À-Þ‘¿§] | [a-z][•“”][a-z] | [aeiou]–[aeiou] | ®[a-z]  # A capital or a mark inside a word
    | \b[ÇÈÊ]\b | [À-ÿ]{3}  # An accented capital by itself, or a run of accented letters
    | [ŠŽŸšžŒœ†ƒˆ˜‡‰‹ÐÒÕðýþª¥¹³\ufffd]  # Rare signs""",
    re.VERBOSE,
)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ud800-\udfff]"
)
_WIDE_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")


def read_bytes(path: str | os.PathLike[str], most: int | None = None) -> bytes:
    if os.path.isdir(path):
        raise InputError(f"{path} is a folder. Name a file inside it.")
    try:
        with open(path, "rb") as file:
            data = file.read((most or limits.FILE_BYTES) + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check that you can open it.") from None
    check_size(len(data), str(path), most)
    return data


def check_size(size: int, name: str, most: int | None = None) -> None:
    _check_limit(size, most or limits.FILE_BYTES, name, "bytes")


def check_filled_lines(count: int, name: str) -> None:
    """A reader keeps something for each line that is not empty, so their number bounds its memory."""
    _check_limit(count, limits.FILLED_LINES, name, "lines of text")


def _check_limit(amount: int, most: int, name: str, unit: str) -> None:
    if amount > most:
        raise InputError(f"{name} is larger than the limit of {most:,} {unit}. Is it the right file?")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """`data` as text with `\\n` line ends, in the `encoding` given or detected. `name` is for messages."""
    check_size(len(data), name)
    for start, form in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(f"{name} is {form}, not text. Save it as plain text, CSV or a web page (HTML).")
    encoding = encoding or _detected(data, name)
    try:
        # This refuses the codecs that are not for text, such as hex.
        "a".encode(encoding)
        # A file that was cut short loses only its last character.
        text = codecs.getincrementaldecoder(encoding)().decode(data).lstrip("\ufeff")
    except LookupError:
        raise InputError(f'"{encoding}" is no encoding. Try utf-8, cp1252 or mac-roman.') from None
    except ValueError:
        raise InputError(f"{name} is not {encoding} text. Name its encoding with --encoding.") from None
    _check_limit(max(text.count("\n"), text.count("\r") // 2), limits.FILE_LINES, name, "lines")
    text = _LINE_END.sub("\n", text)
    if long := re.search(f"^.{{{limits.LINE_CHARACTERS + 1}}}", text, re.MULTILINE):
        line = text.count("\n", 0, long.start()) + 1
        _check_limit(len(long[0]), limits.LINE_CHARACTERS, f"{name}:{line}: the line", "characters")
    return text


def clean(text: str) -> str:
    """`text` without invisible or terminal control characters, and with plain spaces and line ends."""
    text = _TERMINAL_CODE.sub("", _LINE_END.sub("\n", text))
    return _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))


def _detected(data: bytes, name: str) -> str:
    import chardet

    # To chardet, a terminal's colour codes make a file binary.
    data = re.sub(_TERMINAL_CODE.pattern.encode(), b"", data)
    choices = (*_UNICODE, *_CODE_PAGES, "gb18030", "mac-roman")
    guess = chardet.detect(data, max_bytes=limits.FILE_BYTES, include_encodings=choices, compat_names=False)
    if not (encoding := guess["encoding"]):
        raise InputError(f"{name} is a binary file, not text. Save it as plain text in UTF-8.")
    is_sure = guess["confidence"] >= chardet.MINIMUM_THRESHOLD and encoding not in ("cp1252", "mac-roman")
    if is_sure or encoding in _UNICODE:
        return encoding
    # A few accents fit many code pages about equally, so Windows-1252 holds unless it garbles them.
    windows = data.decode("cp1252", "replace")
    if 4 * len(_NOT_WESTERN.findall(windows)) < len(re.findall("[^\0-~]", windows)):
        return "cp1252"
    if encoding == "mac-roman":
        return encoding
    raise InputError(
        f"The encoding of {name} cannot be told. Save it as UTF-8, or name it: --encoding {encoding} is the "
        "likeliest. Western Windows is cp1252, and an old Mac mac-roman."
    )
