// The printings that a code or a name may stand for.
const { TITLE, SUBTITLE } = table.ranks;
const NOTHING = { printings: [], rank: SUBTITLE };
const cardNaming = naming(table.naming);
const cardNames = new Map(Object.entries(table.names));
const nameKeys = [...cardNames.keys()];
const setIds = new Map(Object.keys(table.sets).map((id) => [id.toLowerCase(), id]));
const allPrintings = table.printings.map((row) => Object.fromEntries(row.map((cell, n) => [table.columns[n], cell])));

const isTitle = ({ rank }) => rank <= TITLE;
const isListed = ({ maxDice }) => maxDice !== null;
const identity = (printing) => (printing.identity ??= fold(printing.basic ? printing.title : printing.name));
const setOf = (code) => setIds.get(code?.replace(/^[0-9]+/, "")) ?? null;
const coded = (code) => named(code).printings.find((printing) => printing.code === code);
const reprintsOf = (own) => named(identity(own)).printings.filter((other) => identity(other) === identity(own));
const namedBy = (keys) => keys.filter((key) => cardNames.has(key)).map(named);
const printingsOf = (holders) => distinct(holders.flatMap(({ printings }) => printings));
const within = (key, slips) => near(key, nameKeys, slips).map(([match]) => named(match)).filter(isTitle);

function named(name) {
  const [rank, ...places] = cardNames.get(fold(name)) ?? [SUBTITLE];
  return { rank, printings: places.map((place) => allPrintings[place]) };
}

function codeOf(text) {
  let code = cardNaming.code(printedWords(text));
  if (/^[0-9]{4,6}$/.test(text)) {
    const inSets = Object.entries(table.sets).map(([id, set]) => [text - set.numeric_base, id.toLowerCase()]);
    code = inSets.filter(([number]) => number > 0 && number < 1000).sort(([a], [b]) => a - b)[0]?.join("");
  }
  return code ? (table.oldCodes[code] ?? code).toLowerCase() : null;
}

function hintOf(text) {
  if (setIds.has(fold(text))) return { sets: [setIds.get(fold(text))] };
  return codeOf(text) ? { code: codeOf(text) } : cardNaming.narrowing(words(text));
}

function spelled(name) {
  const said = printedWords(name);
  return namedBy(said.flatMap((_, n) => cardNaming.spellings([...said.slice(n), ...said.slice(0, n)])))[0] ?? NOTHING;
}

function mistyped(name) {
  const key = fold(name);
  let found = key.length >= numbers["letters for one slip"] ? within(key, 1) : [];
  const mayHaveTwo = !found.length && key.length >= numbers["letters for two slips"];
  if (mayHaveTwo && within(key, 2).length) found = within(key, 3);
  return found.length ? { printings: printingsOf(found), rank: Math.max(...found.map(({ rank }) => rank)) } : NOTHING;
}

function suggestionsFor(name) {
  const found = [...within(fold(name), Math.min(1 + Math.floor(fold(name).length / 5), 5)), ...mentioned(name)];
  return distinct(printingsOf(found).map((printing) => printing.name)).slice(0, numbers["most suggestions"]);
}

/** The cards of each name or code among a line's words, the longest name first. */
function mentioned(line) {
  const [said, found] = [words(line), []];
  const inTalk = said.length > 1 && !said.includes("dice") && !said.includes("die");
  const ordinary = table.everyday.filter((name) => inTalk && !line.includes(name[0].toUpperCase() + name.slice(1)));
  const cardsOf = (run) => !ordinary.includes(run.join(" ").replace(/^the |s$/g, "")) && namedInTalk(run);
  for (let start = 0, end, cards; start < said.length; start = Math.max(end, start + 1)) {
    end = Math.min(said.length, start + numbers["most words in a name"]);
    while (end > start && !(cards = cardsOf(said.slice(start, end)))) end--;
    if (cards) found.push(cards);
  }
  return found;
}

function namedInTalk(said) {
  const key = said.join("");
  const writtenOut = cardNaming.spellings(said).filter((each) => !each.startsWith("the"));
  const keys = [key, key.replace(/^[0-9]+x?/, ""), key.replace(/s$/, ""), [...said].reverse().join(""), ...writtenOut];
  const mayHaveSlip = said.length <= 2 && key.length >= numbers["letters for a slip in talk"];
  return namedBy(keys).find(isTitle) ?? (mayHaveSlip && within(key, 1)[0]);
}
