// The engine over one game's index, which judge/publish/search_index.py describes.
function create(index) {
  const [entries, names, slips] = [new Map(), new Map(), slipTable()];
  const full = (paths) => paths.map((path) => `${index.game}/${path}`);
  const printingOf = ([code, set, values, marks, stems, checksum, discussed], id) =>
    ({ code: code === "" ? id.split("/")[2] : code, set, values, marks, stems, checksum, discussed });

  let profiled = 0;
  function nextProfile() {
    profiled++;
    return index.profiles.map((column) => column[profiled - 1]);
  }

  function add(rows) {
    const touched = new Set();
    for (const [path, name, snippet, known, links, facts] of rows) {
      const [id] = full([path.includes("/") ? path : `${path}/${words(name).join("-")}`]);
      const entry = { id, name, snippet, kind: kindOf(id), position: entries.size, links: full(links) };
      entries.set(id, Object.assign(entry, isPrinting(entry) ? printingOf(facts, id) : profileOf(nextProfile(), full)));
      for (const [spelling, rank] of known) {
        const parts = spelling ? spelling.split(" ") : words(name);
        const named = { key: parts.join(""), words: ` ${parts.join(" ")}`, entry, rank };
        if (fileUnder(names, named.key, named) > 1) touched.add(names.get(named.key));
        else slips.add(named.key);
      }
    }
    for (const list of touched) list.sort((a, b) => a.rank - b.rank);
  }

  add(index.entries);
  const cardNaming = naming(index.naming);
  const rules = [...entries.values()].filter((entry) => !isPrinting(entry));
  const lexicon = lexiconOf(index.asking, rules, { names, cardNaming });
  const lookUp = nameFinder(index, { entries, names, slips, cardNaming, stem: lexicon.stem });
  const read = (text) => readQuestion(text, lexicon, { names, entries, cardNaming, full });
  const [rank, bestMatch] = [ranker(index, lexicon, rules, entries), questionMatcher(lexicon, remembering(read))];

  /** The `compared` entries may have the question stored: give their answers to `addAnswers`, and ask again. */
  function ask(text) {
    const ranking = rank(read(text.slice(0, index.limits.questionCharacters)));
    const { question, candidates } = ranking;
    const isOnItsCards = (rule) => !rule.cards.length || question.cards.every((card) => ranking.isOn(rule, card));
    const best = candidates.filter((entry) => !isPrinting(entry)).slice(0, lexicon.method.COMPARED);
    const named = entries.get(question.onlyName);
    const compared = named ? [named] : question.wantsCards ? [] : best.filter(isOnItsCards);
    const whatItDoes = named?.stored?.find((each) => fold(each.question) === fold(`What does ${named.name} do?`));
    const matched = named ? whatItDoes && { entry: named, ...whatItDoes } : bestMatch(ranking, compared);
    const answering = named ?? matched?.entry;
    const isShown = candidates.length && (answering || isCovered(ranking, lexicon));
    const results = isShown ? laidOut(ranking, answering, index) : [];
    const cards = question.cards.map((card) => ({ typed: card.title, allHeld: card.allHeld, ids: among(candidates, card.printings).map(({ id }) => id) }));
    const isNamed = (id) => question.subjects.includes(id) || cards.some(({ ids }) => ids[0] === id);
    const whole = results.filter((entry, place) => !place || entry === answering || entry.house || isNamed(entry.id));
    const status = !isShown ? "not-covered" : results[0] === answering ? "answered" : "related";
    return { status, guess: false, results, cards, matched, whole, compared };
  }

  /** A table of judge/publish/site/answers.py. */
  function addAnswers(table) {
    for (const [path, rows] of Object.entries(table)) {
      const stored = rows.map(([question, answer, label, accounts]) => ({ question, answer, label, accounts }));
      entries.get(full([path])[0]).stored = stored;
    }
  }

  /** Another game that `text` names, whose own engine should answer it. */
  function gameNamedIn(text) {
    const keys = [];
    if (index.games.length) eachRun(words(text), lexicon.method.NAME_WORDS, (start, end, parts) => keys.push(parts.join("")));
    return index.games.find(([, ...titles]) => among(titles, keys).length)?.[0];
  }

  const codeIn = (text) => cardNaming.code(printedWords(text));
  return { names, entries, lookUp, ask, addAnswers, codeIn, gameNamedIn, addCards: (cards) => add(cards.entries) };
}

return { words, fold, distance, fileUnder, remembering, stemmer, create, hasCardFilter, cardFilter };
