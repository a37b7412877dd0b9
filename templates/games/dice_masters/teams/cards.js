// One card of a checked team. Its erratum, keywords, rulings and Globals are in the table, a printing at a time.
const listed = (cards) => cards.map(({ label }) => label).join("; ");
const rulingsOn = (card) => card.rulings.map(([path]) => path);

// `erratum` gives the whole text, and `amendments` correct parts of it.
const UNKNOWN = {
  status: "not-found", name: null, title: null, basic: null, guess: false, counts: true, erratum: "",
  printings: [], maxDice: [], amendments: [], keywords: [], rulings: [], globals: [], notes: [], suggestions: [],
};

/** `line` as one of `printings`. Of several cards, all that they share is known. */
function identified(line, printings) {
  const [first] = printings;
  const card = {
    ...line,
    printings,
    title: onlyOne(printings.map(({ title }) => fold(title))) === null ? null : first.title,
    basic: onlyOne(printings.map(({ basic }) => Boolean(basic))),
    maxDice: printings.every(isListed) ? distinct(printings.map(({ maxDice }) => maxDice)) : [],
  };
  if (onlyOne(printings.map(identity)) === null) {
    const shared = first.rulings.filter(([path]) => printings.every((each) => rulingsOn(each).includes(path)));
    const suggestions = distinct(printings.map(({ name }) => name));
    return { ...card, status: "ambiguous", code: null, rulings: onceEach(shared), suggestions };
  }
  const corrected = printings.find(({ erratum }) => erratum);
  const current = corrected ? [corrected] : printings;
  const amendments = distinct(printings.flatMap((printing) => printing.amendments));
  const uncorrected = isListed(first) ? "no-erratum" : "not-found";
  const unchanged = printings.some(({ marked }) => marked) ? "erratum-elsewhere" : uncorrected;
  return {
    ...card,
    status: corrected || amendments.length ? "found" : unchanged,
    code: card.code || (isListed(first) || [null, first.set].includes(card.set) ? first.code : null),
    name: first.name,
    label: first.name,
    erratum: corrected?.erratum ?? "",
    amendments,
    keywords: distinct(current.flatMap(({ keywords }) => keywords)),
    rulings: onceEach(printings.flatMap(({ rulings }) => rulings)),
    globals: globalsOf(current),
    notes: [...card.notes, ...notesOn(card)],
  };
}

function* notesOn({ maxDice, dice, basic, printings }) {
  if (onlyOne(maxDice) === 0 && dice === 1) yield say("takes-no-dice");
  if (!basic && distinct(printings.filter(isListed).map(({ text }) => text)).length > 1) yield say("texts-differ");
}

/** `wording` is the same for two Globals that read alike. `paid` is null for a cost that could not be read. */
function globalsOf(printings) {
  const abilities = printings.flatMap(({ path, code, name, globals }) =>
    globals.map(([wording, paid, note, fromErratum], place) =>
      ({ path, place, code, name, wording, paid, note, fromErratum })),
  );
  const found = distinctBy(abilities, ({ wording }) => wording);
  if (printings.every(({ globals }) => globals.length === found.length)) return found;
  return found.map((each) => ({ ...each, note: say("global-printing") }));
}

/** A link that needs no caveat wins over one that does. */
const onceEach = (links) =>
  [...grouped(links, ([path]) => path).values()].map((same) => same.find(([, caveat]) => !caveat) ?? same[0]);
