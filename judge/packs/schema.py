"""The keys that a pack's TOML files may have. docs/packs.md explains them.

msgspec decides what is valid. It stops at the first fault and does not name a table's key, so `problems`
asks it again key by key.
"""

from collections.abc import Iterator
from types import GenericAlias
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from judge import limits
from judge.model import AUTHORITIES
from judge.packs.cards.cards import RESERVED, CardField
from judge.packs.recipe import Recipe, Url
from judge.packs.settings import Keys, is_date
from judge.text.spelling import did_you_mean


def table(*required: str, others: bool = False, **keys: Any) -> Any:
    """A table with these keys, and with `others` any more."""
    fields = [(key, shape) if key in required else (key, shape, None) for key, shape in keys.items()]
    return msgspec.defstruct("Table", fields, kw_only=True, forbid_unknown_fields=not others)


def each(shape: Any, key: Any = str) -> Any:
    """A table with keys of any name, and values of one shape."""
    return GenericAlias(dict, (key, shape))


def value(shape: Any, fault: str, **bounds: Any) -> Any:
    """`fault` is said of a wrong or missing value. It may name its `{key}`, `{table}` and `{value}`."""
    return Annotated[shape, msgspec.Meta(description=fault, **bounds)]


class DateText(str):
    """A real day, month or year, which no pattern can tell."""


TEXTS = list[str]
DATE = value(DateText, '"{value}" is not a date. Write 2024-03-01, 2024-03 or 2024.')
_PHRASES = value(
    list[Annotated[str, msgspec.Meta(max_length=limits.NAME_CHARACTERS)]],
    f'"{{key}}" must be a list of phrases, none over the limit of {limits.NAME_CHARACTERS} characters.',
)
_SOURCE = table(
    "title",
    "authority",
    title=value(str, 'the source "{table}" needs a title.', min_length=1),
    authority=value(Literal[AUTHORITIES], f'"{{table}}" needs an authority: {", ".join(AUTHORITIES)}.'),
    date=DATE,
    url=Url,
    importable=bool,
    save=str,
    download=Url,
    remark=str,
)
_CITES = value(TEXTS, 'a question needs cites = ["words of its entry"].', min_length=1)
_QUESTIONS = each(each(str | table("cites", answer=str, cites=_CITES, by=str)))
_FIELD_NAME = value(
    str,
    'a field needs a name of lower-case words joined by "_", and none that already has a meaning for cards.',
    pattern=rf"\A(?!(?:{'|'.join(RESERVED - {'banned'})})\Z)[a-z][a-z0-9_]{{0,39}}\Z",
)

PACK = table(
    format=int,
    complete=bool,
    game=table(id=str, title=str, also=TEXTS, about=str, forum=Url, turn=TEXTS, removed=bool),
    sources=each(_SOURCE),
    forum=table(title=str, rules_team=TEXTS, sign_offs=TEXTS),
    recipe=Recipe,
    phrasings=each(TEXTS),
    questions=_QUESTIONS,
    study=_QUESTIONS,
    carriers=each(TEXTS),
    checksums=each(each(str)),
    slang=each(str),
    nicknames=each(str),
    short_forms=each(str),
    cards=table(
        code_from_number=bool,
        as_printed=bool,
        required=TEXTS,
        told_apart_by=TEXTS,
        named_by=TEXTS,
        has=each(TEXTS),
        facts=each(str),
        fields=each(CardField, _FIELD_NAME),
    ),
    words=each(_PHRASES),
    symbols=each(TEXTS),
    affiliations=each(str),
    sets=each(table(name=str, numeric_base=int, others=True)),
    old_codes=each(str),
    # `judge.packs.formats` has the rest of a format's keys.
    formats=each(table(title=str, date=str, source=str, excluded_sets=TEXTS, banned=each(str), others=True)),
    team=table(cards=int, dice=int, basic_actions=int, basic_action_dice=int, default_bans=str, others=True),
    copying=table(
        kinds=each(table(title=str, cites=str, words=TEXTS)),
        words=each(TEXTS),
        abbreviations=each(str),
        differences=each(table(words=TEXTS, kinds=TEXTS, says=str)),
        checklist=each(each(str)),
        open=each(table(question=str, nearest=str)),
    ),
    # `judge export` writes these.
    exported=bool,
    declares_sources=bool,
    follows=table(exports=TEXTS),
    forced=bool,
    downloaded=bool,
    with_history=bool,
    default_game=str,
    files=each(int),
    columns=each(CardField),
)

_IN_WORDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    TEXTS: 'a list, as in ["…"]',
}


def problems(given: object, shape: Any, path: Keys = ()) -> Iterator[tuple[Keys, str]]:
    """Each key in `given` that does not fit `shape`, with what is wrong."""
    try:
        msgspec.convert(given, shape, dec_hook=_as_date)
    except msgspec.ValidationError:
        # Of a choice between a value and a table, the table comes last.
        inner = shape if isinstance(shape, type) or get_origin(shape) is dict else get_args(shape)[-1]
        if isinstance(given, dict) and get_origin(inner) is dict:
            for key, item in given.items():
                yield from problems(item, get_args(inner)[1], (*path, key))
                yield from problems(key, get_args(inner)[0], (*path, key))
        elif isinstance(given, dict) and hasattr(inner, "__struct_fields__"):
            yield from _key_by_key(given, inner, path)
        else:
            yield path, _fault(given, shape, path)


def _key_by_key(given: dict[str, object], shape: Any, path: Keys) -> Iterator[tuple[Keys, str]]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    for key in (*given, *(key for key, field in fields.items() if field.required and key not in given)):
        if key in fields:
            yield from problems(given.get(key), fields[key].type, (*path, key))
        elif shape.__struct_config__.forbid_unknown_fields:
            hint = did_you_mean(key, fields) or f" The keys are: {', '.join(fields)}."
            yield (*path, key), f'unknown key "{key}".{hint}'


def _fault(given: object, shape: Any, path: Keys) -> str:
    plain, meta = get_args(shape) if get_origin(shape) is Annotated else (shape, None)
    choices = list(filter(None, get_args(plain))) if get_origin(plain) is Literal else []
    if meta:
        fault: str = meta.description.format(key=path[-1], table="".join(path[-2:-1]), value=given)
    else:
        wanted = f"one of {', '.join(choices)}" if choices else _IN_WORDS.get(plain, "a table")
        fault = f'"{".".join(path)}" must be {wanted}.'
    return fault + did_you_mean(str(given), choices)


def _as_date(shape: type, given: object) -> DateText:
    if not (isinstance(given, str) and is_date(given)):
        raise ValueError
    return DateText(given)
