"""A game's `[formats]` tables as formats, each joined to those that it extends."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from judge import limits
from judge.card import Card
from judge.model import Json
from judge.packs.formats import NUMBERS, SWITCHES, FormatFault, usable_table
from judge.packs.settings import sources_of
from judge.store.derived.bans import CardPool
from judge.store.formats import ANY_SUBTITLE, Ban, Format
from judge.store.layers import Layer, bundled_layers
from judge.text.names import fold
from judge.text.plain import cut_list
from judge.text.spelling import did_you_mean

_NOUNS = {"extends": "format", "sets": "set", "excluded_sets": "set", "rarities": "rarity"}


def format_faults(layer: Layer, settings: Json, cards: Sequence[Card]) -> list[str]:
    """What is wrong with the formats that `layer` writes, each with its place. `settings` are the game's."""
    own = layer.pack.settings.get("formats")
    if not own:
        return []
    resolver = FormatResolver(settings, cards)
    resolver.formats()
    faults = (fault for fault in resolver.faults if _is_written_in(own, fault))
    return [fault.located(layer.pack.places, layer.name) for fault in faults]


def _is_written_in(tables: Json, fault: FormatFault) -> bool:
    value = tables.get(fault.format, {}).get(fault.key)
    return value is not None and (not fault.item or fault.item in value)


class FormatResolver:
    """Resolves the formats of `settings`, which may extend `held` ones.

    What is wrong is gathered in `faults`, and becomes the warnings of its format.
    """

    def __init__(self, settings: Json, cards: Sequence[Card], held: Sequence[Format] = ()) -> None:
        self.faults: list[FormatFault] = []
        self._tables: Json = settings.get("formats", {})
        self._held = {format.id: format for format in held}
        self._sources = {source.id: source for source in sources_of(settings)}
        own = bundled_layers(settings.get("game", {}).get("id", ""))
        self._bundled: Json = own[0].pack.settings.get("formats", {}) if own else {}
        known = {
            code: name for table in self._bundled.values() for code, name in table.get("banned", {}).items()
        }
        self._pool = CardPool(settings, cards, known)
        titles = {each.id: each.title for each in held} | {
            name: str(table.get("title", name)) for name, table in self._tables.items()
        }
        self._ids = {fold(title): name for name, title in titles.items()} | {
            fold(name): name for name in titles
        }
        self._done: dict[str, Format] = {}
        self._under_way: list[str] = []

    def formats(self) -> list[Format]:
        return [self._resolved(name) for name in self._tables]

    def _resolved(self, name: str) -> Format:
        if name not in self._done:
            self._under_way.append(name)
            self._done[name] = self._resolve(name, usable_table(name, self._tables[name], self.faults))
            self._under_way.pop()
        return self._done[name]

    def _resolve(self, name: str, table: Json) -> Format:
        parents = list(self._parents(name, table))
        base = combined(parents) if parents else Format(name, name)
        source = self._sources.get(table.get("source", ""))
        sets = self._among(name, table, "sets", self._pool.sets)
        excluded = tuple(map(fold, self._among(name, table, "excluded_sets", self._pool.sets)))
        format = Format(
            id=name,
            title=table.get("title", name),
            date=table.get("date") or (source.date if source else None),
            source=source,
            about=table.get("about", ""),
            extends=tuple(parent.id for parent in parents),
            sets=sets if "sets" in table else base.sets,
            excluded_sets=() if "sets" in table else tuple(sorted({*base.excluded_sets, *excluded})),
            rarities=self._among(name, table, "rarities", self._pool.rarities) or base.rarities,
            bans=self._bans(name, table, base.bans),
            type_names=self._pool.type_names,
            pool=(*base.pool, (table["pool"], name)) if "pool" in table else base.pool,
            rules={**base.rules, **{key: table[key] for key in (*NUMBERS, *SWITCHES) if key in table}},
        )
        own = (
            f"{format.title} has a fault: {fault.message}" for fault in self.faults if fault.format == name
        )
        return replace(format, warnings=(*base.warnings, *own))

    def _parents(self, name: str, table: Json) -> Iterator[Format]:
        for parent in self._among(name, table, "extends", self._ids):
            is_own = parent in self._tables and parent not in self._under_way
            if is_own and len(self._under_way) < limits.NESTING // 2:
                yield self._resolved(parent)
            elif is_own:
                self._fault(name, "extends", f"over {limits.NESTING // 2} formats extend one another.")
            elif parent in self._held:
                yield self._held[parent]
            elif parent in self._tables:
                self._fault(name, "extends", f'"{name}" and "{parent}" extend each other.')

    def _among(self, name: str, table: Json, key: str, known: Mapping[str, str]) -> tuple[str, ...]:
        """The list under `key`, in the spellings of `known`. Without a card list no rarity is known."""
        for item in table.get(key, ()):
            if fold(item) not in known and (known or key != "rarities"):
                names = list(dict.fromkeys(known.values()))
                hint = did_you_mean(item, [*known, *names]) or f" They are: {cut_list(names, 20)}."
                self._fault(name, key, f'there is no {_NOUNS[key]} "{item}".{hint}', item)
        return tuple(dict.fromkeys(known.get(fold(item), item) for item in table.get(key, ())))

    def _bans(self, name: str, table: Json, inherited: tuple[Ban, ...]) -> tuple[Ban, ...]:
        pool, reprints, bans = self._pool, table.get("ban_reprints", True), list(inherited)
        written = [(key, item) for key in ("banned", "ban", "unban") for item in table.get(key, ())]
        for key, item in written:
            if key == "banned":
                found, fault, unknown = pool.resolve_pair(item, table[key][item], reprints)
            else:
                found, fault, unknown = pool.resolve(item, reprints or key == "unban")
            if fault:
                self._fault(name, key, fault, item, unknown)
            if key == "unban":
                bans = [ban for ban in bans if not any(_covers(each, ban) for each in found)]
            else:
                bans += found
        return _distinct(bans)

    def _fault(self, name: str, key: str, message: str, item: str = "", unknown_card: str = "") -> None:
        """The user's card list may be a part of the whole, and they cannot mend a bundled format."""
        if not (item and _is_written_in(self._bundled, FormatFault(name, key, message, item))):
            hint = self._pool.spellings.hint(unknown_card) if unknown_card else ""
            self.faults.append(FormatFault(name, key, message + hint, item))


def combined(formats: Sequence[Format]) -> Format:
    """One format that allows only what all of these do. Of two values for one rule, the later holds."""
    if len(formats) == 1:
        return formats[0]
    return Format(
        id="+".join(format.id for format in formats),
        title=" with ".join(format.title for format in formats),
        # The whole is no fresher than its oldest list.
        date=min((format.date for format in formats if format.date), default=None),
        extends=tuple(format.id for format in formats),
        excluded_sets=tuple(sorted({code for format in formats for code in format.excluded_sets})),
        sets=_in_all([format.sets for format in formats]),
        rarities=_in_all([format.rarities for format in formats]),
        bans=_distinct([ban for format in formats for ban in format.bans]),
        type_names=formats[0].type_names,
        pool=tuple(each for format in formats for each in format.pool),
        rules={key: value for format in formats for key, value in format.rules.items()},
        warnings=tuple(warning for format in formats for warning in format.warnings),
    )


def _in_all(lists: Sequence[tuple[str, ...] | None]) -> tuple[str, ...] | None:
    given = [each for each in lists if each is not None]
    return tuple(item for item in given[0] if all(item in each for each in given)) if given else None


def _covers(lifted: Ban, ban: Ban) -> bool:
    title = ban.key.split(":")[0]
    same_code = lifted.code is not None and lifted.code == ban.code
    return same_code or bool(ban.key and lifted.key in (ban.key, f"{title}:{ANY_SUBTITLE}"))


def _distinct(bans: Sequence[Ban]) -> tuple[Ban, ...]:
    first: dict[str | None, Ban] = {}
    for ban in bans:
        first.setdefault(ban.code or ban.key or ban.name, ban)
    return tuple(first.values())
