"""What of the database may be published, and a game's reference gathered from it into the page model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.errors import InputError
from judge.model import DEFINITIONS, Entry, Json, Kind, id_kind, without_game
from judge.packs.records import Pack
from judge.publish.articles import ArticleMaker, safe_address
from judge.publish.pages import Article, Reference, Section
from judge.store.database import Database
from judge.store.layers import add_layer, read_layers
from judge.store.writing import open_database, rebuild, writing
from judge.text.names import fold, natural_order
from judge.text.plain import printable

# In the order of a rulebook. A pack's own kinds follow these.
_TITLES = {
    "keyword": "Keywords",
    "term": "Glossary",
    "copying": "Copying guide",
    "ruling": "Rulings",
    "erratum": "Errata",
    "procedure": "Floor procedure",
    "effect": "Effects",
    "house": "House rulings",
}


@contextmanager
def publishable(database: Database, public: bool, own: bool = False) -> Iterator[Database]:
    """One steady state of `database`. If `public`, the bundled packs alone, or with `own` the house's too.

    Starting from nothing is safer than filtering: an import also shows in names, notes and links.
    """
    if not public:
        with database.snapshot():
            yield database
        return
    with TemporaryDirectory() as folder, closing(open_database(Path(folder, "public.db"))) as fresh:
        if own:
            _add_house_layers(database, fresh)
        yield fresh


def _add_house_layers(database: Database, fresh: Database) -> None:
    """Copy the house rulings, formats and packs of `database` into `fresh`."""
    titles = {game: table["title"] for game, table in database.games().items() if game not in fresh.games()}
    with writing(fresh.path) as connection:
        for layer in read_layers(database):
            pack = _house_part(layer.pack)
            if pack.records or pack.revisions or pack.settings or layer.includes or layer.repeats:
                if pack.game in titles:
                    named = {"game": {"id": pack.game, "title": titles[pack.game]}}
                    pack = replace(pack, settings=named | pack.settings)
                add_layer(connection, replace(layer, pack=pack))
        rebuild(connection)


def _house_part(pack: Pack) -> Pack:
    """A pack that cites only the house goes whole. Of any other, the house's entries and formats go."""
    house = tuple(source for source in pack.sources if source.authority == "house")
    ids = {source.id for source in house}
    revisions = tuple(each for each in pack.revisions if each.source.authority == "house")
    is_all_house = bool(house) and house == pack.sources
    return Pack(
        pack.game,
        sources=house,
        records=tuple(record for record in pack.records if record.source in ids),
        settings=pack.settings if is_all_house else _house_formats(pack, ids),
        complete=pack.complete,
        revisions=revisions,
    )


def _house_formats(pack: Pack, house: set[str]) -> Json:
    """A format that cites nothing is the house's, unless its pack cites others."""
    citing = house if pack.sources else {None}
    held = pack.settings.get("formats", {})
    formats = {key: each for key, each in held.items() if each.get("source") in citing}
    sources = {key: each for key, each in pack.settings.get("sources", {}).items() if key in house}
    return {"formats": formats, "sources": sources} if formats else {}


def reference(database: Database, game: str, entries: Sequence[Entry] | None = None) -> Reference:
    """The reference of all that the game has but its card list, or of `entries` for paper.

    Paper has no links within its texts, and those would take much of Typst's memory.
    """
    table = database.games().get(game)
    if table is None:
        raise InputError(f'All of "{game}" was imported, so none of it is public. Leave out --public.')
    linkable = set()
    if entries is None:
        entries = database.entries_of(game)
        linkable = {entry.id for entry in entries}
    maker = ArticleMaker(database, game, linkable)
    articles = [maker.article(entry) for entry in entries]
    sources = dict.fromkeys(p.source for article in articles for p in (article.passage, *article.others))
    by_path = {without_game(article.id): article for article in articles}
    return Reference(
        game=game,
        title=printable(table["title"]),
        sections=_sections(articles),
        errata_by_set=errata_by_set(articles, database.setting(game, "sets")),
        sources=tuple(sources),
        about=printable(table.get("about", "")) or None,
        forum=safe_address(table.get("forum")),
        date=max((s.date for s in sources if s.date and s.authority != "house"), default=None),
        house_date=max((s.date for s in sources if s.date and s.authority == "house"), default=None),
        turn=tuple(by_path[path] for path in table.get("turn", ()) if path in by_path),
        order=tuple(article.id for article in articles),
    )


def errata_by_set(articles: Iterable[Article], set_order: Iterable[str]) -> tuple[Section, ...]:
    """Sets go in the order of the game's pack, and errata of no known set come last."""
    groups: dict[str | None, list[Article]] = defaultdict(list, {set_id: [] for set_id in set_order})
    for article in sorted((article for article in articles if article.kind == Kind.ERRATUM), key=by_name):
        groups[article.set].append(article)
    return tuple(
        Section(set_id or "", errata[0].set_title, tuple(errata))
        for set_id, errata in sorted(groups.items(), key=lambda group: group[0] is None)
        if errata
    )


def indexed_names(reference: Reference) -> list[tuple[str, Article]]:
    """The names for an index, in order, with their articles. A definition is under its other names too."""
    named = [(article.title, article) for article in reference.articles.values()]
    named += [
        (name, article)
        for article in reference.articles.values()
        for name in (article.also if article.kind in DEFINITIONS else ())
        if fold(name)[:3] != fold(article.name)[:3]
    ]
    return sorted(named, key=lambda pair: natural_order(pair[0]))


def by_name(article: Article) -> list[tuple[int, str]]:
    return natural_order(article.name)


def _sections(articles: Iterable[Article]) -> tuple[Section, ...]:
    groups: dict[str, list[Article]] = {section: [] for section in _TITLES}
    for article in articles:
        groups.setdefault(section_of(article.id, article.house), []).append(article)
    for section in ("keyword", "term", "erratum"):
        groups[section].sort(key=by_name)
    return tuple(
        Section(section, section_title(section), tuple(held)) for section, held in groups.items() if held
    )


def section_of(entry_id: str, is_house: bool) -> str:
    if is_house:
        return "house"
    return "copying" if "/ruling/copying-" in entry_id else id_kind(entry_id)


def section_title(section: str) -> str:
    plural = section.replace("-", " ").capitalize() + ("" if section.endswith("s") else "s")
    return _TITLES.get(section, plural)
