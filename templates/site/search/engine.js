// The engine over one game's index, which judge/publish/search_index.py describes.
function create(index) {
  const [entries, names, { method }] = [new Map(), new Map(), index.asking];
  const full = (path) => `${index.game}/${path}`;

  function printingOf([code, set, values, marks, stems, checksum, discussed], id) {
    return { code: code === "" ? id.split("/")[2] : code, set, values, marks, stems, checksum, discussed };
  }

  function add(rows) {
    for (const [path, name, snippet, known, links, facts] of rows) {
      const id = full(path.includes("/") ? path : `${path}/${words(name).join("-")}`);
      const entry = { id, name, snippet, kind: kindOf(id), position: entries.size, links: links.map(full) };
      const profile = () => profileOf(index.profiles.map((column) => column[entry.position]), full);
      entries.set(id, Object.assign(entry, isPrinting(entry) ? printingOf(facts, id) : profile()));
      for (const [spelling, rank] of known) {
        const parts = spelling ? spelling.split(" ") : words(name);
        const named = { key: parts.join(""), words: ` ${parts.join(" ")}`, entry, rank };
        if (fileUnder(names, named.key, named) > 1) names.get(named.key).sort((a, b) => a.rank - b.rank);
      }
    }
  }

  add(index.entries);
  const rules = [...entries.values()].filter((entry) => !isPrinting(entry));
  const directory = { entries, rules, names, full, cardNaming: naming(index.naming) };
  const lexicon = lexiconOf(index.asking, directory);
  const read = remembering((text) => readQuestion(text, lexicon, directory));
  const [rank, bestMatch] = [ranker(index, lexicon, directory), questionMatcher(lexicon, read)];

  /** The `compared` entries may have the question stored: give their answers to `addAnswers`, and ask again. */
  function ask(text) {
    const ranking = rank(readQuestion(text.slice(0, index.limits.questionCharacters), lexicon, directory));
    const { question, candidates } = ranking;
    const named = entries.get(question.onlyName);
    const { compared, matched } = bestMatch(ranking, named);
    const answering = named ?? matched?.entry;
    const isShown = candidates.length && (answering || isCovered(ranking, lexicon));
    const results = isShown ? laidOut(ranking, answering, index.event, method) : [];
    const cards = question.cards.map(({ title, allHeld, printings }) => {
      return { typed: title, allHeld, ids: among(candidates, printings).map(({ id }) => id) };
    });
    const isNamed = (id) => question.subjects.includes(id) || cards.some(({ ids }) => ids[0] === id);
    const whole = results.filter((entry, place) => !place || entry === answering || entry.house || isNamed(entry.id));
    const status = !isShown ? "not-covered" : results[0] === answering ? "answered" : "related";
    return { status, guess: false, results, cards, matched, whole, compared };
  }

  /** A table of `answers`, from judge/publish/site/tables.py. */
  function addAnswers(table) {
    for (const [path, rows] of Object.entries(table)) {
      const stored = rows.map(([question, answer, label, sources]) => ({ question, answer, label, sources }));
      entries.get(full(path)).stored = stored;
    }
  }

  /** Another game that `text` names, whose own engine should answer it. */
  function gameNamedIn(text) {
    const keys = index.games.length ? runs(words(text), method).map(({ key }) => key) : [];
    return index.games.find(([, ...titles]) => among(titles, keys).length)?.[0];
  }

  const lookUp = nameFinder(index, directory, lexicon.stem);
  const codeIn = (text) => directory.cardNaming.code(printedWords(text));
  return { names, entries, lookUp, ask, addAnswers, codeIn, gameNamedIn, addCards: (cards) => add(cards.entries) };
}

return { words, fold, distance, fileUnder, remembering, stemmer, create, hasCardFilter, cardFilter };
