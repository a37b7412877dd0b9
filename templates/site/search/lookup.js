// One entry by name: judge/find/lookup.py.
const [OTHER, TITLE, SUBTITLE] = [1, 2, 3];
const CODE = /^\d+[A-Za-z][A-Za-z0-9]*$/;
const CODE_AFTER_A_NAME = /\(((?=[A-Za-z-]*\d)[A-Za-z0-9-]{3,80})\)$/;
const notFound = () => ({ status: "not-found", guess: false, results: [] });
const isPrinting = ({ kind }) => kind === "card" || kind === "erratum";
const isDefinition = ({ kind }) => kind === "keyword" || kind === "term";
const isKeyword = ({ entry }) => entry.kind === "keyword";
const isWrittenRuling = ({ id }) => /\/ruling\/(house|by-hand)-(.*-)?[0-9a-f]{6}$/.test(id);

/** Gives `lookUp(name)`. `entries` maps an id to its entry, and `names` a folded name to its {key, entry, rank}s. */
function nameFinder({ kinds, limits }, { entries, names, full, cardNaming }, stem) {
  const named = (key) => names.get(key) ?? [];
  const order = ({ kind }) => (kinds.includes(kind) ? kinds.indexOf(kind) : kinds.length + (kind === "card"));
  const defines = ({ entry, rank }) => isDefinition(entry) && rank <= OTHER;
  const place = ({ entry, rank }) => (isWrittenRuling(entry) ? SUBTITLE + 0.5 : rank);
  const byEntry = (a, b) => order(a) - order(b) || a.position - b.position;
  const compare = (a, b) => defines(b) - defines(a) || place(a) - place(b) || byEntry(a.entry, b.entry);

  function result(found, guess = false) {
    const all = distinctBy([...found].sort(compare), ({ entry }) => entry);
    const [{ entry: best, rank: bestRank }] = all;
    const isRival = ({ rank, entry }) => rank === bestRank && (rank >= TITLE || entry.kind === best.kind);
    const rivals = all.filter(isRival).map(({ entry }) => entry);
    const spellings = distinctBy(rivals, ({ kind, name }) => `${kind} ${fold(name)}`);
    const isOneName = spellings.length === distinctBy(rivals, ({ kind }) => kind).length;
    const areJoined = rivals.every(({ kind, links }) => kind === best.kind || links.includes(best.id));
    const status = isOneName && areJoined ? "found" : "ambiguous";
    return { status, guess, results: all.map(({ entry }) => entry), byTitle: bestRank === TITLE };
  }

  function exactly(name) {
    const byId = (id) => entries.has(id) && { status: "found", guess: false, results: [entries.get(id)] };
    const [parts, key] = [words(name), fold(name)];
    const byPath = byId(name.toLowerCase()) || byId(full(name.toLowerCase()));
    if (byPath || !key) return byPath;
    const plain = parts.slice(0, -1).join("") + singular(parts.at(-1));
    const keywords = named(fold(withoutParameter(name))).filter(isKeyword);
    const found = [named(key), keywords, named(plain), named(`${key}s`)].find((list) => list.length);
    // "Dr. Strange" is the name of one card as spelled, and of many as meant.
    const cards = found && found[0].rank !== TITLE ? [] : cardNaming.cardsNamed(name, named, SUBTITLE);
    if (found || cards.length) return result([...(found ?? []), ...cards]);
    const coded = names.get(fold(name.match(CODE_AFTER_A_NAME)?.[1] ?? ""));
    if (coded) return among(words(coded[0].entry.name), parts).length ? result(coded, true) : notFound();
    const forms = rootKeys(key, stem).flatMap(named).filter(({ entry }) => isDefinition(entry));
    return byId(full(`${parts[0]}/${parts.slice(1).join("-")}`)) || (forms.length > 0 && result(forms));
  }

  /** One slip leaves the length nearly as it was, and the first or the last letter. That rules out most names. */
  function oneSlipFrom(key) {
    const [first, last, found] = [key[0], key.at(-1), []];
    for (const other of names.keys()) {
      const isAlike = Math.abs(other.length - key.length) < 2 && (other[0] === first || other.endsWith(last));
      if (isAlike && distance(key, other, 1) === 1) found.push(other);
    }
    return found;
  }

  function guessed(name) {
    if (CODE.test(name) || fold(name).length < limits.guessLetters) return notFound();
    const keys = distinct(distinct([fold(withoutParameter(name)), fold(name)]).flatMap(oneSlipFrom));
    return keys.length === 1 && keys[0].length >= limits.guessLetters ? result(named(keys[0]), true) : notFound();
  }

  return (name) => exactly(name.trim()) || guessed(name.trim());
}
