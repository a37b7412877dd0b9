// How people name a card: judge/text/naming.py and judge/find/printings.py.
const SIZE_OF_SET = /(\d)\s*(?:\/|\bof\b)\s*\d{1,3}(?!\d)/gi;
const printedWords = (text) =>
  words(text.replace(SIZE_OF_SET, "$1 ").replace(/\b(?:card|no|nr|number)\b\.?\s*(?=#?\s*\d)/gi, ""));

/** `table` is `Naming.as_table()`. */
function naming(table) {
  const mapOf = (name) => new Map(Object.entries(table[name]));
  const [nicknames, forms, sets, values] = ["nicknames", "forms", "sets", "values"].map(mapOf);

  function code(parts) {
    if (!parts.length || parts.length > table.mostWords) return undefined;
    const key = parts.join("");
    const splits = [[parts[0], parts.slice(1).join("")], [parts.at(-1), parts.slice(0, -1).join("")]];
    for (const n of [4, 3, 2, 1]) splits.push([key.slice(0, n), key.slice(n)], [key.slice(-n), key.slice(0, -n)]);
    const found = splits.find(([number, name]) => /^[0-9]{1,4}$/.test(number) && sets.get(name)?.length === 1);
    return found && `${Number(found[0])}${sets.get(found[1])[0].toLowerCase()}`;
  }

  const withoutSetSizes = (text) =>
    text.replace(SIZE_OF_SET, (size, digit, at) => {
      const [before, after] = [words(text.slice(0, at + 1)), words(text.slice(at + size.length))];
      return code(before.slice(-2)) || code([...before.slice(-1), ...after.slice(0, 1)]) ? `${digit} ` : size;
    });

  const spellings = (parts) => (parts.length && parts.length <= table.mostWords ? spellingsOf(parts.join(" ")) : []);
  const spellingsOf = remembering((phrase) => {
    const parts = phrase.split(" ");
    const bare = parts[0] === "the" && parts.length > 1 ? parts.slice(1) : parts;
    const nicknamed = bare.flatMap((_, n) => {
      const [name, rest] = [nicknames.get(bare.slice(0, n + 1).join("")), bare.slice(n + 1)];
      return name ? [[...words(rest.length ? name.split(": ")[0] : name), ...rest]] : [];
    });
    const longer = (keys, word) =>
      keys.flatMap((key) => (forms.get(word) ?? [word]).map((form) => key + form)).slice(0, table.mostSpellings);
    const keys = [bare, ...nicknamed].flatMap((written) => written.reduce(longer, [""]));
    return [...new Set(keys.flatMap((key) => [key, `the${key}`]))];
  });

  function narrowing(parts) {
    const key = parts.slice(table.leading.includes(parts[0]) ? 1 : 0).join("");
    if (code(parts)) return { code: code(parts) };
    if (sets.has(key)) return { sets: sets.get(key) };
    return values.has(key) ? { value: values.get(key) } : undefined;
  }

  function* narrowings(text) {
    const parts = printedWords(text);
    for (let n = parts.length <= table.mostWords ? parts.length - 1 : 0; n > 0; n--) {
      for (const [name, rest] of [[parts.slice(0, -n), parts.slice(-n)], [parts.slice(n), parts.slice(0, n)]]) {
        if (narrowing(rest)) yield [name, narrowing(rest)];
      }
    }
  }

  function fits(entry, by) {
    if (by.code) return entry.code?.toLowerCase() === by.code;
    return by.sets ? by.sets.includes(entry.set) : entry.values?.includes(by.value);
  }

  /**
   * The names that `text` finds. `named(key)` gives those of a folded name as {key, entry, rank}, and an entry
   * has its `kind`, `name`, `code`, `set` and `values`, such as its rarity.
   */
  function cardsNamed(text, named, subtitleRank) {
    const cards = (keys) => keys.flatMap(named).filter(({ entry }) => ["card", "erratum"].includes(entry.kind));
    const isWhole = ({ key, entry }) => entry.name.includes(": ") && key === fold(entry.name);
    const spelled = (parts) => {
      const found = cards(spellings(parts));
      if (found.length || parts.length > table.mostWords) return found;
      const turned = parts.slice(1).map((_, n) => [...parts.slice(n + 1), ...parts.slice(0, n + 1)]);
      return cards(turned.flatMap(spellings)).filter(isWhole);
    };
    const whole = code(printedWords(text));
    const plain = whole ? cards([whole]) : spelled(words(text));
    if (whole || plain.length) return plain;
    for (const [parts, by] of narrowings(text)) {
      const all = spelled(parts);
      const byName = all.filter(({ rank }) => rank < subtitleRank);
      const best = byName.length ? byName : all;
      const fitting = best.filter(({ entry }) => fits(entry, by));
      const printings = fitting.filter(({ entry }) => entry.kind === "card");
      const disagreeing = by.code && best.length && cards([by.code]).length ? [...best, ...cards([by.code])] : [];
      const found = [printings, fitting, disagreeing].find((list) => list.length);
      if (found) return found.map((name) => ({ ...name, rank: subtitleRank }));
    }
    return [];
  }

  return { code, withoutSetSizes, spellings, narrowing, narrowings, cardsNamed };
}
