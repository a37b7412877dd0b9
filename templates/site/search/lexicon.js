// One game's words: judge/ask/lexicon.py, and the slang of judge/text/stems.py. A passage is a string of stems' codes.

/** Each run of words that may be a name, from the left and longest first. */
function runs(texts, { NAME_WORDS }) {
  const found = [];
  for (let start = 0; start < texts.length; start++) {
    for (let end = Math.min(start + NAME_WORDS, texts.length); end > start; end--) {
      const parts = texts.slice(start, end);
      found.push({ start, end, parts, key: parts.join("") });
    }
  }
  return found;
}

function lexiconOf({ vocabulary, firstCode, lexicon: table, english, method }, { rules, names, cardNaming }) {
  const [stop, stem, slang] = [new Set(english.stop), stemmer(english), new Map(Object.entries(table.slang))];
  const codes = new Map(vocabulary.split(" ").map((own, place) => [own, String.fromCharCode(firstCode + place)]));
  // No passage has this character, so it stands for every stem that the rules lack.
  const code = (own) => codes.get(own) ?? "\n";
  const having = new Map();
  for (const rule of rules) for (const each of new Set(rule.whole)) fileUnder(having, each, rule);
  const rarity = (count) => Math.round(10 * Math.log(1 + rules.length / (count + 0.5)));
  const weight = remembering((each) => (having.has(each) ? rarity(having.get(each).length) : method.UNKNOWN));
  const weightOf = (stems) => sum(stems, (own) => weight(code(own)));
  const isKnown = (own) => having.has(code(own));
  const cards = new Map(table.cards.map(([title, keywords, key]) => [key ?? fold(title), { title, keywords }]));
  const titles = table.cards.map(([title]) => title);
  const spellings = new Map([...table.names, ...titles].map((name) => [fold(name), words(name)]));

  function isOrdinary(word) {
    const listed = table.everyday.includes(word) || isNumber(word);
    return listed || slang.has(stem(word)) || table.ordinary.includes(code(stem(word)));
  }

  function translate(parts) {
    const [stemmed, found] = [parts.map(stem), []];
    for (let index = 0; index < parts.length; ) {
      const length = [3, 2, 1].find((n) => slang.has(stemmed.slice(index, index + n).join(" ")));
      if (length) found.push(...words(slang.get(stemmed.slice(index, index + length).join(" "))));
      else if (!stop.has(parts[index])) found.push(stemmed[index]);
      index += length ?? 1;
    }
    return found;
  }

  const nearestName = remembering((text) => near(text, [...spellings.keys()].filter((key) => key[0] === text[0]), 1));

  function respelled(text, isInAName) {
    const isListed = stop.has(text) || method.ASKING.includes(text);
    if (isKnown(stem(text)) || slang.has(stem(text)) || isListed || /\P{L}/u.test(text)) return [text];
    const mayHaveASlip = !isInAName && !cards.has(text) && text.length >= method.NAME_SLIP;
    return spellings.get(mayHaveASlip ? nearestName(text)[0]?.[0] : text) ?? [text];
  }

  function wordsOf(typed) {
    const found = [];
    for (const word of typedWords(withFigures(typed === typed.toUpperCase() ? typed.toLowerCase() : typed, english))) {
      const both = found.length ? found.at(-1).text + word.text : "";
      const isOne = both.length >= method.NAME_SLIP && spellings.get(both)?.length === 1;
      found.push(isOne ? { ...found.pop(), text: both } : word);
    }
    const all = runs(found.map(({ text }) => text), method);
    const [title, named] = [all.find(({ key }) => table.titles.includes(key)), all.filter(({ key }) => names.has(key))];
    return found.flatMap((word, place) => {
      if (title && covers(title, place) && title.parts.length < found.length) return [];
      return respelled(word.text, named.some((run) => covers(run, place))).map((text) => ({ ...word, text }));
    });
  }

  // The folded names that a run of words may be.
  const keysOf = remembering((phrase) => {
    const parts = phrase.split(" ");
    const typed = [parts.join(""), parts.slice(0, -1).join("") + singular(parts.at(-1))];
    const telling = !stop.has(parts[0]);
    const printed = (telling || parts[0] === "the") && /\d/.test(phrase) && cardNaming.code(printedWords(phrase));
    if (printed) return [...typed, printed];
    return telling && parts.length <= method.SHORT_NAME ? [...typed, ...cardNaming.spellings(parts)] : typed;
  });

  const stemsOf = remembering((text) => translate(words(withFigures(text, english))));
  const weighing = { code, having, weight, weightOf, isKnown };
  return { table, method, stop, stem, isOrdinary, cards, translate, stemsOf, keysOf, wordsOf, ...weighing };
}

function typedWords(typed) {
  const parted = (token, index) =>
    words(token).map((text) => ({ text, capital: index > 0 && token !== token.toLowerCase() }));
  return typed.split(/[.?!]/).flatMap((sentence) => sentence.split(/\s+/).filter(fold).flatMap(parted));
}
