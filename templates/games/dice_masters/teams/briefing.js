// What a judge should know of one team, or of two that meet: the Globals, the rulings and the keywords.
const rulingFacts = new Map(table.rulings.map(([path, namesCards, house, keywords]) => [path, { namesCards, house, keywords }]));
const keywordName = (path) => table.keywords[path].name;

/** Each of `sides` is a `player` with a `team`. Two of them are the sides of a table. */
function briefing(sides) {
  const cards = sides.flatMap(({ team }) => team.cards);
  const keywords = distinct(cards.flatMap((card) => card.keywords)).sort((a, b) => (fold(keywordName(a)) < fold(keywordName(b)) ? -1 : 1));
  const brought = sides.flatMap(({ player, team }) => team.cards.flatMap((card) => card.globals).map((ability) => ({ ability, player })));
  const globals = [...grouped(brought, ({ ability }) => JSON.stringify(ability)).values()];
  const onCards = cards.flatMap(rulingsOn);
  const onKeywords = sides.length === 2 ? keywords.flatMap((path) => table.keywords[path].rulings) : [];
  const rulings = distinct([...onCards, ...onKeywords]).map((path) => ({
    path,
    joins: sides.length === 2 && (onCards.includes(path) || !rulingFacts.get(path).namesCards) ? joinedBy(path, sides) : [],
    caveats: distinct(cards.flatMap((card) => card.rulings.flatMap(([each, caveat]) => (each === path && caveat ? [`${card.label}: ${caveat}`] : [])))),
  }));
  const kept = rulings.filter(({ path, joins }) => joins.length || onCards.includes(path) || rulingFacts.get(path).house);
  const lacking = [
    ["texts-missing", cards.filter((card) => !(card.name && (card.maxDice.length || card.erratum)))],
    ["errata-missing", cards.filter((card) => card.status === "erratum-elsewhere")],
  ];
  return {
    globals: globals.map((same) => ({ ...same[0].ability, players: distinct(same.map(({ player }) => player)) })),
    rulings: kept.sort((a, b) => b.joins.length - a.joins.length),
    keywords,
    warnings: lacking.flatMap(([key, held]) => (held.length ? [say(key, { cards: distinct(held.map(({ label }) => label)).join("; ") })] : [])),
  };
}

/** A name from each side. Two that stand on one card are about that card, and join nothing. */
function joinedBy(path, sides) {
  const subjects = (card) => [
    ...(rulingsOn(card).includes(path) ? [card.label] : []),
    ...card.keywords.filter((keyword) => rulingFacts.get(path).keywords.includes(keyword)).map(keywordName),
  ];
  const [own, theirs] = sides.map(({ team }) => team.cards.map(subjects));
  const pairs = own.flat().flatMap((one) => theirs.flat().map((other) => [one, other]));
  return pairs.find((pair) => ![...own, ...theirs].some((names) => pair.every((name) => names.includes(name)))) ?? [];
}
