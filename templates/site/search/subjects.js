// The keywords and cards that a question names: judge/ask/subjects.py.
const isPrinting = ({ kind }) => kind === "card" || kind === "erratum";
const titleOf = ({ name }) => name.split(": ")[0].trim();
const subtitleOf = ({ name }) => name.split(": ").slice(1).join(": ");
const errataOf = (entry) => entry.links.filter((id) => kindOf(id) === "erratum");

/** The `rules` and `cards` that the words `found` name, each with its `start` and `end`. */
function subjectsIn(found, lexicon, { names, entries, full }) {
  const { stop, method } = lexicon;
  const [texts, rules, cards] = [found.map(({ text }) => text), [], []];
  let done = 0;

  function described(start, end, all) {
    const marks = all.map((entry) => words([subtitleOf(entry), entry.set, ...entry.values, entry.marks].join(" ")));
    const isAMark = (text) => !stop.has(text) && marks.some((own) => own.includes(text));
    let [from, to] = [start, end];
    while (from > done && isAMark(texts[from - 1])) from--;
    while (isAMark(texts[to])) to++;
    const around = distinct([...texts.slice(from, start), ...texts.slice(end, to)]);
    const fits = all.map((entry, index) => {
      const given = words(entry.values.join(" ")).map((word) => around.includes(word));
      return 2 * among(around, marks[index]).length - (given.includes(true) && given.includes(false));
    });
    return { start: from, end: to, meant: all.filter((_, index) => fits[index] === Math.max(...fits)) };
  }

  function card(start, end, named, known) {
    const replaced = named.flatMap(({ entry }) => errataOf(entry));
    const { meant, ...places } = described(start, end, distinct(named.map(({ entry }) => entry)).filter(({ id }) => !replaced.includes(id)));
    const current = meant.flatMap((entry) => (errataOf(entry).length ? errataOf(entry).map((id) => entries.get(id)) : entry));
    const printings = distinct(current.map((a) => current.find((b) => a.name === b.name && a.checksum === b.checksum)));
    const inFull = places.end - places.start > end - start || (named.length > 0 && named.every(({ rank }) => rank !== TITLE));
    const allHeld = inFull || meant.some(({ kind }) => kind === "card");
    const keywords = [...printings.flatMap(({ links }) => links), ...(known && !allHeld ? full(known.keywords) : [])];
    return { ...places, title: known?.title ?? titleOf(meant[0]), printings, keywords, allHeld };
  }

  eachRun(texts, method.NAME_WORDS, (start, end, parts) => {
    if (start < done) return;
    const keys = lexicon.keysOf(parts.join(" "));
    const forms = () => rootKeys(keys[0], lexicon.stem).flatMap((key) => names.get(key) ?? []).filter(({ entry }) => entry.kind === "keyword");
    const named = names.get(keys.find((key) => names.has(key))) ?? (parts[1] ? [] : forms());
    const known = lexicon.cards.get(keys[0]) ?? lexicon.cards.get(keys[1]);
    if (!named.length && !known) return;
    const printings = named.filter(({ entry }) => isPrinting(entry));
    const isWhole = [1, found.length].includes(parts.length) && !printings.length;
    const defined = named.filter(({ entry }) => isDefinition(entry) || (isWhole && entry.kind !== "rule"));
    const titled = printings.filter(({ rank }) => rank < SUBTITLE);
    const own = found.slice(start, end).filter(({ text }) => !stop.has(text));
    const [telling, capital] = [!own.every(({ text }) => lexicon.isOrdinary(text)), own.length && own.every((word) => word.capital)];
    const byTitle = known || titled.length;
    const isOneTitle = distinct(printings.map(({ entry }) => titleOf(entry))).length === 1;
    const isACard = byTitle ? telling || capital || own[1] : telling && (capital || parts[1]) && isOneTitle;
    if (defined.length) rules.push({ start, end, ...(defined.find(({ entry }) => entry.kind === "keyword") ?? defined[0]) });
    else if (isACard && cards.length < method.MOST_CARDS) cards.push(card(start, end, byTitle ? titled : printings, known));
    done = Math.max(rules.at(-1)?.end ?? 0, cards.at(-1)?.end ?? 0);
  });
  return { rules, cards };
}
