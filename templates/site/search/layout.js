// What is shown for a question, and in what order: judge/ask/layout.py.
const isTitled = ({ codes }, { titles = [] }) => titles.some((title) => allIn([...title], codes));

function isCovered(ranking, lexicon) {
  const { question, terms, codes, candidates } = ranking;
  if (question.subjects.length || question.cards.length || question.defined.length || isTitled(ranking, candidates[0])) return true;
  return 2 * sum(terms, lexicon.isKnown) > terms.length || sum(codes, (code) => candidates[0].whole.includes(code)) > 1;
}

/** `answering` is the entry that the question names, or that a stored question leads to. */
function laidOut(ranking, answering, { event, asking: { method } }) {
  const { question, candidates, isOn, inOnePlace } = ranking;
  const { subjects, cards } = question;
  const rules = candidates.filter((entry) => !isPrinting(entry));
  const withId = (ids, list = rules) => list.filter(({ id }) => ids.includes(id));
  const followed = !answering && candidates[0].house && withId(among(candidates[0].about, subjects))[0];
  const best = (candidates.includes(answering) && answering) || followed || candidates[0];
  const isOnACard = (rule) => cards.some((card) => isOn(rule, card));
  const isOnIt = (rule) => among([rule.id, ...rule.about], [best.id, ...(best.about ?? []), ...subjects]).length;
  const house = rules.filter((rule) => rule.house && (isOnIt(rule) || isOnACard(rule) || inOnePlace(rule) >= method.SAME_POINT));
  const leading = house.filter((ruling) => event && ruling.event);
  let others;
  if (question.onlyName) {
    leading.push(best, ...withId(question.carried));
    others = rules.filter((rule) => rule.about.includes(best.id) || isOnACard(rule));
  } else {
    const official = rules.filter(({ imported, authority }) => imported && authority === "official").slice(0, 1);
    leading.push(...house.filter((ruling) => isTitled(ranking, ruling) && !among(ruling.about, subjects).length));
    leading.push(...official.filter((rule) => best.authority === "community" && inOnePlace(rule) >= inOnePlace(best)), best);
    others = [...official, ...rules.slice(0, 3), ...withId(question.defined, rules.slice(0, 2 * method.MOST_PASSAGES)), ...rules];
  }
  const kept = new Set([...leading, ...withId(subjects), ...house]);
  for (const rule of others) if (kept.size - isPrinting(best) < method.MOST_PASSAGES) kept.add(rule);
  const printings = cards.map((card) => among(candidates, card.printings));
  for (const [first] of printings) kept.add(first);
  return distinct([...leading, ...among(candidates, [...kept]), ...printings.flatMap((own) => own.slice(1, method.MOST_PRINTINGS))]);
}
