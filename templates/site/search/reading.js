// Reading a question: judge/ask/reading.py.
const RULE_NUMBER = /\b(?:[A-Za-z]\.[0-9]+|[A-Za-z]?[0-9]+\.[0-9a-z]+)(?:\.[0-9a-z]+)*/g;

function readQuestion(typed, lexicon, directory) {
  const [{ table, method, stop }, cited] = [lexicon, []];
  const text = typed.replace(RULE_NUMBER, (number) => {
    const [id] = directory.full([`rule/${words(number).join("-")}`]);
    return directory.entries.has(id) && cited.push(id) ? "" : number;
  });
  const found = lexicon.wordsOf(directory.cardNaming.withoutSetSizes(text));
  const [texts, named] = [found.map((word) => word.text), subjectsIn(found, lexicon, directory)];
  const cards = named.cards.filter((card) => card === named.cards.find(({ title }) => fold(title) === fold(card.title)));
  const carried = cards.flatMap(({ keywords }) => keywords);
  const ids = (list) => distinct(list.map(({ entry }) => entry.id));
  const spaced = ` ${texts.join(" ")} `;
  const form = Object.keys(method.FORMS).find((each) => method.FORMS[each].some((way) => spaced.includes(` ${way} `))) ?? method.YES_OR_NO;

  function isMeant({ entry, key, start, end }) {
    const cued = table.before_a_name.includes(texts[start - 1]) || table.after_a_name.includes(texts[end]) || isNumber(texts[end]);
    const isEveryday = end - start === 1 && table.everyday.includes(singular(key));
    return carried.includes(entry.id) || ((entry.kind === "keyword" || isNumber(key)) && (!isEveryday || cued || found[start].capital));
  }

  function onlyName() {
    const opening = form === method.YES_OR_NO ? texts : texts.slice(0, 1);
    if (!["what", "how", method.YES_OR_NO].includes(form) || among(opening, method.AUXILIARIES).length) return undefined;
    const telling = [...texts.keys()].filter((place) => !stop.has(texts[place]) && !method.ASKING.includes(texts[place]));
    const single = named.cards.filter((card) => card.allHeld && card.printings.length === 1);
    const whole = [...named.rules.filter(({ rank }) => rank <= OTHER), ...single.map((card) => ({ ...card, entry: card.printings[0] }))];
    return telling.length ? whole.find((run) => telling.every((place) => covers(run, place)))?.entry.id : cited[0];
  }

  let wantsCards = false;
  eachRun(texts, method.NAME_WORDS, (start, end, parts) => (wantsCards ||= table.card_lists.includes(parts.join(""))));
  const stems = lexicon.translate(texts.filter((_, place) => !named.cards.some((card) => covers(card, place))));
  const subjects = distinct([...ids(named.rules.filter(isMeant)), ...cited]);
  const defined = ids(named.rules.filter(({ entry }) => isDefinition(entry)));
  return { words: texts, form, stems, subjects, defined, cards, carried, onlyName: onlyName(), wantsCards };
}
