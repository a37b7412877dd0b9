// Reading a question: judge/ask/reading.py. A run of words has its `start` and `end`.
const titleOf = ({ name }) => name.split(": ")[0].trim();
const subtitleOf = ({ name }) => name.split(": ").slice(1).join(": ");
const errataOf = (entry) => entry.links.filter((id) => kindOf(id) === "erratum");

function readQuestion(typed, lexicon, { names, entries, full, cardNaming }) {
  const { table, method, stop } = lexicon;
  const [cited, rules, mentions, carried] = [[], [], [], []];
  const found = lexicon.wordsOf(cardNaming.withoutSetSizes(typed.replace(RegExp(method.RULE_NUMBER, "g"), takeNumber)));
  const texts = found.map(({ text }) => text);
  const allRuns = runs(texts, method);
  const ids = (list) => distinct(list.map(({ entry }) => entry.id));

  function takeNumber(number) {
    const id = full(`rule/${words(number).join("-")}`);
    if (entries.has(id)) cited.push(id);
    return entries.has(id) ? "" : number;
  }

  /** Gives where the name ends, if the run is one. */
  function take({ start, end, parts, key }) {
    const keys = lexicon.keysOf(parts.join(" "));
    const forms = parts[1] ? [] : rootKeys(key, lexicon.stem).flatMap((root) => names.get(root) ?? []);
    const named = names.get(keys.find((each) => names.has(each))) ?? forms.filter(isKeyword);
    const known = lexicon.cards.get(keys[0]) ?? lexicon.cards.get(keys[1]);
    if (!named.length && !known) return undefined;
    const cards = named.filter(({ entry }) => isPrinting(entry));
    const isWhole = [1, found.length].includes(parts.length) && !cards.length;
    const defined = named.filter(({ entry }) => isDefinition(entry) || (isWhole && entry.kind !== "rule"));
    if (defined.length) {
      rules.push({ start, end, ...(defined.find(isKeyword) ?? defined[0]) });
      return end;
    }
    if (mentions.length >= method.MOST_CARDS) return undefined;
    const titled = cards.filter(({ rank }) => rank < SUBTITLE);
    const own = found.slice(start, end).filter(({ text }) => !stop.has(text));
    const telling = !own.every(({ text }) => lexicon.isOrdinary(text));
    const capital = own.length && own.every((word) => word.capital);
    if (known || titled.length) return (telling || capital || own[1]) && takeCard(start, end, titled, known);
    const isOneTitle = distinct(cards.map(({ entry }) => titleOf(entry))).length === 1;
    return telling && (capital || parts[1]) && isOneTitle && takeCard(start, end, cards);
  }

  function takeCard(start, end, named, known) {
    const replaced = named.flatMap(({ entry }) => errataOf(entry));
    const { meant, ...places } = described(start, end, less(ids(named), replaced).map((id) => entries.get(id)));
    const textsOf = (entry) => (errataOf(entry).length ? errataOf(entry).map((id) => entries.get(id)) : entry);
    const printings = distinctBy(meant.flatMap(textsOf), ({ name, checksum }) => `${name} ${checksum}`);
    const isDescribed = places.start < start || places.end > end;
    const inFull = isDescribed || (named.length > 0 && named.every(({ rank }) => rank !== TITLE));
    const allHeld = inFull || meant.some(({ kind }) => kind === "card");
    carried.push(...printings.flatMap(({ links }) => links), ...(known && !allHeld ? known.keywords.map(full) : []));
    mentions.push({ ...places, title: known?.title ?? titleOf(meant[0]), printings, allHeld });
    return places.end;
  }

  function described(start, end, all) {
    const marks = all.map((entry) => words([subtitleOf(entry), entry.set, ...entry.values, entry.marks].join(" ")));
    const isAMark = (text) => !stop.has(text) && marks.some((own) => own.includes(text));
    function reach(outwards) {
      const other = [...outwards, ""].findIndex((text) => !isAMark(text) && !method.JOINING.includes(text));
      return outwards.slice(0, other).findLastIndex(isAMark) + 1;
    }
    const from = start - reach(texts.slice(mentions.at(-1)?.end ?? 0, start).reverse());
    const to = end + reach(texts.slice(end));
    const around = distinct([...texts.slice(from, start), ...texts.slice(end, to)]);
    const fits = all.map((entry, index) => {
      const given = words(entry.values.join(" ")).map((word) => around.includes(word));
      return 2 * among(around.filter(isAMark), marks[index]).length - (given.includes(true) && given.includes(false));
    });
    return { start: from, end: to, meant: all.filter((_, index) => fits[index] === Math.max(...fits)) };
  }

  function isSubject({ entry, key, start, end }) {
    const [before, after] = [texts[start - 1], texts[end]];
    const cued = table.before_a_name.includes(before) || table.after_a_name.includes(after) || isNumber(after);
    const isEveryday = end - start === 1 && table.everyday.includes(singular(key));
    const isMeant = !isEveryday || cued || found[start].capital;
    return carried.includes(entry.id) || (isMeant && (entry.kind === "keyword" || isNumber(key)));
  }

  function onlyName(form, cards) {
    const opening = form === method.YES_OR_NO ? texts : texts.slice(0, 1);
    if (!["what", "how", method.YES_OR_NO].includes(form) || among(opening, method.AUXILIARIES).length) return null;
    const telling = [...texts.keys()].filter((at) => !stop.has(texts[at]) && !method.ASKING.includes(texts[at]));
    if (!telling.length) return cited[0];
    const isAll = (run) => telling.every((place) => covers(run, place));
    const rule = rules.find((run) => run.rank <= OTHER && isAll(run))?.entry;
    return (rule ?? cards.find((card) => card.allHeld && card.printings.length === 1 && isAll(card))?.printings[0])?.id;
  }

  let done = 0;
  for (const run of allRuns) if (run.start >= done) done = take(run) || done;
  const cards = distinctBy(mentions, ({ title }) => fold(title));
  const phrases = allRuns.map(({ parts }) => parts.join(" "));
  const [form] = Object.entries(method.FORMS).find(([, ways]) => among(ways, phrases).length) ?? [method.YES_OR_NO];
  return {
    words: texts, form, cards, carried,
    stems: lexicon.translate(texts.filter((_, place) => !mentions.some((card) => covers(card, place)))),
    subjects: distinct([...ids(rules.filter(isSubject)), ...cited]),
    defined: ids(rules.filter(({ entry }) => isDefinition(entry))),
    onlyName: onlyName(form, cards),
    wantsCards: allRuns.some(({ key }) => table.card_lists.includes(key)),
  };
}
