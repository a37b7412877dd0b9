// One copy, as `judge copy` works it out in judge/games/dice_masters/copying/steps.py.
// Python has read each card's text already, and `table` has the result and every sentence.
function JudgeCopying(table) {
  const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(change));
  const withoutTrademarks = (text) => text.replace(/[™®]/g, "").trim();
  const fill = (text, facts) => text.replace(/\{([\w-]+)\}/g, (_, name) => facts[name]).trim();
  const cards = table.cards.map(([code, fullName, notes, kindWanted, die, faces, says, uncopyable, kinds, differences, idleLevels]) => (
    { code, fullName, notes, kindWanted, die, faces, says, uncopyable, kinds, differences, idleLevels }
  ));

  function renamed(marked, newName) {
    const name = newName && withoutTrademarks(newName);
    return marked.replace(/\ue000(.*?)\ue001(.*?)\ue002/g, (_, written, ending) => (!name ? written : ending === "s" && name.endsWith("s") ? name : name + ending));
  }

  function dieAt({ fullName, die, faces }, level) {
    if (!faces[level - 1]) throw new RangeError(`${fullName} has no level ${level}. Give a level from 1 to ${faces.length}.`);
    const values = [...die, ...faces[level - 1]];
    return mapped(table.dieFields, ([n, field]) => [field, values[n]]);
  }

  function inWords(die) {
    const words = mapped(die, ([field, value]) => [field, value.join?.("/") ?? value]);
    return { ...words, cost: `${die.purchase_cost} ${words.energy}`.trim(), bursts: "*".repeat(die.bursts) || "none", can_equip: die.can_equip ? "can equip" : "" };
  }

  function copy({ copier, target, kinds, level, copierLevel, blanked }) {
    const [own, model] = [dieAt(copier, copierLevel), dieAt(target, level)];
    const copyable = model.abilities.filter((text) => !target.uncopyable.includes(text));
    const facts = {
      ...inWords(model),
      ...target.says,
      ...mapped({ ...inWords(own), ...copier.says, ...Object.fromEntries(copier.differences) }, ([fact, value]) => [`own_${fact}`, value]),
      ...mapped(kinds, ([, kind]) => [`kind_${kind}`, true]),
      [`blanked_${blanked}`]: true,
      copier: own.name,
      target: model.name,
      level,
      copier_level: copierLevel,
      levels_differ: level !== copierLevel,
      names_differ: own.name !== model.name,
      kinds_differ: kinds.join() !== kindsAskedBy(copier).join(),
      lacks_burst: copier.idleLevels.includes(copierLevel),
      copyable: copyable.length,
      uncopyable: target.uncopyable.length,
    };
    const holds = (when) => when.split(" | ").some((each) => each.split(" ").every((fact) => !fact || Boolean(facts[fact.replace("!", "")]) !== fact.startsWith("!")));
    for (const [when, fact] of table.derived) facts[fact] = holds(when);

    const [mine, theirs] = facts.takes_card ? [model.name, null] : [null, own.name];
    const texts = (kept, gained) => [...kept.map((text) => renamed(text, mine)), ...gained.map((text) => renamed(text, theirs))];
    const die = { ...own, abilities: texts(own.abilities, facts.gained ? copyable : []), globals: texts(own.globals, facts.gained_globals ? model.globals : []) };
    for (const field of Object.keys(table.taken).flatMap((fact) => (facts[fact] ? table.taken[fact] : []))) die[field] = model[field];
    const said = (sentences) => sentences.filter(([when]) => holds(when)).map(([, about, text]) => [about.split(" "), withoutTrademarks(fill(text, facts))]);
    const cited = (rows) => [...new Set(rows.map((id) => table.checklist.rows.find((row) => row.id === id).cites))];
    return {
      die,
      steps: said(table.steps).map(([rows, text]) => ({ text, cites: cited(rows) })),
      open: said(table.doubts).map(([[id, aside], because]) => doubt(id, because, !aside)),
      notes: [...new Set([...copier.notes, ...(facts.takes_text ? target.notes : []), ...said(table.notes).map(([, text]) => text)])],
    };
  }

  const kindsAskedBy = (copier) => table.checklist.kinds.map(({ id }) => id).filter((id) => id in copier.kinds);

  function doubt(id, because, decisive) {
    const { question, nearest } = table.checklist.open_points.find((point) => point.id === id);
    return { id, text: `${question} ${because}`, nearest, decisive };
  }

  /** The fields of the command's JSON. `kinds` is empty where the copier's card does not say, and none is given. */
  function workOut({ copier, target, given = [], level = 1, copierLevel = 1, blanked }) {
    if (!copier.faces) throw new RangeError(`${copier.fullName} is not a character card, and the guide covers no other copier.`);
    const kinds = given.length ? given : kindsAskedBy(copier);
    const notACharacter = doubt("not-a-character", fill(table.notACharacter, { target: target.fullName }), true);
    const result = target.faces ? copy({ copier, target, kinds, level, copierLevel, blanked }) : { die: null, steps: [], open: [notACharacter], notes: copier.notes };
    return {
      ...result,
      status: result.open.some(({ decisive }) => decisive) ? "open" : "resolved",
      kinds,
      decided_by: given.length ? [] : kinds.map((kind) => ({ kind, words: copier.kinds[kind] })),
      before: copy({ copier, target: copier, kinds: [], level: copierLevel, copierLevel }).die,
      differences: copier.differences.map(([id, words, says, kinds]) => ({ id, words, says, kinds })).filter((each) => each.kinds.some((kind) => kinds.includes(kind))),
    };
  }

  /** Each label with its words for each of the dice. */
  const shown = (...dice) => table.shown.map(([label, text]) => [label, ...dice.map((die) => fill(text, inWords(die)))]);

  return { cards: [...cards, ...table.cardless.map((name) => ({ code: name, fullName: name }))], workOut, shown };
}
