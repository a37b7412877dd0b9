// One game's words: judge/ask/lexicon.py, with the slang of judge/text/stems.py. A passage is a string of stems' codes.

/** `visit(start, end, texts)` for each run of words that may be a name, from the left and longest first. */
function eachRun(texts, longest, visit) {
  for (let start = 0; start < texts.length; start++) {
    for (let end = Math.min(start + longest, texts.length); end > start; end--) visit(start, end, texts.slice(start, end));
  }
}

function lexiconOf({ vocabulary, skipped, lexicon: table, english, method }, rules, { names, cardNaming }) {
  const [stop, stem, slang] = [new Set(english.stop), stemmer(english), new Map(Object.entries(table.slang))];
  const [all, codes, isSkipped] = [vocabulary.split(" "), new Map(), new RegExp(skipped)];
  for (let point = 0; codes.size < all.length; point++) {
    if (!isSkipped.test(String.fromCharCode(point))) codes.set(all[codes.size], String.fromCharCode(point));
  }
  // No passage has this character, so it stands for every stem that the rules lack.
  const code = (own) => codes.get(own) ?? "\n";
  const having = new Map();
  for (const rule of rules) for (const each of new Set(rule.whole)) fileUnder(having, each, rule);
  const weight = remembering((each) =>
    having.has(each) ? Math.round(10 * Math.log(1 + rules.length / (having.get(each).length + 0.5))) : method.UNKNOWN,
  );
  const weightOf = (stems) => sum(stems, (own) => weight(code(own)));
  const isKnown = (own) => having.has(code(own));
  const isOrdinary = (word) =>
    stop.has(word) || table.everyday.includes(word) || isNumber(word) || slang.has(stem(word)) || table.ordinary.includes(code(stem(word)));
  const cards = new Map(table.cards.map(([title, keywords, key]) => [key ?? fold(title), { title, keywords }]));
  const spellings = new Map([...table.names, ...table.cards.map(([title]) => title)].map((name) => [fold(name), words(name)]));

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

  const namesOpening = remembering((letter) => [...spellings.keys()].filter((key) => key[0] === letter));
  const stemsOpening = remembering((letter) => all.filter((own) => own[0] === letter && isKnown(own)));

  function respelled({ text, capital }, isInAName) {
    const own = stem(text);
    if (isKnown(own) || slang.has(own) || stop.has(text) || method.ASKING.includes(text) || /\P{L}/u.test(text)) return [text];
    if (isInAName || spellings.has(text) || cards.has(text)) return spellings.get(text) ?? [text];
    const [name] = near(text, namesOpening(text[0]), (text.length >= method.NAME_SLIP) + (text.length >= method.NAME_SLIPS));
    if (name) return spellings.get(name[0]);
    return [(own.length >= method.WORD_SLIP && !capital && near(own, stemsOpening(own[0]), 1)[0]?.[0]) || text];
  }

  function wordsOf(typed) {
    const found = [];
    for (const word of typedWords(withFigures(typed === typed.toUpperCase() ? typed.toLowerCase() : typed, english))) {
      const both = found.length && found.at(-1).text + word.text;
      found.push(both.length >= method.NAME_SLIP && spellings.get(both)?.length === 1 ? { ...found.pop(), text: both } : word);
    }
    let title;
    const named = found.map(() => false);
    eachRun(found.map(({ text }) => text), method.NAME_WORDS, (start, end, parts) => {
      if (names.has(parts.join(""))) named.fill(true, start, end);
      if (table.titles.includes(parts.join(""))) title ??= { start, end };
    });
    const isKept = (place) => !title || !covers(title, place) || title.end - title.start === found.length;
    return found.flatMap((word, place) => (isKept(place) ? respelled(word, named[place]).map((text) => ({ ...word, text })) : []));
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
  return { table, method, stop, stem, code, having, weight, weightOf, isKnown, isOrdinary, cards, translate, stemsOf, keysOf, wordsOf };
}

function typedWords(typed) {
  return typed.split(/[.?!]/).flatMap((sentence) => {
    const tokens = sentence.split(/\s+/).filter(fold);
    return tokens.flatMap((token, index) => words(token).map((text) => ({ text, capital: index > 0 && token !== token.toLowerCase() })));
  });
}
