// The filters of `judge cards`: judge/find/cards/query.py, over its `filter_table`.
const TERM = /(?:(-?[A-Za-z_][\w-]*):(?=\S))?("[^"]*"?|[^\s"]+)/g;
const RANGE = /^(-?\d{1,9})?\.\.(-?\d{1,9})?$/;
const PARTS = /[,;./•—–] | [-/] /;
const WORDED = { name: 1, subtitle: 2, text: 3 };

function termsOf(query, names) {
  const unquoted = ([, name = "", value]) => [name, value.replace(/"/g, "")];
  const read = (text) => [...text.replace(/[“”]/g, '"').matchAll(TERM)].map(unquoted);
  const closedUp = read(query.replace(/([A-Za-z_][\w-]*): +(?=\S)/g, "$1:"));
  return closedUp.every(([name]) => names.includes(fold(name))) ? closedUp : read(query);
}

/** Whether `query` uses one of the folded `names` as a filter, perhaps with a slip. This needs no table. */
function hasCardFilter(query, names) {
  const isFilter = ([name]) => name && near(fold(name), names, name.length > 3 ? 1 : 0).length;
  return query.includes(":") && termsOf(query, names).some(isFilter);
}

/** `find(query)` gives `{ids}`, or `{error}` with a sentence to show. */
function cardFilter({ game, prefixLetters, mostListed, fields, cards }) {
  const keyOf = (value) => (/^-?\d{1,9}$/.test(value) ? String(Number(value)) : fold(value) || value);

  function worded(typed, columns) {
    const parts = words(typed);
    if (!parts.length) return () => true;
    const phrase = new RegExp(` ${parts.join(" ")}${parts.at(-1).length >= prefixLetters ? "" : "[sd]? "}`);
    return (card) => columns.some((column) => phrase.test(card[column]));
  }

  function choices(typed, all, noun) {
    const nearest = near(fold(typed), all.map(fold), 2)[0]?.[0];
    const hint = nearest ? ` Did you mean "${all.find((each) => fold(each) === nearest)}"?` : "";
    return all.length <= mostListed ? `${hint} The ${noun} are: ${all.join(", ")}.` : hint;
  }

  function loosely(held, typed) {
    const same = held.filter((value) => keyOf(value) === keyOf(typed));
    if ((same.length && !held.some((value) => PARTS.test(value))) || !fold(typed)) return same;
    const phrase = ` ${words(typed).join(" ")} `;
    return [...same, ...held.filter((value) => ` ${words(value).join(" ")} `.includes(phrase))];
  }

  function values({ name, numeric, loose, spellings, cards: byValue }, typed) {
    const alike = loose ? loosely(Object.keys(byValue), typed) : [];
    if (alike.length) return alike;
    const span = numeric && typed && (typed.includes("..") ? typed : `${typed}..${typed}`).match(RANGE);
    if (span) {
      const [low, high] = [Number(span[1] ?? -Infinity), Number(span[2] ?? Infinity)];
      if (low > high) throw new RangeError(`"${name}:${typed}" runs backwards. Put the smaller number first.`);
      return Object.values(spellings).filter((value) => value === +value && low <= value && value <= high);
    }
    const value = Object.hasOwn(spellings, keyOf(typed)) ? spellings[keyOf(typed)] : undefined;
    if (typeof value === "string") return [value];
    if (numeric) throw new RangeError(`${name} is a number, and "${typed}" is not. Write 2, 2..4, ..3 or 4..`);
    const all = distinct(Object.values(spellings).map(String)).sort();
    throw new RangeError(`No card has "${typed}" as its ${name}.${choices(typed, all, "values")}`);
  }

  function filter(name, typed) {
    if (!name) return worded(typed, Object.values(WORDED));
    const field = fields.find(({ keys }) => keys.includes(fold(name)));
    const names = fields.map((each) => each.name);
    if (!field) throw new RangeError(`Cards have no field "${name}".${choices(name, names, "fields")}`);
    if (field.name === "code") return (card) => typed.split(",").map(fold).includes(fold(card[0]));
    if (!field.cards) return worded(typed, [WORDED[field.name]]);
    const whole = !field.numeric && Object.hasOwn(field.spellings, keyOf(typed));
    const positions = new Set();
    for (const value of (whole ? [typed] : typed.split(",")).flatMap((part) => values(field, part.trim()))) {
      let position = 0;
      for (const gap of Object.hasOwn(field.cards, value) ? field.cards[value] : [])
        positions.add((position += gap));
    }
    return (_, position) => positions.has(position);
  }

  function find(query) {
    try {
      let found = [...cards.keys()];
      for (const [name, typed] of termsOf(query, fields.flatMap(({ keys }) => keys))) {
        const has = filter(name, typed);
        found = found.filter((position) => has(cards[position], position) !== name.startsWith("-"));
      }
      return { ids: found.map((position) => `${game}/card/${cards[position][0]}`) };
    } catch (error) {
      if (error instanceof RangeError) return { error: error.message };
      throw error;
    }
  }

  return { find };
}
