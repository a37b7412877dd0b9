// One copy, as `judge copy` works it out in judge/games/dice_masters/copying/answer.py.
// Python has read each card's text already, and `table` has the result and every sentence.
function JudgeCopying(table) {
  const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(change));
  const keyed = (keys, values) => mapped(keys, ([n, key]) => [key, values[n]]);
  const withoutTrademarks = (text) => text.replace(/[™®]/g, "").trim();
  const fill = (text, facts) => text.replace(/\{([\w-]+)\}/g, (_, name) => facts[name]).trim();
  const kindsAskedBy = (copier) => Object.keys(copier.kinds);

  /** A card's die at a level. With a `newName`, its texts call it by that. */
  function dieAt({ fullName, die, faces }, level, newName) {
    if (!faces[level - 1]) throw new RangeError(`${fullName} has no level ${level}.`);
    const name = newName && withoutTrademarks(newName);
    const inflected = (ending) => (ending === "s" && name.endsWith("s") ? name : name + ending);
    const written = (_, asWritten, ending) => (name ? inflected(ending) : asWritten);
    const renamed = (text) => text.replace(/\ue000(.*?)\ue001(.*?)\ue002/g, written);
    const marked = keyed(table.dieFields, [...die, ...faces[level - 1]]);
    return { ...marked, abilities: marked.abilities.map(renamed), globals: marked.globals.map(renamed) };
  }

  const inWords = (die) => ({
    ...mapped(die, ([field, value]) => [field, value.join?.("/") ?? value]),
    cost: `${die.purchase_cost} ${die.energy.join("/")}`.trim(),
    bursts: "*".repeat(die.bursts) || "none",
    can_equip: die.can_equip ? "can equip" : "",
  });

  function holds(when, facts) {
    const isSo = (fact) => !fact || Boolean(facts[fact.replace("!", "")]) !== fact.startsWith("!");
    return when.split(" | ").some((each) => each.split(" ").every(isSo));
  }

  function factsOf({ copier, target, kinds, level, copierLevel, blanked }) {
    const [own, model] = [dieAt(copier, copierLevel), dieAt(target, level)];
    const facts = {
      ...inWords(model),
      ...target.says,
      ...mapped({ ...inWords(own), ...copier.says }, ([fact, value]) => [`own_${fact}`, value]),
      ...mapped(kinds, ([, kind]) => [`kind_${kind}`, true]),
      [`blanked_${blanked}`]: true,
      copier: own.name,
      target: model.name,
      level,
      copier_level: copierLevel,
      levels_differ: level !== copierLevel,
      names_differ: own.name !== model.name,
      kinds_differ: kinds.join() !== kindsAskedBy(copier).join(),
      lacks_burst: copier.says.copies_on_bursts?.includes(own.bursts) === false,
    };
    for (const [when, fact] of table.derived) facts[fact] = holds(when, facts);
    return facts;
  }

  function copied(question) {
    const [{ copier, target }, facts] = [question, factsOf(question)];
    const die = dieAt(copier, question.copierLevel, facts.takes_card && facts.target);
    const model = dieAt(target, question.level, !facts.takes_card && facts.copier);
    for (const field of table.taken.flatMap(([fact, fields]) => (facts[fact] ? fields : []))) die[field] = model[field];
    if (facts.gained) die.abilities.push(...model.abilities.filter((_, n) => !facts.uncopyable?.includes(n)));
    if (facts.gained_globals) die.globals.push(...model.globals);
    const said = (sentences, make) => sentences
      .filter(([when]) => holds(when, facts))
      .map(([, about, text]) => make(withoutTrademarks(fill(text, facts)), ...about.split(" ")));
    const cited = (id) => table.checklist.rows.find((row) => row.id === id).cites;
    const steps = said(table.steps, (text, ...rows) => ({ text, cites: [...new Set(rows.map(cited))] }));
    const notes = [...copier.notes, ...(facts.takes_text ? target.notes : []), ...said(table.notes, String)];
    return { die, steps, open: said(table.doubts, doubt), notes: [...new Set(notes)] };
  }

  function doubt(because, id, aside) {
    const { question, nearest } = table.checklist.open_points.find((point) => point.id === id);
    return { id, text: `${question} ${because}`, nearest, decisive: !aside };
  }

  /** The fields of the command's JSON. `kinds` is empty where the copier's card does not say, and none is given. */
  function workOut({ copier, target, given = [], level = 1, copierLevel = 1, blanked }) {
    if (!copier.die) throw new RangeError(`${copier.fullName} is not a character card, and so cannot be the copier.`);
    const kinds = given.length ? given : kindsAskedBy(copier);
    const open = [doubt(`${target.fullName} is not a character with a card.`, "not-a-character")];
    const result = target.die
      ? copied({ copier, target, kinds, level, copierLevel, blanked })
      : { die: null, steps: [], open, notes: copier.notes };
    const differences = copier.differences.map((row) => keyed(["id", "words", "says", "kinds"], row));
    return {
      ...result,
      status: result.open.some(({ decisive }) => decisive) ? "open" : "resolved",
      kinds,
      decided_by: given.length ? [] : kinds.map((kind) => ({ kind, words: copier.kinds[kind] })),
      before: dieAt(copier, copierLevel),
      differences: differences.filter((each) => each.kinds.some((kind) => kinds.includes(kind))),
    };
  }

  const describe = (die, text) => fill(text, inWords(die));
  const rows = [...table.cards, ...table.cardless.map((name) => [name, name])];
  return { cards: rows.map((row) => keyed(table.cardFields, row)), workOut, describe };
}
