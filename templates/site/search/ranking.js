// Signals and their weighted sum: judge/ask/ranking.py.
const rounded = (value) => Math.round(1e6 * value) / 1e6;
const most = (items, value) => items.reduce((best, item) => Math.max(best, value(item)), 0);
const isAbout = (ids) => ({ about }) => about.some((id) => ids.includes(id));

/** A rule's facts, which judge/publish/search_index.py lists. */
function profileOf([authority, imported, event, about, cards, onCards, names, headings, sentences, questions], full) {
  const parts = (text) => (text ? text.split(" ") : []);
  const columns = [names + onCards, headings, sentences, questions].map((text) => text.replaceAll(" ", ""));
  return {
    authority, imported, event, cards, headings, columns, whole: columns.join(""), house: authority === "house",
    about: about.map(full), titles: parts(names), sentences: parts(sentences), questions: parts(questions),
  };
}

/** Gives a function from a question to its `candidates`, best first, and its measures of a passage. */
function ranker({ event, asking: { method, fitted, columnWeights } }, lexicon, { entries, rules: allRules }) {
  const meanLength = sum(allRules, ({ whole }) => whole.length) / allRules.length;
  const houseRulings = allRules.filter(({ house }) => house);
  const wholeWeight = remembering((passage) => sum(distinct(passage), lexicon.weight));
  const titleStems = remembering((title) => words(title).filter((word) => !lexicon.stop.has(word)).map(lexicon.stem));

  // The BM25 score that SQLite's full-text index gives each rule for one stem.
  const scored = remembering((code) => {
    const found = lexicon.having.get(code) ?? [];
    const rarity = Math.max(Math.log((allRules.length - found.length + 0.5) / (found.length + 0.5)), 0) || 1e-6;
    return found.map((rule) => {
      const count = sum(rule.columns, (column, index) => (column.split(code).length - 1) * columnWeights[index]);
      return { rule, score: (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * rule.whole.length) / meanLength)) };
    });
  });

  function isOn(rule, { title, allHeld, printings }) {
    const isMeant = (subtitle) => !allHeld || !subtitle || printings.map(subtitleOf).map(fold).includes(subtitle);
    return rule.cards.some(([own, subtitle]) => own === titleStems(title).join(" ") && isMeant(subtitle));
  }

  return (question) => {
    const { subjects, cards, carried, defined } = question;
    const terms = distinct(question.stems);
    const codes = terms.map(lexicon.code);
    const [weights, total] = [codes.map(lexicon.weight), lexicon.weightOf(terms) || 1];
    const held = (passage) => sum(codes, (code, index) => (passage.includes(code) ? weights[index] : 0)) / total;
    const likeness = (passage) => held(passage) * Math.sqrt(total / wholeWeight(passage));
    const inOnePlace = ({ titles, headings, sentences, questions }) =>
      most([...sentences, ...questions], (text) => held(titles.join("") + headings + text));

    const scores = new Map();
    for (const stem of distinct([...terms, ...cards.flatMap(({ title }) => titleStems(title))]).sort()) {
      for (const { rule, score } of scored(lexicon.code(stem))) scores.set(rule, (scores.get(rule) ?? 0) + score);
    }
    const byWords = [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a) || a.position - b.position);
    const wordsOf = (rule) => (scores.get(rule) ?? 0) / (scores.get(byWords[0]) ?? 1);
    const numbered = byWords.filter(({ kind }) => method.NUMBERED.includes(kind));
    const ids = [...byWords.slice(0, method.BY_WORDS), ...numbered.slice(0, method.BY_NUMBER)].map(({ id }) => id);
    ids.push(...subjects, ...carried, ...defined, question.onlyName);
    const found = distinct([...ids.map((id) => entries.get(id)), ...houseRulings.filter(isAbout(ids))]);
    const rules = found.filter((entry) => entry?.columns && (!event || ["", event].includes(entry.event)));

    function neighbours(rule) {
      const isBeside = (other) => other !== rule && rule.about.length && other.about.join() === rule.about.join();
      const [above, below] = [rule.about.map((id) => entries.get(id)), rules.filter(isAbout([rule.id]))];
      return sum([above, below, rules.filter(isBeside)], (others) => most(others, wordsOf));
    }

    function ofRule(rule) {
      const closest = rule.questions.map(likeness).sort((a, b) => a - b).slice(-method.CLOSEST);
      return {
        words: wordsOf(rule),
        breadth: among(codes, rule.whole).length / (terms.length || 1),
        like_its_questions: sum(closest, (each) => each) / method.CLOSEST,
        closest_question: closest.at(-1) ?? 0,
        neighbours: rule.imported && neighbours(rule),
        keyword_on_card: carried.includes(rule.id),
        ruling_on_card: sum(cards, (card) => isOn(rule, card)),
        keyword_absent: less([rule.id, ...rule.about], [...defined, ...carried]).some((id) => kindOf(id) === "keyword"),
        brief: Math.max(1 - rule.columns[2].length / method.AMPLE, 0),
      };
    }

    const ofCard = (entry, { printings }) => ({
      named_card: cards.length === 1,
      little_else: 1 / (1 + terms.length),
      likely_printing: printings.length === 1 ? 1 : entry.discussed / 2,
      card_text: lexicon.weightOf(among(terms, entry.stems.split(" "))) / total,
    });
    const weighed = (signals) => rounded(sum(Object.keys(signals), (name) => fitted[name] * signals[name]));
    const totals = new Map([
      ...rules.sort((a, b) => a.position - b.position).map((rule) => [rule, weighed(ofRule(rule))]),
      ...cards.flatMap((card) => card.printings.map((entry) => [entry, weighed(ofCard(entry, card))])),
    ]);
    const candidates = [...totals.keys()].sort((a, b) => totals.get(b) - totals.get(a));
    return { question, terms, codes, isOn, inOnePlace, candidates, rules: among(candidates, rules) };
  };
}
