// The rules that a team may break. A fault is proven only if it holds whatever the unknown lines are.
const countedDice = (card) => (card.maxDice.includes(0) ? 0 : (card.dice ?? Number(card.counts)));
const lacksDice = (card) => card.dice === null && !card.basic && onlyOne(card.maxDice) !== 0;
const nameOf = (card) => card.title || card.code || "";
const nameKey = (card) => fold(nameOf(card));
const sharing = (cards, keys) => [...grouped(cards, keys)].filter(([shared, same]) => shared && same.length > 1);
const setTitle = (set) => table.sets[set]?.name ?? set;
const isPromo = ({ rarity }) => fold(rarity) === "promo";

function* buildingProblems(cards, limits) {
  const basic = cards.filter((card) => card.basic && card.counts);
  const mayBeBasic = cards.filter((card) => card.basic === null && card.dice <= limits.basic_action_dice);
  const free = Math.max(limits.basic_actions - basic.length, 0);
  const excused = mayBeBasic.filter(({ counts }) => counts).map(countedDice).sort((a, b) => b - a).slice(0, free);
  const own = cards.filter((card) => card.counts && !card.basic);
  const [places, total] = [own.length - excused.length, sum(own, countedDice) - sum(excused, Number)];
  if (places > limits.cards) yield problem("too-many-cards", { count: places, limit: limits.cards });
  const least = cards.some((card) => lacksDice(card) || card.basic === null) ? "at least " : "";
  if (total > limits.dice) yield problem("too-many-dice", { count: least + total, limit: limits.dice });
  for (const card of cards) yield* maxDiceProblems(card);
  yield* duplicateNames(own, free);
  const needed = limits.basic_actions + (limits.shared_basic_actions ? ", or none" : "");
  const tooFew = mayBeBasic.length < free && cards.every(({ counts }) => counts);
  if (basic.length > limits.basic_actions) yield problem("basic-actions.over", { cards: listed(basic), needed });
  else if (tooFew && (basic.length || !limits.shared_basic_actions)) yield problem("basic-actions.under", { needed });
  for (const [, same] of sharing(basic, nameKey)) {
    yield problem("basic-actions.same", { card: same[0].title, count: same.length });
  }
}

function* maxDiceProblems({ label: card, name, dice, maxDice, printings, title }) {
  const over = maxDice.filter((limit) => dice > Math.max(limit, 1));
  const [most, isKnown] = [Math.max(...over), Boolean(printings.length || title)];
  if (over.length && over.length === maxDice.length) yield problem("max-dice.over", { card, dice, most });
  else if (over.length && name) yield problem("ambiguous-card.printing", { card, what: "Max Dice" });
  else if (dice === 0 && !maxDice.includes(0)) yield problem("max-dice.none", { card }, isKnown);
}

function* duplicateNames(cards, freePlaces) {
  for (const [, same] of sharing(cards, (card) => fold(without("die letter", nameOf(card))))) {
    const key = distinct(same.map(nameKey)).length < same.length ? "duplicate-name" : "duplicate-name.letter";
    const inDoubt = same.some(({ printings, title, input }) => !printings.length && title && !input.includes(":"));
    yield problem(key, { cards: listed(same) }, !(inDoubt && freePlaces));
  }
}

function* unidentified(cards) {
  for (const { label: card, name, suggestions, printings, maxDice } of cards) {
    const more = suggestions.length - numbers["most candidates"];
    const names = suggestions.slice(0, numbers["most candidates"]).join("; ") + (more > 0 ? `; and ${more} more` : "");
    if (printings.length && !name) yield problem("ambiguous-card", { card, names });
    else if (hasList && !maxDice.length) yield problem(names ? "unknown-card.near" : "unknown-card", { card, names });
  }
  const unknown = cards.filter(({ printings }) => !printings.length).map(({ typed }) => typed);
  if (!hasList && unknown.length) yield problem("unknown-card.no-list", { lines: unknown.join("; ") });
}

/** The keys of the problems that the printings of a line have in a format, with "" for none. */
function standings({ printings, counts, code, title }, format) {
  const place = table.formats.indexOf(format);
  if (printings.length) return distinct(printings.map((each) => table.standings[each.standings[place] ?? 0]));
  return [counts && (format.bannedCodes.includes(code) || format.bannedTitles.includes(fold(title))) ? "banned" : ""];
}

const isBanned = (card, format) => onlyOne(standings(card, format)) === "banned";

function* formatProblems(cards, format) {
  const { rules, title } = format;
  for (const card of cards) {
    yield* poolProblems(card, format);
    const values = { card: card.label, dice: card.dice, format: title, most: rules.dice_per_card };
    if (card.dice > rules.dice_per_card && !card.basic) yield problem("format-rule.dice", values, card.basic !== null);
  }
  const known = cards.filter(({ maxDice }) => maxDice.length);
  for (const [id, same] of rules.one_card_per_set ? sharing(known, countedSets) : []) {
    const sure = same.filter((card) => countedSets(card).length === 1);
    const [key, those] = sure.length > 1 ? ["format-rule.set", sure] : ["format-rule.set-in-doubt", same];
    yield problem(key, { cards: listed(those), set: setTitle(id), format: title });
  }
  if (rules.one_energy_type) yield* oneEnergyType(known.filter(({ basic }) => basic === false), title);
  if (rules.globals_match_energy) yield* globalsMatchEnergy(cards, title);
}

function* poolProblems(card, format) {
  const { title, citation, rarities } = format;
  const values = { card: card.label, format: title, what: title, citation, allowed: rarities?.join(", ") };
  const [key, ...others] = standings(card, format);
  const isOut = ({ set }) => format.excludedSets.includes(set);
  const codesOf = (printings) => distinct(printings.map(({ code }) => code)).join(", ");
  if (others.length) yield* card.name ? [problem("ambiguous-card.printing", values)] : [];
  else if (key) {
    const sets = distinct(card.printings.map(({ set }) => setTitle(set))).join(" and ");
    const stillIn = card.printings.flatMap(reprintsOf).filter((each) => !isOut(each));
    yield problem(key, { ...values, codes: codesOf(card.printings), sets, others: codesOf(stillIn) });
  } else if (!card.maxDice.length && isOut(card)) {
    yield problem("rotated.unlisted", { ...values, sets: setTitle(card.set) });
  }
}

function countedSets({ printings }) {
  const originals = (own) => (isPromo(own) ? reprintsOf(own) : [own]).filter((each) => !isPromo(each));
  const setsOf = (same) => (same.length ? same.map(({ set }) => set) : "the promos");
  return distinct(printings.map(originals).flatMap(setsOf));
}

function* oneEnergyType(cards, format) {
  const energyOf = ({ printings }) => onlyOne(printings.map(({ energy }) => energy));
  const inDoubt = cards.filter((card) => energyOf(card) === null);
  for (const { label: card } of inDoubt) yield problem("ambiguous-card.printing", { card, what: "energy" });
  const sure = [...grouped(less(cards, inDoubt), energyOf)];
  const energies = sure.map(([energy, same]) => `${energy || "no"} (${listed(same)})`).join(" and ");
  const isMixed = sure.length > 1 || sure.some(([energy]) => !energy || energy.includes("/"));
  if (isMixed) yield problem("format-rule.energy", { energies, format });
}

function* globalsMatchEnergy(cards, format) {
  const own = printingsOf(cards.filter(({ basic }) => !basic)).map(({ energy }) => energy).join("");
  const allKnown = cards.every(({ maxDice }) => maxDice.length);
  for (const { label: card, globals } of cards) {
    for (const { paid, note } of globals) {
      if (!paid) yield problem("format-rule.global-unread", { card });
      else if (paid.length && own && !paid.some((energy) => own.includes(energy))) {
        yield problem("format-rule.global", { card, paid: paid.join(" and "), format }, allKnown && !note);
      }
    }
  }
}

/** The faults that one of a player's teams has beside the `others`. */
function* playerProblems(cards, others, { rules, title: format }, sure) {
  const [wanted, given] = [rules.teams, others.length + 1];
  if (wanted && given !== wanted) yield problem("format-rule.teams", { format, wanted, count: given }, sure);
  if (!sure || !rules.distinct_teams) return;
  const identityOf = (card) => card.name && identity(card.printings[0]);
  const taken = others.flatMap((team) => team.cards).map(identityOf);
  const shared = cards.filter((card) => card.name && taken.includes(identityOf(card)));
  if (shared.length) yield problem("format-rule.shared", { cards: listed(shared), format });
}
