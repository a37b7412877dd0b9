// What a judge should know of one team, or of two that meet: the Globals, the rulings and the keywords.
const keywordName = (path) => table.keywords[path].name;

/** Each of `sides` is a `player` with a `team`. Two of them are the sides of a table. */
function briefing(sides) {
  const cards = sides.flatMap(({ team }) => team.cards);
  const byName = (one, other) => (fold(keywordName(one)) < fold(keywordName(other)) ? -1 : 1);
  const keywords = distinct(cards.flatMap((card) => card.keywords)).sort(byName);
  const lacking = [
    ["texts-missing", cards.filter((card) => !(card.name && (card.maxDice.length || card.erratum)))],
    ["errata-missing", cards.filter((card) => card.status === "erratum-elsewhere")],
  ];
  const warning = ([key, those]) => say(key, { cards: listed(distinctBy(those, ({ label }) => label)) });
  const warnings = lacking.filter(([, those]) => those.length).map(warning);
  return { globals: globalsAt(sides), rulings: rulingsAt(sides, cards, keywords), keywords, warnings };
}

/** Every Global, with the players who brought it. */
function globalsAt(sides) {
  const brought = ({ team }) => team.cards.flatMap((card) => card.globals);
  const has = (side, ability) => brought(side).some((each) => JSON.stringify(each) === JSON.stringify(ability));
  const players = (ability) => sides.filter((side) => has(side, ability)).map(({ player }) => player);
  return distinctBy(sides.flatMap(brought), JSON.stringify).map((each) => ({ ...each, players: players(each) }));
}

/** Of the rulings on a table's keywords, only the house's and those that join the sides are kept. */
function rulingsAt(sides, cards, keywords) {
  const [onCards, isTable] = [cards.flatMap(rulingsOn), sides.length === 2];
  const onKeywords = isTable ? keywords.flatMap((path) => table.keywords[path].rulings) : [];
  const caveatsOn = (path) => ({ label, rulings }) =>
    rulings.filter(([each, caveat]) => each === path && caveat).map(([, caveat]) => `${label}: ${caveat}`);
  const rulings = distinct([...onCards, ...onKeywords]).map((path) => ({
    path,
    joins: isTable && (onCards.includes(path) || !table.rulings[path].namesCards) ? joinedBy(path, sides) : [],
    caveats: distinct(cards.flatMap(caveatsOn(path))),
  }));
  const kept = rulings.filter(({ path, joins }) => joins.length || onCards.includes(path) || table.rulings[path].house);
  return kept.sort((one, other) => other.joins.length - one.joins.length);
}

/** A name from each side. Two that stand on one card are about that card, and join nothing. */
function joinedBy(path, sides) {
  const subjects = (card) => [
    ...(rulingsOn(card).includes(path) ? [card.label] : []),
    ...among(card.keywords, table.rulings[path].keywords).map(keywordName),
  ];
  const [own, theirs] = sides.map(({ team }) => team.cards.map(subjects));
  const pairs = own.flat().flatMap((one) => theirs.flat().map((other) => [one, other]));
  return pairs.find((pair) => ![...own, ...theirs].some((names) => allIn(pair, names))) ?? [];
}
