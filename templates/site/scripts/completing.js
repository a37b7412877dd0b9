// What is typed in the box: a name, whole or in part and perhaps mistyped; one of the site's pages; or a question.
const JudgeCompleting = (() => {
  const { words, fold, distance, fileUnder, remembering } = JudgeSearch;
  // Longer than this is a question, unless it is exactly a name.
  const [NAME_WORDS, LONGEST_NAME_WORDS] = [6, 14];
  const [FEW, MOST] = [3, 200];
  // The letters that must be typed before one slip is forgiven, and two.
  const [ONE_SLIP, TWO_SLIPS, TWO_SLIPS_IN_A_CARD] = [4, 6, 8];
  // A name's rank from this on is a card's subtitle or slang, which is not completed.
  const SUBTITLE = 3;
  // A rule's number, such as 702.19b, A 16.1 or 2.2(a), after any word that says that it is one.
  const LETTER = /[a-z]\.|[a-z] ?(?=\d+\.\d)/.source;
  const DIGITS = /\d{1,4}(?:\.[0-9a-z]{1,3})*(?:[a-z]{0,2}|(?: ?\([0-9a-z]{1,3}\))+)/.source;
  const NUMBER = new RegExp(`^((?:rule|section|cr|§) ?)?((?:${LETTER})?${DIGITS})\\.?$`);

  // 2.2a, 2.2.a and 2.2(a) are one number.
  const dotted = (text) => NUMBER.exec(text.toLowerCase())?.[2].match(/\d+|[a-z]+/g).join(".");
  const distinct = (...lists) => [...new Set(lists.flat())];
  const entriesOf = (names) => names.slice(0, MOST).map(({ entry }) => entry);
  const beginning = (names, start) => names.filter(({ key }) => key.startsWith(start));

  /** The entries of the `names` that begin as typed, and then those with a word that begins with each typed one. */
  function completing(names, parts) {
    const [key, starts] = [parts.join(""), parts.map((part) => ` ${part}`)];
    const byWords = names.filter((name) => starts.every((start) => name.words.includes(start)));
    return entriesOf(distinct(beginning(names, key), byWords));
  }

  /** The slips between what is typed and the start of `key`. Another ending, as in "regeneration", is one. */
  function slipsInStart(typed, key, most) {
    if (key.length >= 7 && typed.startsWith(key.slice(0, -2)) && typed.length <= key.length + 4) return 1;
    let least = most + 1;
    // Most names lack too many of the typed letters, which is quicker to count than slips are.
    const start = key.slice(0, typed.length + most);
    for (let index = 0, lacking = 0; index < typed.length; index++) {
      if (!start.includes(typed[index]) && ++lacking > most) return least;
    }
    for (let length = typed.length - most; length <= typed.length + most && length <= key.length; length++) {
      least = Math.min(least, distance(typed, key.slice(0, length), most));
    }
    return least;
  }

  function create(engine, destinations) {
    const pageNames = destinations.flatMap(([name, kind, page, anchor, also]) => {
      const entry = { id: `${page} ${anchor} ${name}`, href: JudgeSite.pageAddress(page, anchor), name, kind };
      return [name, ...also].map((each) => ({ key: fold(each), words: ` ${words(each).join(" ")}`, entry }));
    });
    const books = destinations.filter(([, kind]) => kind === "rulebook").map(([name]) => `${name.toLowerCase()} `);
    const numbered = new Map();
    for (const entry of engine.entries.values()) {
      const number = entry.kind === "rule" && dotted(entry.name.split(" ")[0]);
      if (number) fileUnder(numbered, number, entry);
    }
    const namesOf = (isWanted) =>
      [...engine.names.values()].flat().filter(({ rank, entry }) => rank < SUBTITLE && isWanted(entry.kind));
    const definitions = namesOf((kind) => kind === "keyword" || kind === "term")
      .sort((a, b) => a.rank - b.rank || a.entry.kind.localeCompare(b.entry.kind) || a.key.length - b.key.length);
    const titles = namesOf((kind) => !["keyword", "term", "card"].includes(kind));
    // The count of entries tells when the engine has been given more cards.
    const cardsOf = remembering(() => {
      const cards = namesOf((kind) => kind === "card");
      return remembering((two) => cards.filter((name) => name.key.startsWith(two) || name.words.includes(` ${two}`)));
    });
    const cardsWith = (word) => cardsOf(engine.entries.size)(word.slice(0, 2));

    /** Definitions are few, so all of them are tried, and they lead. Any other name must begin nearly as typed. */
    function mistyped(key, most) {
      const starts = distinct([key.slice(0, 2), key[1] + key[0], key[0] + key[2]]);
      const cards = starts.flatMap((start) => beginning(cardsWith(start), start));
      const within = (allowed, names, order) =>
        names.flatMap(({ key: own, entry }) => {
          const slips = slipsInStart(key, own, allowed);
          return slips <= allowed ? { entry, slips, order, length: own.length } : [];
        });
      const close = [
        ...within(most, definitions, 0),
        ...within(most, beginning(titles, key[0]), 1),
        ...within(key.length < TWO_SLIPS_IN_A_CARD ? 1 : most, cards, 1),
      ];
      return entriesOf(close.sort((a, b) => a.slips - b.slips || a.order - b.order || a.length - b.length));
    }

    /** A rule's number is matched exactly, and never guessed. The rules under it follow. */
    function byNumber(text) {
      const book = books.find((title) => text.toLowerCase().startsWith(title)) ?? "";
      const [, marked = book, typed] = NUMBER.exec(text.toLowerCase().slice(book.length)) ?? [];
      if (!typed || !(marked || numbered.size)) return undefined;
      const number = dotted(typed);
      const isInForce = ({ id, name }) => id.endsWith(`/${words(name.split(" ")[0]).join("-")}`);
      const rules = [...(numbered.get(number) ?? [])].sort((a, b) => isInForce(b) - isInForce(a));
      const numbers = [...numbered.keys()].filter((each) => each.startsWith(number));
      const under = numbers.slice(0, MOST).flatMap((each) => numbered.get(each));
      // A rule is quoted for the sake of its source, which tells apart the rules that share a number.
      const remarks = rules[1] ? [`${rules.length} rules have this number: check the source.`] : [];
      if (rules.length) return { status: "found", results: distinct(rules, under), whole: rules, remarks };
      if (!marked && !typed.includes(".")) return undefined;
      const above = number.split(".").map((_, n, parts) => numbered.get(parts.slice(0, n).join("."))).findLast(Boolean);
      const results = under.length ? under : (above ?? []);
      return { status: "not-found", results, warning: `No rule here has the number ${typed}.` };
    }

    function byWords(text) {
      const parts = words(text);
      if (!parts.length || parts.length > LONGEST_NAME_WORDS) return engine.ask(text);
      const key = parts.join("");
      const [rules, others] = [completing(definitions, parts), completing(titles, parts)];
      // One letter would bring too many of these.
      const [pages, cards] = key[1] ? [completing(pageNames, parts), completing(cardsWith(parts[0]), parts)] : [[], []];
      const whole = distinct(entriesOf(pageNames.filter((name) => key[1] && [key, `${key}s`].includes(name.key))));
      // A short definition with a slip, as "aly" is of Ally, goes before the titles that only have those letters.
      const mayHaveSlipped = !rules.length && key.length >= FEW;
      const slipped = definitions.filter((name) => mayHaveSlipped && distance(key, name.key, 1) <= 1);
      const more = distinct(whole, rules, pages, entriesOf(slipped), others, cards);
      const named = engine.lookUp(text);
      // A name that many cards have must not push a half-typed keyword off the screen.
      const results = distinct(named.results.slice(0, FEW), rules.slice(0, FEW), named.results, more);
      if (named.results.length && !(named.guess && whole.length)) return { ...named, results };
      if (whole.length) return { status: whole[1] ? "ambiguous" : "found", results: more };
      const guessed = { status: "ambiguous", guess: true };
      if (more.length && !text.endsWith("?")) return { ...guessed, message: "Names with these letters", results: more };
      const answer = engine.ask(text);
      const isQuestion = parts.length > NAME_WORDS || (answer.status === "answered" && parts[1]);
      if (isQuestion || key.length < ONE_SLIP || /^\d/.test(key)) return answer;
      const close = mistyped(key, key.length >= TWO_SLIPS && !(parts[1] && answer.results.length) ? 2 : 1);
      if (!close.length || (answer.status === "answered" && close.includes(answer.results[0]))) return answer;
      return { ...guessed, results: distinct(close, answer.results), compared: answer.compared };
    }

    /** Whether `title` is in `text` as part of a name of this game, as "Magic" is in "Magic Helmet". */
    function ownsPhrase(text, title) {
      const own = words(title).join(" ");
      const [, before, after] = new RegExp(`(\\S{4,} )?\\b${own}\\b( \\S{4,})?`).exec(words(text).join(" ")) ?? [];
      const names = [...definitions, ...titles, ...cardsWith(own)];
      const isInAName = (phrase) => phrase && names.some((name) => `${name.words} `.includes(` ${phrase} `));
      return isInAName(before && before + own) || isInAName(after && own + after);
    }

    return { find: (text) => byNumber(text) ?? byWords(text), ownsPhrase };
  }

  return { create, dotted };
})();
