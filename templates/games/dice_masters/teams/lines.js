// The cards on one line. A line is its dice and some pieces: hints at a printing, a type of card, and the name.
const between = (basic) => (basic ? "between basic actions" : "between cards");
const isClear = (card) => card.printings.length > 0 && !card.notes.includes(say("no-such-printing"));
const piecesOf = (text) => text.split(pattern("divider")).filter((piece) => piece && fold(piece)).map(spaced);

function readLine(line, underBasic) {
  const heading = pattern("inline heading").exec(line);
  const [text, basic] = heading ? [line.slice(endOf(heading)), Boolean(heading[1])] : [line, underBasic];
  if (pattern("codes alone").test(text)) return text.match(/[^;, ]+/g).map((item) => readCard(item, basic));
  const [whole, cuts] = [readCard(text, basic), findAll(between(basic), text).length];
  if (isClear(whole) || !cuts || cuts > numbers["most cuts in a line"]) return [whole];
  const several = readSeveral(text, basic);
  const isPair = /s$/i.test(heading?.[1] ?? "") && several.length === 2;
  const known = several.filter(({ printings, guess }) => printings.length && !guess).map(({ title }) => title);
  return isPair || distinct(known).length > Math.sign(whole.printings.length) ? several : [whole];
}

/** A name may hold a comma too, so each card takes as many parts as it can. */
function readSeveral(text, basic) {
  if (!fold(text)) return [];
  const cuts = findAll(between(basic), text).slice(0, numbers["most cuts in a card"]);
  const choices = cuts.map((cut) => ({ card: readCard(text.slice(0, cut.index), basic), start: endOf(cut) }));
  choices.push({ card: readCard(text, basic), start: text.length });
  const { card, start } = choices.findLast((choice) => isClear(choice.card)) ?? choices[0];
  return [...(fold(card.input) ? [card] : []), ...readSeveral(text.slice(start), basic)];
}

function readCard(line, labelled = false) {
  const text = strip(line, " \t,;.");
  const [dice, said] = takeDice(strip(text, '"'));
  const pieces = piecesOf(said).filter((piece) => !pattern("card type").test(piece));
  const basic = labelled || piecesOf(said).some((piece) => pattern("basic action").test(piece));
  const [found, { name, hints, guess = false }] = findCard(readingsOf(pieces, said));
  const [code = null] = hints.flatMap((hint) => hint.code ?? []);
  const sets = hints.flatMap((hint) => hint.sets ?? []);
  const typed = name || code || spaced(text);
  const set = sets.length === 1 ? sets[0] : setOf(code);
  const card = { ...UNKNOWN, input: spaced(text), typed, label: `"${typed}"`, dice, code, set };
  const title = basic ? name : name.split(": ")[0];
  if (code && coded(code)) {
    if (!name || found.printings.some((each) => each.code === code)) return narrowed(card, [coded(code)], hints);
    const unlisted = { ...UNKNOWN, name, title, code: null, maxDice: null, standings: "" };
    const others = found.printings.length ? found.printings : [unlisted];
    return identified({ ...card, notes: [say("no-such-printing")] }, [coded(code), ...others]);
  }
  const candidates = found.printings.filter((each) => found.rank < TITLE || fitsHalfAName(each, found.rank, basic));
  if (candidates.length) return narrowed({ ...card, guess: guess || found.rank === SUBTITLE }, candidates, hints);
  const likeACard = Boolean(code) || basic || (name.includes(": ") && !hasList);
  const counts = dice !== null || (likeACard && !pattern(between(basic)).test(said));
  return { ...card, title: counts ? title : null, basic: basic || null, counts };
}

/** Half a name may mean a card that is not known here. A Basic Action's name is its own. */
const fitsHalfAName = (printing, rank, basic) =>
  printing.basic ? isListed(printing) || rank === TITLE : isListed(printing) && !basic;
const diceIn = (text) => pattern("marked dice").exec(text) ?? pattern("cell of dice").exec(text);

function takeDice(text) {
  const isName = !codeOf(text) && isTitle(named(without("brackets", text)));
  const found = diceIn(text) ?? (!isName && pattern("bare dice").exec(text));
  if (!found) return [null, text];
  return [Number(found.slice(1).find(Boolean)), `${text.slice(0, found.index)} ${text.slice(endOf(found))}`];
}

function readingsOf(pieces, said) {
  const inBrackets = piecesOf(findAll("brackets", said).map(([, inside]) => inside).join());
  const asides = inBrackets.filter((piece) => !pattern("marked dice").test(piece));
  const readings = [{ name: pieces.join(": "), hints: [] }];
  for (let place = Math.min(pieces.length, numbers["most words in a name"]) - 1; place >= 0; place--) {
    const piece = pieces[place];
    const hint = hintOf(piece) ?? (asides.includes(piece) && !mentioned(piece).length && { value: piece });
    if (!hint || (hint.code ? readings.at(-1).hints.some(({ code }) => code) : !place)) continue;
    pieces.splice(place, 1);
    readings.push({ name: pieces.join(": "), hints: [...readings.at(-1).hints, hint] });
  }
  return readings;
}

function findCard(readings) {
  const last = readings.at(-1);
  if (!last.name) return [NOTHING, last];
  for (const find of diceIn(last.name) ? [named, spelled] : [named, spelled, mistyped]) {
    for (const reading of readings) {
      const found = find(reading.name);
      if (found.printings.length) return [found, { ...reading, guess: find === mistyped }];
    }
  }
  for (const [said, hint] of cardNaming.narrowings(last.name)) {
    const name = said.join(" ");
    if (isTitle(spelled(name))) return [spelled(name), { name, hints: [...last.hints, hint], guess: true }];
  }
  return [NOTHING, last];
}

function narrowed(card, candidates, hints) {
  for (const { code, sets = [], value } of isListed(candidates[0]) ? hints : []) {
    const own = candidates.filter((each) => each.code === code || sets.includes(each.set) || each.rarity === value);
    const filedUnder = ({ set }) => sets.map(fold).includes(fold(table.sets[set]?.group ?? ""));
    const fitting = own.length ? own : candidates.filter(filedUnder);
    if (fitting.length) candidates = fitting;
    else card = { ...card, guess: true, code: null, notes: [say("no-such-printing")] };
  }
  return identified(card, candidates);
}
