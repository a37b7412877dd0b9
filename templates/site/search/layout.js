// What is shown for a question, and in what order: judge/ask/layout.py.
const isTitled = ({ codes }, { titles = [] }) => titles.some((title) => allIn([...title], codes));

function isCovered(ranking, lexicon) {
  const { question: { subjects, cards, defined }, terms, codes, candidates: [best] } = ranking;
  if (subjects.length || cards.length || defined.length || isTitled(ranking, best)) return true;
  return 2 * sum(terms, lexicon.isKnown) > terms.length || among(codes, best.whole).length > 1;
}

/** `answering` is the entry that the question names, or that a stored question leads to. */
function laidOut(ranking, answering, event, { SAME_POINT, MOST_PASSAGES, MOST_PRINTINGS }) {
  const { question: { subjects, cards, carried, defined, onlyName }, candidates, rules, isOn, inOnePlace } = ranking;
  const withId = (ids, list = rules) => list.filter(({ id }) => ids.includes(id));
  const followed = !answering && candidates[0].house && withId(among(candidates[0].about, subjects))[0];
  const best = (candidates.includes(answering) && answering) || followed || candidates[0];
  const isOnACard = (rule) => cards.some((card) => isOn(rule, card));
  const isOnIt = (rule) => among([rule.id, ...rule.about], [best.id, ...(best.about ?? []), ...subjects]).length;
  const isRelevant = (rule) => isOnIt(rule) || isOnACard(rule) || inOnePlace(rule) >= SAME_POINT;
  const house = rules.filter((rule) => rule.house && isRelevant(rule));
  const leading = house.filter((ruling) => event && ruling.event);
  let others;
  if (onlyName) {
    leading.push(best, ...withId(carried));
    others = rules.filter((rule) => rule.about.includes(best.id) || isOnACard(rule));
  } else {
    const official = rules.filter(({ imported, authority }) => imported && authority === "official").slice(0, 1);
    const outranks = (rule) => best.authority === "community" && inOnePlace(rule) >= inOnePlace(best);
    leading.push(...house.filter((ruling) => isTitled(ranking, ruling) && !among(ruling.about, subjects).length));
    leading.push(...official.filter(outranks), best);
    others = [...official, ...rules.slice(0, 3), ...withId(defined, rules.slice(0, 2 * MOST_PASSAGES)), ...rules];
  }
  const kept = new Set([...leading, ...withId(subjects), ...house]);
  for (const rule of others) if (kept.size - isPrinting(best) < MOST_PASSAGES) kept.add(rule);
  const printings = cards.map((card) => among(candidates, card.printings));
  const shown = among(candidates, [...kept, ...printings.map(([first]) => first)]);
  return distinct([...leading, ...shown, ...printings.flatMap((own) => own.slice(1, MOST_PRINTINGS))]);
}
