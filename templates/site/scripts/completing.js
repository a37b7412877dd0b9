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
  const NUMBER = /^((?:rule|section|cr|§) ?)?((?:[a-z]\.|[a-z] ?(?=\d+\.\d))?\d{1,4}(?:\.[0-9a-z]{1,3})*(?:[a-z]{0,2}|(?: ?\([0-9a-z]{1,3}\))+))\.?$/;

  // 2.2a, 2.2.a and 2.2(a) are one number.
  const dotted = (text) => NUMBER.exec(text.toLowerCase())?.[2].match(/\d+|[a-z]+/g).join(".");
  const distinct = (...lists) => [...new Set(lists.flat())];
  const entriesOf = (names) => names.slice(0, MOST).map(({ entry }) => entry);

  /** The entries of the `names` that begin as typed, and then those with a word that begins with each typed one. */
  function completing(names, parts) {
    const [key, starts] = [parts.join(""), parts.map((part) => ` ${part}`)];
    const fitting = names.filter((name) => name.key.startsWith(key) || starts.every((start) => name.words.includes(start)));
    return entriesOf(distinct(fitting.filter((name) => name.key.startsWith(key)), fitting));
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
    const namesOf = (isWanted) => [...engine.names.values()].flat().filter(({ rank, entry }) => rank < SUBTITLE && isWanted(entry.kind));
    const definitions = namesOf((kind) => kind === "keyword" || kind === "term");
    definitions.sort((a, b) => a.rank - b.rank || a.entry.kind.localeCompare(b.entry.kind) || a.key.length - b.key.length);
    const titles = namesOf((kind) => !["keyword", "term", "card"].includes(kind));
    // The count of entries tells when the engine has been given more cards.
    const cardsOf = remembering(() => {
      const cards = namesOf((kind) => kind === "card");
      return remembering((start) => cards.filter((name) => name.key.startsWith(start) || name.words.includes(` ${start}`)));
    });
    const cardsWith = (word) => cardsOf(engine.entries.size)(word.slice(0, 2));

    /** Definitions are few, so all of them are tried. Any other name must begin nearly as typed. */
    function mistyped(key, most) {
      const cards = distinct([key.slice(0, 2), key[1] + key[0], key[0] + key[2]]).flatMap((start) => cardsWith(start).filter((name) => name.key.startsWith(start)));
      const within = (allowed, names, isOther) =>
        names.flatMap(({ key: own, entry }) => {
          const slips = slipsInStart(key, own, allowed);
          return slips <= allowed ? { entry, order: 2 * slips + isOther, length: own.length } : [];
        });
      const close = [
        ...within(most, definitions, 0),
        ...within(most, titles.filter((name) => name.key[0] === key[0]), 1),
        ...within(key.length < TWO_SLIPS_IN_A_CARD ? 1 : most, cards, 1),
      ];
      return entriesOf(close.sort((a, b) => a.order - b.order || a.length - b.length));
    }

    /** A rule's number is matched exactly, and never guessed. The rules under it follow. */
    function byNumber(text) {
      const book = books.find((title) => text.toLowerCase().startsWith(title)) ?? "";
      const [, marked = book, typed] = NUMBER.exec(text.toLowerCase().slice(book.length)) ?? [];
      if (!typed || !(marked || numbered.size)) return undefined;
      const number = dotted(typed);
      const isInForce = ({ id, name }) => id.endsWith(`/${words(name.split(" ")[0]).join("-")}`);
      const rules = [...(numbered.get(number) ?? [])].sort((a, b) => isInForce(b) - isInForce(a));
      const under = [...numbered.keys()].filter((each) => each.startsWith(number)).slice(0, MOST).flatMap((each) => numbered.get(each));
      // A rule is quoted for the sake of its source, which tells apart the rules that share a number.
      const remarks = rules[1] ? [`${rules.length} rules have this number: check the source.`] : [];
      if (rules.length) return { status: "found", results: distinct(rules, under), whole: rules, remarks };
      if (!marked && !typed.includes(".")) return undefined;
      const above = number.split(".").map((_, n, parts) => numbered.get(parts.slice(0, n).join("."))).findLast(Boolean);
      return { status: "not-found", results: under.length ? under : (above ?? []), warning: `No rule here has the number ${typed}.` };
    }

    function byWords(text) {
      const parts = words(text);
      if (!parts.length || parts.length > LONGEST_NAME_WORDS) return engine.ask(text);
      const key = parts.join("");
      const [rules, others] = [definitions, titles].map((names) => completing(names, parts));
      const [pages, cards] = key[1] ? [pageNames, cardsWith(parts[0])].map((names) => completing(names, parts)) : [[], []];
      const wholeKeys = key[1] ? [key, `${key}s`] : [];
      const whole = distinct(entriesOf(pageNames.filter((name) => wholeKeys.includes(name.key))));
      // A short definition with a slip, as "aly" is of Ally, goes before the titles that only have those letters.
      const slipped = rules.length || key.length < FEW ? [] : definitions.filter((name) => distance(key, name.key, 1) <= 1);
      const more = distinct(whole, rules, pages, entriesOf(slipped), others, cards);
      const named = engine.lookUp(text);
      // A name that many cards have must not push a half-typed keyword off the screen.
      const results = distinct(named.results.slice(0, FEW), rules.slice(0, FEW), named.results, more);
      if (named.results.length && !(named.guess && whole.length)) return { ...named, results };
      if (whole.length) return { status: whole[1] ? "ambiguous" : "found", results: more };
      if (more.length && !text.endsWith("?")) return { status: "ambiguous", guess: true, message: "Names with these letters", results: more };
      const answer = engine.ask(text);
      const isQuestion = parts.length > NAME_WORDS || (answer.status === "answered" && parts[1]);
      if (isQuestion || key.length < ONE_SLIP || /^\d/.test(key)) return answer;
      const close = mistyped(key, key.length >= TWO_SLIPS && !(parts[1] && answer.results.length) ? 2 : 1);
      if (!close.length || (answer.status === "answered" && close.includes(answer.results[0]))) return answer;
      return { status: "ambiguous", guess: true, results: distinct(close, answer.results), compared: answer.compared };
    }

    /** Whether `title` is in `text` as part of a name of this game, as "Magic" is in "Magic Helmet". */
    function ownsPhrase(text, title) {
      const own = words(title).join(" ");
      const [, before, after] = new RegExp(`(\\S{4,} )?\\b${own}\\b( \\S{4,})?`).exec(words(text).join(" ")) ?? [];
      const phrases = [before && before + own, after && own + after].filter(Boolean);
      return phrases.some((phrase) => [...definitions, ...titles, ...cardsWith(own)].some((name) => `${name.words} `.includes(` ${phrase} `)));
    }

    return { find: (text) => byNumber(text) ?? byWords(text), ownsPhrase };
  }

  return { create, dotted };
})();
