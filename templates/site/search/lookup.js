// One entry by name: judge/find/lookup.py.
const [OTHER, TITLE, SUBTITLE, SLANG] = [1, 2, 3, 4];
const CODE = /^\d+[A-Za-z][A-Za-z0-9]*$/;
const notFound = () => ({ status: "not-found", guess: false, results: [] });
const isDefinition = ({ kind }) => kind === "keyword" || kind === "term";
const isWrittenRuling = ({ id }) => /\/ruling\/(house|by-hand)-(.*-)?[0-9a-f]{6}$/.test(id);

/** Gives `lookUp(name)`. `entries` maps an id to its entry, and `names` a folded name to its {key, words, entry, rank}s, whose keys `slips` has. */
function nameFinder({ game, kinds, limits }, { entries, names, slips, cardNaming, stem }) {
  const order = ({ kind }) => (kinds.includes(kind) ? kinds.indexOf(kind) : kinds.length + (kind === "card"));
  const defines = ({ entry, rank }) => isDefinition(entry) && rank <= OTHER;
  const place = ({ entry, rank }) => (isWrittenRuling(entry) ? SUBTITLE + 0.5 : rank);

  function ordered(found) {
    const first = new Map();
    const sorted = [...found].sort(
      (a, b) =>
        defines(b) - defines(a) ||
        place(a) - place(b) ||
        order(a.entry) - order(b.entry) ||
        a.entry.position - b.entry.position,
    );
    for (const name of sorted) if (!first.has(name.entry)) first.set(name.entry, name);
    return [...first.values()];
  }

  function result(found, guess) {
    const all = ordered(found);
    const best = all[0];
    const isRival = ({ rank, entry }) =>
      rank === best.rank && (rank >= TITLE || entry.kind === best.entry.kind);
    const rivals = all.filter(isRival).map((name) => name.entry);
    const spellings = new Set(rivals.map((entry) => `${entry.kind} ${fold(entry.name)}`));
    const joined = rivals.every(
      (entry) => entry.kind === best.entry.kind || entry.links.includes(best.entry.id),
    );
    const single = joined && spellings.size === new Set(rivals.map((entry) => entry.kind)).size;
    return { status: single ? "found" : "ambiguous", guess, results: all.map((name) => name.entry), byTitle: best.rank === TITLE };
  }

  function exactly(name) {
    const byId = (id) => entries.has(id) && { status: "found", guess: false, results: [entries.get(id)] };
    const parts = words(name);
    if (!parts.length) return undefined;
    const [key, bare] = [parts.join(""), fold(withoutParameter(name))];
    const readings = [key, bare, parts.slice(0, -1).join("") + singular(parts.at(-1)), `${key}s`];
    const fits = (reading) => (found) => reading !== bare || bare === key || found.entry.kind === "keyword";
    const found = readings
      .map((reading) => (names.get(reading) ?? []).filter(fits(reading)))
      .find((list) => list.length);
    const byPath = byId(name.toLowerCase()) || byId(`${game}/${name.toLowerCase()}`);
    if (byPath) return byPath;
    // "Dr. Strange" is the name of one card as spelled, and of many as meant.
    const cards = found && found[0].rank !== TITLE ? [] : cardNaming.cardsNamed(name, (each) => names.get(each) ?? [], SUBTITLE);
    if (found || cards.length) return result([...(found ?? []), ...cards], false);
    const coded = names.get(fold(name.match(/\(((?=[A-Za-z-]*\d)[A-Za-z0-9-]{3,80})\)$/)?.[1] ?? ""));
    if (coded) return among(words(coded[0].entry.name), parts).length ? result(coded, true) : notFound();
    const forms = rootKeys(key, stem).flatMap((each) => names.get(each) ?? []).filter(({ entry }) => isDefinition(entry));
    return byId(`${game}/${parts[0]}/${parts.slice(1).join("-")}`) || (forms.length > 0 && result(forms, false));
  }

  function guessed(name) {
    const readings = CODE.test(name) ? [] : distinct([fold(withoutParameter(name)), fold(name)]).filter(Boolean);
    const keys = distinct(readings.flatMap(slips.near).filter(([, count]) => count).map(([key]) => key));
    const isSure = keys.length === 1 && Math.min(fold(name).length, keys[0].length) >= limits.guessLetters;
    return isSure ? result(names.get(keys[0]), true) : notFound();
  }

  return (name) => exactly(name.trim()) || guessed(name.trim());
}
