// One team as it was written down: its name, its cards, and the words that were not counted.
const columnOf = (heading) => (Object.hasOwn(table.cardColumns, fold(heading)) ? table.cardColumns[fold(heading)] : "");

function splitRow(line, delimiter) {
  const cell = new RegExp(`[${delimiter}] *(?:"((?:[^"]|"")*)(?:"|$))?([^${delimiter}]*)`, "g");
  const cells = [...(delimiter + line).matchAll(cell)];
  return cells.map(([, quoted = "", rest]) => spaced(quoted.replaceAll('""', '"') + rest));
}

function readHeader(line) {
  return [..."\t;,|"]
    .map((delimiter) => ({ delimiter, columns: splitRow(line, delimiter).map(columnOf) }))
    .find(({ columns }) => distinct(columns.filter(Boolean)).length >= 2 && among(columns, ["name", "code"]).length);
}

function checkSize(lines, characters = 0) {
  if (lines <= numbers.lines && characters <= numbers.characters) return;
  throw new Refusal(say("too-long", { lines: numbers.lines, characters: numbers.characters.toLocaleString("en") }));
}

function readTeamList(typed, most) {
  checkSize(count(typed.split("\n"), (line) => line.trim()), typed.length);
  const text = clean(typed);
  const [link, ...others] = readLinks(text);
  if (others.length) throw new Refusal(say("several-links", { count: others.length + 1 }));
  const team = { name: null, cards: [], notes: [], uncounted: [], remarks: [], basicUntil: 0, most };
  const [list, ...description] = `${link ? besideLinks(text) : text}\n`.split("\nDescription\n");
  for (const line of plainText(list).split("\n").filter(fold)) {
    addLine(team, line);
    checkSize(team.cards.length);
  }
  team.remarks.push(...description.flatMap((part) => part.split("\n")));
  if (link) takeLink(team, link);
  else if (team.mayHaveTitle && team.cards.length > 1 && !startsWithACard(team)) takeTitle(team);
  if (!team.cards.length) throw new Refusal(say(link ? "empty-link" : "no-cards"));
  for (const remark of distinct(team.remarks)) {
    const card = mentioned(remark)[0]?.printings[0].title ?? (hasDice(remark) && "a card");
    if (card) team.uncounted.push(say("uncounted", { where: `"${remark}"`, card }));
  }
  return team;
}

function plainText(wide) {
  const text = wide.replace(everywhere("full width"), (letter) => letter.normalize("NFKC"));
  const oneLine = (cell) => cell.replaceAll("\n", " ");
  if (text.split("\n").some(readHeader)) return text.replace(everywhere("quoted cell"), oneLine);
  const starts = findAll("line number", text);
  const inOrder = starts.every(([, digits], n) => Number(digits) === n + 1);
  return inOrder && starts.length >= numbers["lines that show numbering"] ? without("line number", text) : text;
}

function addLine(team, line) {
  const unmarked = without("markup", line).trim();
  const said = without("bullet", unmarked);
  const folded = words(said).join(" ");
  const [header, heading] = [readHeader(line), pattern("heading").exec(folded)];
  const teamName = !team.cards.length && !team.name && pattern("team name").exec(said);
  if (pattern("note").test(said)) team.remarks.push(said);
  else if (header) {
    const titles = team.header ? [] : team.cards.slice(1).filter(({ counts }) => !counts);
    team.remarks.push(...titles.map(({ input }) => input));
    Object.assign(team, { cards: team.cards.filter((card) => !titles.includes(card)), header });
  } else if (heading) team.basicUntil = heading[1] ? team.cards.length + team.most.basic_actions : 0;
  else if (teamName) {
    team.name = strip(spaced(teamName[1]), " ,;");
    if (hasDice(team.name)) team.remarks.push(said);
  } else if (!folded || pattern("detail").test(said) || pattern("total").test(folded)) {
    if (hasDice(said)) team.remarks.push(said);
  } else if (team.header && line.includes(team.header.delimiter)) team.cards.push(readRow(team, line));
  else {
    team.cards.push(...readLine(said, team.cards.length < team.basicUntil));
    const isFirst = team.cards.length === 1 && !team.name;
    if (isFirst && said === unmarked) team.mayHaveTitle = !pattern("marked dice").test(said);
  }
}

function readRow({ header, remarks, cards, basicUntil }, line) {
  const row = Object.fromEntries(splitRow(line, header.delimiter).map((cell, n) => [header.columns[n], cell]));
  if (row.note) remarks.push(row.note);
  const [dice, code] = [pattern("count").exec(row.dice ?? ""), codeOf(row.code ?? "")];
  const name = [row.name, row.subtitle].filter(Boolean).join(": ");
  const hints = [row.set, code].filter(Boolean).map((hint) => ` (${hint})`);
  const typed = (dice ? `${dice[1]}x ${name}` : name) + hints.join("");
  const basic = cards.length < basicUntil || pattern("basic action").test(row.type ?? "");
  return { ...readCard(name || code ? typed : line, basic), input: spaced(line) };
}

function startsWithACard({ cards: [first, ...rest], most }) {
  const [known, withDice, hasSubtitle] = [first.printings.length > 0, first.dice !== null, first.typed.includes(": ")];
  if (first.code === first.typed || first.set || (first.basic && !known)) return true;
  const alike = withDice === (rest[0].dice !== null) && hasSubtitle === rest[0].typed.includes(": ");
  if (known && !first.guess && (alike || withDice)) return true;
  if (first.basic) return count(rest, ({ basic }) => basic) < most.basic_actions;
  const inFull = first.name && (hasSubtitle || fold(first.name) === fold(first.typed));
  const hasRoom = rest.length < most.cards + most.basic_actions;
  return hasRoom && (inFull || (alike && (known || hasSubtitle || withDice)));
}

function takeTitle(team) {
  const { input, typed } = team.cards.shift();
  team.name = strip(input, ' ,;|:"');
  team.notes.push(say("first-line", { name: team.name }));
  const likeACard = typed.includes(": ") && readCard(typed.split(": ")[0]).printings.length;
  if (likeACard || mentioned(input).some((found) => !teamHas(team, found)) || hasDice(input)) {
    team.uncounted.push(say("uncounted-title", { line: input }));
  }
}

function takeLink(team, { name, items, bans }) {
  checkSize(items.length);
  const beside = team.cards;
  Object.assign(team, { name: name || null, cards: items.map((item) => readCard(item)) });
  team.remarks.push(...beside.filter((card) => !(isClear(card) && teamHas(team, card))).map(({ input }) => input));
  const own = listed(team.cards.filter(({ code }) => bans.includes(code))) || "none of this team's cards";
  if (bans.length) team.notes.push(say("link-bans", { codes: bans.join(", "), cards: own }));
}

function teamHas({ cards }, { printings, dice = null }) {
  const fitting = cards.filter((card) => card.basic || dice === null || dice === card.dice);
  return among(printingsOf(fitting), printings).length > 0;
}
