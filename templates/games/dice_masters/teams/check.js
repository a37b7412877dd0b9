// Checking a team, or the several teams of one player.
const STATUSES = ["legal", "incomplete", "illegal"];
const heldFormats = table.formats.filter(({ held }) => held);
const formatWithId = (id) => table.formats.find((format) => format.id === id);
const provenFirst = (problems) => distinctBy(problems, JSON.stringify).sort((a, b) => b.proven - a.proven);
const worstStatus = (teams) => STATUSES.findLast((status) => teams.some((team) => team.status === status));

function statusOf(problems, unchecked) {
  if (problems.some(({ proven }) => proven)) return "illegal";
  return problems.length || unchecked.length ? "incomplete" : "legal";
}

/** As `KnowledgeBase.team`. `format` is one of `table.formats`, or none. `doubts` are more uncounted lines. */
function checkTeam(text, format, doubts = []) {
  const team = readTeamList(text, (format ?? table).limits);
  const cards = team.cards.map((card) => completed(card, format));
  const uncheckedIn = (each) => [...doubts, ...team.uncounted, ...uncheckedOf(cards), ...(each?.warnings ?? [])];
  const statusIn = (each) => statusOf([...problemsOf(cards, each)], uncheckedIn(each));
  const summary = `${sizeOf(cards)}. ${format ? "" : scopeOf(grouped(heldFormats, statusIn))}`.trim();
  const [problems, unchecked] = [provenFirst([...problemsOf(cards, format)]), uncheckedIn(format)];
  return { name: team.name, notes: team.notes, format, cards, summary, problems, unchecked, status: statusIn(format) };
}

function completed(card, format) {
  const isUnknownName = hasList && !card.printings.length && card.typed !== card.code;
  const suggestions = isUnknownName ? suggestionsFor(card.typed) : card.suggestions;
  const inDoubt = format && standings(card, format).length > 1 && { status: "ambiguous", code: null };
  const formats = distinct([format, ...heldFormats.filter(({ worthNoting }) => worthNoting)]);
  const banning = formats.filter((each) => each && isBanned(card, each)).map(({ citation }) => citation);
  const banNote = banning.length && say("banned-in", { formats: banning.join(", ") });
  return { ...card, ...inDoubt, suggestions, banNote };
}

function* problemsOf(cards, format) {
  yield* buildingProblems(cards, (format ?? table).limits);
  if (format) yield* formatProblems(cards, format);
  const byDefault = !format && formatWithId(table.defaultBans);
  const banned = cards.filter((card) => byDefault && isBanned(card, byDefault));
  yield* banned.map(({ label: card }) => problem("banned.by-default", { card, citation: byDefault.citation }));
  yield* unidentified(cards);
}

function* uncheckedOf(cards) {
  const own = cards.filter((card) => !card.basic && card.counts);
  const lacking = own.filter(lacksDice);
  if (lacking.length) yield say("no-dice", { which: lacking.length === own.length ? "" : ` for ${listed(lacking)}` });
  if (!hasList) yield say("no-card-list");
}

function scopeOf(byStatus) {
  const isAll = byStatus.size === 1 && heldFormats.length > 1;
  const where = (status) => (isAll ? "every format" : byStatus.get(status).map(({ title }) => title).join(", "));
  const found = STATUSES.filter((status) => byStatus.has(status));
  return found.map((status) => `${status[0].toUpperCase()}${status.slice(1)} in ${where(status)}.`).join(" ");
}

function sizeOf(cards) {
  const plural = (number, noun, nouns = `${noun}s`) => `${number.toLocaleString("en")} ${number === 1 ? noun : nouns}`;
  const own = cards.filter((card) => !card.basic);
  const dice = !cards.some(lacksDice) && plural(sum(own, countedDice), "die", "dice");
  const changed = count(cards, (card) => card.erratum || card.amendments.length || card.status === "erratum-elsewhere");
  const guessed = count(cards, (card) => card.guess && card.name);
  const size = cards.some((card) => card.basic === null)
    ? [`${plural(cards.length, "card")} in all`]
    : [plural(own.length, "card"), dice, plural(cards.length - own.length, "Basic Action")];
  const parts = [...size, changed && `${changed} with errata`, guessed && `${plural(guessed, "card")} guessed`];
  return parts.filter(Boolean).join(", ");
}

/** A team that cannot be read has an `error`, and is incomplete. */
const unread = (error) => ({ status: "incomplete", error, cards: [], problems: [], unchecked: [] });

/** As a player of an event, who sent each {text, error, doubts, inDoubt}. */
function checkPlayer(sent, format) {
  const teams = sent.map(({ text, error, doubts }) => {
    try {
      return error ? unread(error) : checkTeam(text, format, doubts);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      return unread(refusal.message);
    }
  });
  return teams.map((team) => {
    if (team.error || !format) return team;
    const together = playerProblems(team.cards, less(teams, [team]), format, !sent[0].inDoubt);
    const problems = provenFirst([...together, ...team.problems]);
    return { ...team, problems, status: statusOf(problems, team.unchecked) };
  });
}

/** As `judge team`, for which two links or two headings are two teams of one player. */
function checkText(typed, format) {
  checkSize(0, typed.length);
  const own = onePlayersText(clean(typed));
  if (own === null) return [unread(say("several-players"))];
  const texts = distinct(splitTeams(own));
  return texts.length > 1 ? checkPlayer(texts.map((text) => ({ text })), format) : [checkTeam(texts[0], format)];
}
